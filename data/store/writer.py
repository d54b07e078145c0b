"""The event loop's way to the one connection that writes."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from data.store.batches import Committer, Done, Job, Pace

SLOW_WRITES = 4  # at once: one more than uploads can take
THREADS = 1 + SLOW_WRITES
Waiting = tuple[Job, asyncio.Future[Any]]


class Writer:
    """Runs jobs on threads of this process. All the short jobs that are waiting go as one batch."""

    def __init__(self) -> None:
        self._batch_thread, self._slow_threads = ThreadPoolExecutor(1), ThreadPoolExecutor(SLOW_WRITES)
        self._waiting = SimpleQueue[Waiting]()

    def open(self, path: Path) -> None:
        """Connect to the database, which must be up to date."""
        self._committer = Committer(path)

    async def write(self, job: Job) -> Any:
        """Do the job whole or not at all, and return only once it is on the disk."""
        future: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        if job.pace is Pace.SLOW:
            self._slow_threads.submit(self._complete, [(job, future)])
        else:
            self._waiting.put((job, future))
            self._batch_thread.submit(self._complete_waiting)
        return await future

    def close(self) -> None:
        """Finish the jobs that wait, then disconnect."""
        self._batch_thread.shutdown()
        self._slow_threads.shutdown()
        self._disconnect()

    def _complete_waiting(self) -> None:
        if batch := [self._waiting.get() for _ in range(self._waiting.qsize())]:
            self._complete(batch)

    def _complete(self, batch: list[Waiting]) -> None:
        futures = [future for _, future in batch]
        try:
            outcomes = self._run([job for job, _ in batch])
        except Exception as error:
            outcomes = [Done(error=error)] * len(batch)
        futures[0].get_loop().call_soon_threadsafe(_resolve, futures, outcomes)

    def _run(self, jobs: list[Job]) -> list[Done]:
        return self._committer.run(jobs)

    def _disconnect(self) -> None:
        self._committer.close()


def _resolve(futures: list[asyncio.Future[Any]], outcomes: list[Done]) -> None:
    for future, done in zip(futures, outcomes, strict=True):
        if future.cancelled():
            continue
        if done.error:
            future.set_exception(done.error)
        else:
            future.set_result(done.result)
