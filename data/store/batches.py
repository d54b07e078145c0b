"""The one connection that writes: quick work in batches under one commit, and long work between them."""

import logging
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import closing
from enum import Enum
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from data.store import budget
from data.store.budget import TooLong, Work
from data.store.cohort import in_step
from data.store.connections import Tidy, connect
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
    tenant: int | None = None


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
        """Leaves out those that must be run again, because a long one took the transaction with it."""
        done: dict[int, Done] = {}
        quick = {at: job for at, job in jobs.items() if job.pace is Pace.QUICK}
        try:
            self._conn.execute("BEGIN IMMEDIATE")
            for at, chore in jobs.items():
                if at not in quick:  # it may touch any campaign, so it goes by itself
                    done |= self._attempt({at: chore.work})
            with budget.counting(self._conn):
                while left := {at: job for at, job in quick.items() if at not in done}:
                    done |= self._attempt(_cohort(left))
            self._conn.execute("COMMIT")
        except _GivenUp as given_up:
            if isinstance(given_up.error, TooLong):
                return {given_up.at: Done(error=given_up.error)}
            return dict.fromkeys(jobs, Done(error=given_up.error))
        except Exception as error:
            self._conn.rollback()
            return dict.fromkeys(jobs, Done(error=explained(error)))
        return done

    def _attempt(self, works: Mapping[int, Work[Any]]) -> dict[int, Done]:
        """If any fails after writing, all are taken back. Then only the failures are done, and the rest run again."""
        conn, done, spoilt = self._conn, {}, False
        members = {at: partial(_do, conn, work) for at, work in works.items()}
        conn.execute("SAVEPOINT cohort")
        try:
            with closing(in_step(conn, members)) as ended:
                for at, outcome, wrote in ended:
                    if outcome.error and not conn.in_transaction:
                        raise _GivenUp(at, outcome.error)
                    done[at], spoilt = outcome, spoilt or (wrote and outcome.error is not None)
        finally:
            conn.close_cursors()
        if spoilt:
            conn.execute("ROLLBACK TO cohort")
        conn.execute("RELEASE cohort")
        return {at: outcome for at, outcome in done.items() if outcome.error or not spoilt}


class _GivenUp(Exception):
    """SQLite took back the whole transaction, as it does on a full disk."""

    def __init__(self, at: int, error: Exception) -> None:
        self.at, self.error = at, error


def _cohort(jobs: Mapping[int, Job]) -> dict[int, Work[Any]]:
    """The first of each tenant."""
    firsts = {job.tenant: at for at, job in reversed(list(jobs.items()))}
    return {
        at: partial(budget.budgeted, work=jobs[at].work, steps=budget.QUICK_STEPS)
        for at in sorted(firsts.values())
    }


def _do(conn: sqlite3.Connection, work: Work[Any]) -> Done:
    try:
        return Done(work(conn))
    except Exception as error:
        return Done(error=explained(error))
