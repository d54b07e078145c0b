"""Opening the SQLite file safely."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlite_utils import Database

from data.migrations import migrations

LOCK_WAIT_SECONDS = 10


class DatabaseError(Exception):
    """The database cannot be used. The message is one sentence for the host."""


def connect(path: Path, *, read_only: bool = False) -> sqlite3.Connection:
    conn = sqlite3.connect(
        f"{path.resolve().as_uri()}?mode={'ro' if read_only else 'rwc'}",
        uri=True,
        timeout=LOCK_WAIT_SECONDS,
        isolation_level=None,
        check_same_thread=False,  # each has one thread at a time, but not the one that opens or closes it
        cached_statements=512,
    )
    if not read_only:
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
            conn.execute(f"PRAGMA {pragma}")
    return conn


def pending_migrations(path: Path) -> list[str]:
    """What this release would apply. Refuses a newer release's database without writing to it."""
    with closing(connect(path, read_only=True)) as conn:
        applied = {step.name for step in migrations.applied(Database(conn, execute_plugins=False))}
    known = [step.name for step in migrations.pending(Database(memory=True, execute_plugins=False))]
    if applied - set(known):
        raise DatabaseError(f"{path} was written by a newer release of Astrogator, so upgrade to open it.")
    return [name for name in known if name not in applied]


def open_database(path: Path) -> sqlite3.Connection:
    """The writing connection, with the schema brought up to date."""
    try:
        if path.exists():
            pending_migrations(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)
        conn = connect(path)
        conn.execute("BEGIN IMMEDIATE")  # shards that start together migrate one at a time
        migrations.apply(Database(conn, execute_plugins=False, recursive_triggers=False))
        conn.execute("COMMIT")
    except (OSError, sqlite3.Error) as error:
        raise DatabaseError(f"Cannot open the database at {path}: {error}.") from error
    return conn
