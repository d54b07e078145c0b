"""The writer as a child process, so that the rules and the commit have a core of their own.

Numbered jobs go down its standard input, and their results come back up its standard output. It ignores signals
and ends when its input does, so it outlasts the bot only by the work in hand.
"""

import asyncio
import gc
import logging
import os
import pickle
import signal
import sys
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from importlib import import_module
from itertools import chain, count
from pathlib import Path
from typing import Any, BinaryIO, Self

from bot.logs import Elsewhere, set_up_logging
from data.store.batches import SLOW_WRITES, Committer, Done, Job, Pace, release
from data.store.budget import TooLong
from data.store.database import connect
from rules.errors import Refusal

log = logging.getLogger(__name__)

_HEAD = 8  # bytes that give a message's length
_WORTH_A_COMMIT = 8  # commands; smaller batches spend more on syncing than the overlap saves


class WriterProcess:
    """An async context manager."""

    def __init__(self, database: Path) -> None:
        self._database = database
        self._waiting: dict[int, asyncio.Future[Any]] = {}
        self._numbers = count()
        self._restarting = asyncio.Lock()

    async def __aenter__(self) -> Self:
        await self._start()
        return self

    async def __aexit__(self, *_: object) -> None:
        self._input.close()
        await self._listening

    async def write(self, job: Job) -> Any:
        """If the child dies meanwhile, the work may or may not be saved, so it fails and is never sent again."""
        if self._listening.done():
            async with self._restarting:
                if self._listening.done():
                    log.warning(
                        "The writer ended with status %s, and is started again", self._listening.result()
                    )
                    await self._start()
        number = next(self._numbers)
        self._input.write(_message((number, job)))
        self._waiting[number] = asyncio.get_running_loop().create_future()
        return await self._waiting[number]

    async def _start(self) -> None:
        env = {name: value for name, value in os.environ.items() if name.upper() != "DISCORD_TOKEN"}
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", __name__, self._database),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env=env | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
        assert child.stdin
        self._input, self._listening = child.stdin, asyncio.create_task(self._listen(child))

    async def _listen(self, child: asyncio.subprocess.Process) -> int:
        assert child.stdout
        try:
            while True:
                size = int.from_bytes(await child.stdout.readexactly(_HEAD))
                for number, done in pickle.loads(await child.stdout.readexactly(size)):
                    release(self._waiting.pop(number), done)
        except asyncio.IncompleteReadError:
            pass
        except Exception:
            log.exception("The writer's answer could not be read")
            child.kill()
        status = await child.wait()
        while self._waiting:
            release(self._waiting.popitem()[1], Done(error=ChildProcessError()))
        return status


def _message(content: object) -> bytes:
    pickled = pickle.dumps(content)
    return len(pickled).to_bytes(_HEAD) + pickled


def tune_the_interpreter() -> None:
    """Call once everything is imported."""
    gc.freeze()
    gc.set_threshold(10_000)  # a big chart is many objects and no cycles, so looking often is waste
    sys.setswitchinterval(0.0005)  # beside a slow lane's thread, quick work waits this long after each query


def _portable(done: Done) -> Done:
    if done.error is None or isinstance(done.error, TooLong):
        return done
    return Done(
        error=Refusal(str(done.error)) if isinstance(done.error, Refusal) else Elsewhere.of(done.error)
    )


def _batches() -> Iterator[list[tuple[int, Job]]]:
    """All the work that has arrived whole. A long queue is halved, so the bot can answer while we go on."""
    unread = bytearray()
    while chunk := os.read(0, 2**20):
        unread += chunk
        batch = []
        while len(unread) >= (end := _HEAD + int.from_bytes(unread[:_HEAD])):
            batch.append(pickle.loads(unread[_HEAD:end]))
            del unread[:end]
        half = max(_WORTH_A_COMMIT, (len(batch) + 1) // 2)
        yield from filter(None, (batch[:half], batch[half:]))


def _serve(database: Path) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    set_up_logging(logging.INFO)
    import_module("bot.catalog")  # now, so that the first command does not wait for it
    tune_the_interpreter()
    batches = _batches()
    if first := next(batches, None):  # by then the bot has made or migrated the database
        with suppress(BrokenPipeError), closing(connect(database)) as conn, open(1, "wb") as results:
            _work_through(chain([first], batches), Committer(database, conn), results)


def _work_through(batches: Iterable[list[tuple[int, Job]]], committer: Committer, results: BinaryIO) -> None:
    answering = threading.Lock()

    def answer(numbers: Iterable[int], outcomes: Iterable[Done]) -> None:
        message = _message(list(zip(numbers, map(_portable, outcomes), strict=True)))
        with answering:
            results.write(message)
            results.flush()

    def slowly(number: int, job: Job) -> None:
        try:
            answer([number], [committer.slowly(job.work)])
        except Exception as error:  # its result would not pickle, and nobody watches this thread
            answer([number], [Done(error=error)])

    with ThreadPoolExecutor(SLOW_WRITES) as slow_lane:
        for batch in batches:
            quick = {}
            for number, job in batch:
                if job.pace is Pace.SLOW:
                    slow_lane.submit(slowly, number, job)
                else:
                    quick[number] = job
            if quick:
                answer(quick, committer.batch(list(quick.values())))


if __name__ == "__main__":
    _serve(Path(sys.argv[1]))
