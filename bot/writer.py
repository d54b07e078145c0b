"""The writer as a child process, so that the rules and the commit have a core of their own.

The child ignores signals and ends when its pipes close, so it outlasts the bot only by the work in hand.
"""

import logging
import multiprocessing
import os
import pickle
import signal
import sqlite3
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from queue import SimpleQueue
from types import ModuleType
from typing import Any

from bot.logs import ChildError, set_up_logging
from bot.tuning import tune_the_interpreter
from data.store.batches import Committer, Done, Job
from data.store.budget import TooLong
from data.store.writer import THREADS, Writer
from rules.errors import Refusal

log = logging.getLogger(__name__)
Pipe = Any  # one end of a `multiprocessing.Pipe`, whose class differs on Windows


class WriterProcess(Writer):
    """If the child dies, its jobs raise ChildProcessError and are never sent again. The next job starts another."""

    def __init__(self) -> None:
        super().__init__()
        self._restarting = threading.Lock()
        self._start()

    def open(self, path: Path) -> None:
        self._path = path
        with suppress(OSError):  # if it has died already, the next job finds out
            self._pipes[0].send(path)

    async def write(self, job: Job) -> Any:
        """Each job and each result is pickled by itself, so one that cannot be fails alone."""
        work = partial(_run_pickled, pickle.dumps(job.work))
        return pickle.loads(await super().write(Job(work, job.pace)))

    def _run(self, jobs: list[Job]) -> list[Done]:
        with self._restarting:
            if not self._process.is_alive():
                log.warning("The writer ended with status %s, and is started again", self._process.exitcode)
                self._start()
                self.open(self._path)
            process, idle = self._process, self._idle
        pipe = idle.get()
        try:
            pipe.send(jobs)
            return list(pipe.recv())
        except (EOFError, OSError):
            with self._restarting:
                process.kill()
                process.join()
            raise ChildProcessError from None
        finally:
            idle.put(pipe)

    def _start(self) -> None:
        """Start the child, with a pipe for each of the writer's threads."""
        for name in [name for name in os.environ if name.upper() == "DISCORD_TOKEN"]:
            del os.environ[name]  # the settings have it, and the child must not inherit it
        self._pipes, child_ends = zip(*(multiprocessing.Pipe() for _ in range(THREADS)), strict=True)
        self._process = multiprocessing.get_context("spawn").Process(
            target=_serve, args=child_ends, daemon=True
        )
        # A spawned child would run the script that started the bot again, unless that script is hidden.
        script, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            self._process.start()
        finally:
            sys.modules["__main__"] = script
        self._idle = SimpleQueue[Pipe]()
        for ours, theirs in zip(self._pipes, child_ends, strict=True):
            self._idle.put(ours)
            theirs.close()

    def _disconnect(self) -> None:
        for pipe in self._pipes:
            pipe.close()
        self._process.join()


def _run_pickled(work: bytes, conn: sqlite3.Connection) -> bytes:
    """Runs inside the job's transaction, so a job whose result cannot be pickled is rolled back."""
    return pickle.dumps(pickle.loads(work)(conn))


def _serve(*pipes: Pipe) -> None:
    """The child's main function. The database's path arrives once the bot has made or migrated it."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    set_up_logging(logging.INFO)
    import_module("bot.catalog")  # now, so that the first command does not wait for it
    tune_the_interpreter()
    with (
        suppress(EOFError),
        closing(Committer(pipes[0].recv())) as committer,
        ThreadPoolExecutor(THREADS) as threads,
    ):
        for pipe in pipes:
            threads.submit(_answer, pipe, committer)


def _answer(pipe: Pipe, committer: Committer) -> None:
    """Run each list of jobs that arrives, until the bot closes the pipe."""
    with pipe:
        while True:
            pipe.send([_portable(done) for done in committer.run(pipe.recv())])


def _portable(done: Done) -> Done:
    """Replace an error with one that pickles, and that quotes no secret in the host's log."""
    if done.error is None or isinstance(done.error, TooLong):
        return done
    return Done(
        error=Refusal(str(done.error)) if isinstance(done.error, Refusal) else ChildError.of(done.error)
    )
