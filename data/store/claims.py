"""Whether a bot is running on a database, which must be known even when that file is damaged or gone.

Each bot holds a read lock on an empty SQLite file beside it. SQLite's locks work on every system, and end with
their process.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from data.store.connections import LOCK_WAIT_SECONDS
from data.store.database import DatabaseError


def _lock_file(path: Path) -> Path:
    return Path(f"{path.resolve()}.lock")


@contextmanager
def running_on(path: Path) -> Iterator[None]:
    """Held by a bot for as long as it runs. Any number of bots may hold it."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        conn = sqlite3.connect(_lock_file(path), timeout=LOCK_WAIT_SECONDS, isolation_level=None)
    except (OSError, sqlite3.Error) as error:
        raise DatabaseError(f"Cannot open the database at {path}: {error}.") from error
    with closing(conn):
        try:
            conn.executescript("BEGIN; SELECT * FROM sqlite_master")
        except sqlite3.Error as error:
            raise DatabaseError(
                f"Cannot lock {_lock_file(path)}: {error}. Is a restore under way?"
            ) from error
        yield


@contextmanager
def keeping_bots_out(path: Path) -> Iterator[bool]:
    """Yields False if a bot is already running. Otherwise none can start until the block ends."""
    with closing(sqlite3.connect(_lock_file(path), timeout=0, isolation_level=None)) as conn:
        try:
            conn.executescript("PRAGMA journal_mode=MEMORY; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
        yield conn.in_transaction


def in_use(path: Path) -> bool:
    """Whether a bot is running on the database. False if the lock cannot be tried."""
    with suppress(OSError, sqlite3.Error):
        if _lock_file(path).exists():
            with keeping_bots_out(path) as alone:
                return not alone
    return False
