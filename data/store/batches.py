"""The one connection that writes: quick work in batches under one commit, and long work between them."""

import logging
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from enum import Enum
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from data.store.budget import QUICK_STEPS, TooLong, Work, within_budget
from data.store.connections import Tidy, connect, savepoint
from data.store.patience import FairLock, Patient
from rules.errors import Refusal

T = TypeVar("T")
log = logging.getLogger(__name__)

SLOW_WRITES = 4  # at once: one more than uploads can take

_TROUBLES = {
    sqlite3.SQLITE_BUSY: "The database is busy, so nothing was changed. Try again in a moment.",
    sqlite3.SQLITE_FULL: "The bot's disk is full, so nothing was changed. Tell whoever hosts the bot.",
    sqlite3.SQLITE_IOERR: "The bot cannot write to its disk, so nothing was changed. Tell whoever hosts it.",
}


class Pace(Enum):
    CHORE = 1  # the bot's own work, which is short by design
    QUICK = 2  # in a batch, if it keeps to the budget
    SLOW = 3
    ALONE = 4  # outside any transaction, after its batch


class Job(NamedTuple):
    work: Work[Any]
    pace: Pace


class Done(NamedTuple):
    result: Any = None
    error: Exception | None = None


class Writer(Protocol):
    async def write(self, job: Job) -> Any:
        """Do it whole or not at all, and return only once it is on the disk."""


def explained(error: Exception) -> Exception:
    """Trouble that is no bug becomes a refusal."""
    if trouble := _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
        log.warning("Database trouble: %s", error)
        return Refusal(trouble)
    return error


class Committer:
    """Any thread may call it."""

    def __init__(self, path: Path, conn: Tidy) -> None:
        self._path, self._conn, self._lock = path, conn, FairLock()

    def batch(self, jobs: Sequence[Job]) -> list[Done]:
        """Each is done whole or not at all, with one commit for all."""
        self._lock.acquire()
        try:
            done: dict[int, Done] = {}
            together = {at: job for at, job in enumerate(jobs) if job.pace is not Pace.ALONE}
            while left := {at: job for at, job in together.items() if at not in done}:
                done |= self._commit(left)
            return [done[at] if at in done else self._alone(job.work) for at, job in enumerate(jobs)]
        finally:
            self._lock.release()

    def slowly(self, work: Work[Any]) -> Done:
        try:
            with closing(cast("Patient", connect(self._path, read_only=True, factory=Patient))) as conn:
                conn.borrow_from(self._conn, self._lock)
                try:
                    result = work(conn)
                    conn.commit()
                finally:
                    conn.rollback()
        except Exception as error:
            return Done(error=explained(error))
        return Done(result)

    def _alone(self, work: Work[Any]) -> Done:
        try:
            return Done(work(self._conn))
        except sqlite3.Error as error:
            return Done(error=explained(error))

    def _commit(self, jobs: dict[int, Job]) -> dict[int, Done]:
        """Run the jobs in one transaction. Those missing from the answer were rolled back, and must run again."""
        done: dict[int, Done] = {}
        try:
            self._conn.execute("BEGIN IMMEDIATE")
            for at, job in jobs.items():
                done[at] = self._attempt(job)
                if (
                    not self._conn.in_transaction
                ):  # SQLite rolled it all back: a write was cut short, or failed
                    cut_short = isinstance(done[at].error, TooLong)
                    return dict.fromkeys([at] if cut_short else jobs, done[at])
            self._conn.execute("COMMIT")
        except Exception as error:
            self._conn.rollback()
            return dict.fromkeys(jobs, Done(error=explained(error)))
        return done

    def _attempt(self, job: Job) -> Done:
        """Run one job of a transaction. If it fails, only its own writes are rolled back."""
        conn = self._conn
        try:
            with savepoint(conn):
                try:
                    return Done(
                        within_budget(conn, job.work, QUICK_STEPS)
                        if job.pace is Pace.QUICK
                        else job.work(conn)
                    )
                finally:
                    conn.close_cursors()
        except Exception as error:
            return Done(error=explained(error))
