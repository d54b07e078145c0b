"""One writer thread that commits in batches, and read-only connections for everything else."""

import asyncio
import logging
import queue
import sqlite3
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from data.database import connect, open_database
from rules.errors import Refusal

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]
log = logging.getLogger(__name__)

_TROUBLES = {
    sqlite3.SQLITE_BUSY: "The database is busy, so nothing was changed. Try again in a moment.",
    sqlite3.SQLITE_FULL: "The bot's disk is full, so nothing was changed. Tell whoever hosts the bot.",
    sqlite3.SQLITE_IOERR: "The bot cannot write to its disk, so nothing was changed. Tell whoever hosts it.",
}


def _explained(error: Exception) -> Exception:
    if trouble := _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
        log.warning("Database trouble: %s", error)
        return Refusal(trouble)
    return error


@dataclass(slots=True)
class _Job:
    work: Work[Any]
    future: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._conn = open_database(path)
        self._loop = asyncio.get_running_loop()
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._local = threading.local()
        self._readers: list[sqlite3.Connection] = []
        self._quick = ThreadPoolExecutor(3, "read")
        self._heavy = ThreadPoolExecutor(2, "heavy")
        self._easel = ThreadPoolExecutor(1, "draw")
        self._writer = threading.Thread(target=self._serve, name="write", daemon=True)
        self._writer.start()

    async def write(self, work: Work[T]) -> T:
        """Run `work` in a savepoint of its own, and return only once it is on the disk."""
        future: asyncio.Future[T] = self._loop.create_future()
        self._jobs.put(_Job(work, future))
        return await future

    async def read(self, work: Work[T], *, heavy: bool = False) -> T:
        """Run `work` on one snapshot. Heavy work has threads apart, so that it holds up nothing else."""
        return await self._loop.run_in_executor(self._heavy if heavy else self._quick, self._read, work)

    async def compute(self, work: Callable[[], T]) -> T:
        """Parse a file, off the event loop and outside the writer."""
        return await self._loop.run_in_executor(self._heavy, work)

    async def draw(self, work: Callable[[], T]) -> T:
        """One picture at a time, which bounds their memory and keeps each font to one thread."""
        return await self._loop.run_in_executor(self._easel, work)

    async def scrub(self) -> None:
        """Empty the write-ahead log, which still holds the pages of whatever was just erased."""

        def checkpoint() -> None:
            with closing(connect(self.path)) as conn:
                conn.execute("PRAGMA busy_timeout=500")  # a long read elsewhere must not stall the writer
                conn.execute("PRAGMA wal_checkpoint(TRUNCATE)")

        await self.compute(checkpoint)

    def close(self) -> None:
        self._jobs.put(None)
        self._writer.join()
        for pool in (self._quick, self._heavy, self._easel):
            pool.shutdown()
        for conn in (*self._readers, self._conn):
            conn.close()

    def _read(self, work: Work[T]) -> T:
        if not hasattr(self._local, "conn"):
            self._local.conn = connect(self.path, read_only=True)
            self._readers.append(self._local.conn)
        conn: sqlite3.Connection = self._local.conn
        conn.execute("BEGIN")
        try:
            return work(conn)
        except sqlite3.Error as error:
            raise _explained(error) from error
        finally:
            conn.rollback()

    def _serve(self) -> None:
        while True:
            waiting = [self._jobs.get()]
            while not self._jobs.empty():
                waiting.append(self._jobs.get())
            if batch := [job for job in waiting if job]:
                self._commit(batch)
                self._loop.call_soon_threadsafe(self._release, batch)
            if len(batch) < len(waiting):
                return

    def _commit(self, batch: list[_Job]) -> None:
        try:
            self._conn.execute("BEGIN IMMEDIATE")
            for job in batch:
                self._attempt(job)
            self._conn.execute("COMMIT")
        except Exception as error:
            self._conn.rollback()
            failure = _explained(error)
            for job in batch:
                job.error = failure

    def _attempt(self, job: _Job) -> None:
        self._conn.execute("SAVEPOINT command")
        try:
            job.result = job.work(self._conn)
        except Exception as error:
            if not self._conn.in_transaction:  # SQLite gave up the whole batch, as on a full disk
                raise
            self._conn.execute("ROLLBACK TO command")
            job.error = _explained(error)
        self._conn.execute("RELEASE command")

    @staticmethod
    def _release(batch: list[_Job]) -> None:
        for job in batch:
            if job.future.cancelled():
                continue
            if job.error:
                job.future.set_exception(job.error)
            else:
                job.future.set_result(job.result)
