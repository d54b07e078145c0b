"""One writer that commits in batches, and read-only connections for everything else."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from data.store.batches import Done, Work, Writer, commit_batch, explained, release, scrub
from data.store.database import connect, open_database

T = TypeVar("T")
_Job = tuple[Work[Any], asyncio.Future[Any]]


class Store:
    def __init__(self, path: Path, writer: Writer | None = None) -> None:
        """Without a `writer` in another process, batches are committed by a thread of this one."""
        self.path = path
        self._conn = open_database(path)
        self._elsewhere = writer
        if writer:  # the file is migrated, and from now on only the writer may write or checkpoint
            self._conn.close()
        self.commit = partial(commit_batch, self._conn)
        self._loop = asyncio.get_running_loop()
        self._waiting: list[_Job] = []
        self._serving: asyncio.Task[None] | None = None
        self._local = threading.local()
        self._readers: list[sqlite3.Connection] = []
        self._writer = ThreadPoolExecutor(1, "write")
        self._quick = ThreadPoolExecutor(3, "read")
        self._heavy = ThreadPoolExecutor(2, "heavy")
        self._painter = ThreadPoolExecutor(1, "draw")

    async def write(self, work: Work[T]) -> T:
        """Run `work` in a savepoint of its own, and return only once it is on the disk.

        It must pickle, as must its result: give a function of a module, or a `partial` of one.
        """
        if self._elsewhere:
            return await self._elsewhere.write(work)
        future: asyncio.Future[T] = self._loop.create_future()
        self._waiting.append((work, future))
        self._serving = self._serving or asyncio.create_task(self._serve())
        return await future

    async def read(self, work: Work[T], *, heavy: bool = False) -> T:
        """Run `work` on one snapshot. Heavy work has threads apart, so that it holds up nothing else."""
        return await self._loop.run_in_executor(self._heavy if heavy else self._quick, self._read, work)

    async def compute(self, work: Callable[[], T]) -> T:
        """Parse a file, off the event loop and outside the writer."""
        return await self._loop.run_in_executor(self._heavy, work)

    async def draw(self, work: Callable[[], T]) -> T:
        """One picture at a time, which bounds their memory and keeps each font to one thread."""
        return await self._loop.run_in_executor(self._painter, work)

    async def scrub(self) -> None:
        """Empty the write-ahead log, which still holds the pages of whatever was just erased."""

        await self.write(scrub)

    def close(self) -> None:
        for pool in (self._writer, self._quick, self._heavy, self._painter):
            pool.shutdown()
        batch, self._waiting = self._waiting, []
        if batch:
            _release(batch, self.commit([work for work, _ in batch]))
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
            raise explained(error) from error
        finally:
            conn.rollback()

    async def _serve(self) -> None:
        while batch := self._waiting:
            self._waiting = []
            try:
                done = await self._loop.run_in_executor(
                    self._writer, self.commit, [work for work, _ in batch]
                )
            except Exception as error:
                done = [Done(error=error)] * len(batch)
            _release(batch, done)
        self._serving = None


def _release(batch: list[_Job], done: list[Done]) -> None:
    for (_, future), result in zip(batch, done, strict=True):
        release(future, result)
