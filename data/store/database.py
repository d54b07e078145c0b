"""Opening the SQLite file safely."""

import logging
import sqlite3
import time
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from weakref import WeakSet

from sqlite_utils import Database

from data.store.migrations import migrations

log = logging.getLogger(__name__)

LOCK_WAIT_SECONDS = 6


class DatabaseError(Exception):
    """The database cannot be used. The message is one sentence for the host."""


class Tidy(sqlite3.Connection):
    """A query that is left half read, as by an exception, would hold every later one to its old snapshot."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._cursors: WeakSet[sqlite3.Cursor] = WeakSet()

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        return self.watched(super().execute(sql, parameters))

    def watched(self, cursor: sqlite3.Cursor) -> sqlite3.Cursor:
        self._cursors.add(cursor)
        return cursor

    def close_cursors(self) -> None:
        for cursor in list(self._cursors):
            cursor.close()
        self._cursors.clear()

    def rollback(self) -> None:
        self.close_cursors()
        super().rollback()


def has_wal_reset_bug() -> bool:
    """Whether this SQLite can corrupt a file that two connections write and checkpoint at once."""
    version = sqlite3.sqlite_version_info
    return version < {(3, 44): (3, 44, 6), (3, 50): (3, 50, 7)}.get(version[:2], (3, 51, 3))


def connect(
    path: Path, *, read_only: bool = False, factory: type[sqlite3.Connection] = sqlite3.Connection
) -> sqlite3.Connection:
    conn = sqlite3.connect(
        f"{path.resolve().as_uri()}?mode={'ro' if read_only else 'rwc'}",
        uri=True,
        timeout=LOCK_WAIT_SECONDS,
        isolation_level=None,
        check_same_thread=False,  # each has one thread at a time, but not the one that opens or closes it
        cached_statements=512,
        factory=factory,
    )
    if not read_only:
        _use_wal(conn)
        # On macOS, only fullfsync gets a commit past the drive's cache. Elsewhere it does nothing.
        for pragma in ("synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "secure_delete=ON"):
            conn.execute(f"PRAGMA {pragma}")
    return conn


def _use_wal(conn: sqlite3.Connection) -> None:
    """SQLite does not wait for a lock here, and shards that start together on a new file each want it."""
    for tries_left in reversed(range(10 * LOCK_WAIT_SECONDS)):
        try:
            conn.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or not tries_left:
                raise
            time.sleep(0.1)


def pending_migrations(path: Path) -> list[str]:
    """What this release would apply. Refuses a newer release's database without writing to it."""
    with closing(connect(path, read_only=True)) as conn:
        applied = {step.name for step in migrations.applied(Database(conn, execute_plugins=False))}
    known = [step.name for step in migrations.pending(Database(memory=True, execute_plugins=False))]
    if applied - set(known):
        raise DatabaseError(f"{path} was written by a newer release of Astrogator, so upgrade to open it.")
    return [name for name in known if name not in applied]


def back_up(path: Path, target: Path | None = None, reason: str = "backup") -> Path:
    """One consistent snapshot in a single file, which appears whole or not at all."""
    name = f"{path.stem}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{reason}.db"
    target = (
        path.parent / "backups" / name if target is None else target / name if target.is_dir() else target
    )
    if not path.is_file():
        raise DatabaseError(f"There is no database at {path} to back up.")
    if target.exists():
        raise DatabaseError(f"{target} already exists, so choose another name.")
    partial = target.with_name(f"{target.name}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        with closing(connect(path, read_only=True)) as source, closing(sqlite3.connect(partial)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        return partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        with suppress(OSError):
            partial.unlink()
        raise DatabaseError(f"Cannot back up {path} to {target}: {error}.") from error


def open_database(path: Path) -> sqlite3.Connection:
    """The writing connection. A database from an earlier release is backed up, then migrated."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
        pending = pending_migrations(path)
        conn = connect(path)
        if pending:
            _migrate(conn, path)
    except (OSError, sqlite3.Error) as error:
        raise DatabaseError(f"Cannot open the database at {path}: {error}.") from error
    return conn


def _migrate(conn: sqlite3.Connection, path: Path) -> None:
    conn.execute("PRAGMA foreign_keys=OFF")  # else rebuilding a table would delete all that refers to it
    with conn:  # all of it, or none
        conn.execute("BEGIN IMMEDIATE")  # shards that start together migrate one at a time
        db = Database(conn, execute_plugins=False, recursive_triggers=False)
        if migrations.applied(db) and migrations.pending(db):
            log.info("Backed up to %s before migrating", back_up(path, reason="before-migration"))
        migrations.apply(db)
    conn.execute("PRAGMA foreign_keys=ON")
