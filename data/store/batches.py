"""One transaction for many commands: a savepoint each, and one commit for all."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

from data.store.database import LOCK_WAIT_SECONDS
from rules.errors import Refusal

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]
log = logging.getLogger(__name__)

_TROUBLES = {
    sqlite3.SQLITE_BUSY: "The database is busy, so nothing was changed. Try again in a moment.",
    sqlite3.SQLITE_FULL: "The bot's disk is full, so nothing was changed. Tell whoever hosts the bot.",
    sqlite3.SQLITE_IOERR: "The bot cannot write to its disk, so nothing was changed. Tell whoever hosts it.",
}


class Done(NamedTuple):
    result: Any = None
    error: Exception | None = None


class Writer(Protocol):
    async def write(self, work: Work[T]) -> T:
        """Run `work` in a savepoint of its own, and return only once it is on the disk."""


def release(waiter: asyncio.Future[Any], done: Done) -> None:
    if waiter.cancelled():
        return
    if done.error:
        waiter.set_exception(done.error)
    else:
        waiter.set_result(done.result)


def explained(error: Exception) -> Exception:
    """Trouble that is no bug becomes a refusal."""
    if trouble := _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
        log.warning("Database trouble: %s", error)
        return Refusal(trouble)
    return error


def scrub(_: sqlite3.Connection) -> None:
    """Work that has the write-ahead log emptied once its batch is committed.

    Only the writer may checkpoint: older SQLite can corrupt a file that a second connection checkpoints.
    """


def commit_batch(conn: sqlite3.Connection, batch: Sequence[Work[Any]]) -> list[Done]:
    try:
        conn.execute("BEGIN IMMEDIATE")
        done = [_attempt(conn, work) for work in batch]
        conn.execute("COMMIT")
    except Exception as error:
        conn.rollback()
        return [Done(error=explained(error))] * len(batch)
    if scrub in batch:
        emptied = _empty_the_log(conn)
        return [emptied if work is scrub else result for work, result in zip(batch, done, strict=True)]
    return done


def _empty_the_log(conn: sqlite3.Connection) -> Done:
    conn.execute("PRAGMA busy_timeout=500")  # a long read must not stall the writer
    try:
        conn.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    except sqlite3.Error as error:
        return Done(error=explained(error))
    finally:
        conn.execute(f"PRAGMA busy_timeout={LOCK_WAIT_SECONDS * 1000}")
    return Done()


def _attempt(conn: sqlite3.Connection, work: Work[Any]) -> Done:
    conn.execute("SAVEPOINT command")
    try:
        done = Done(work(conn))
    except Exception as error:
        if not conn.in_transaction:  # SQLite gave up the whole batch, as on a full disk
            raise
        conn.execute("ROLLBACK TO command")
        done = Done(error=explained(error))
    conn.execute("RELEASE command")
    return done
