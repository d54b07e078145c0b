"""The child's end. It does without asyncio and sqlite-utils, which saves memory."""

import logging
import pickle
import signal
import sys
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from bot.engine.misspelling import Unworded
from bot.logs import Elsewhere, set_up_logging
from bot.tuning import tune_the_interpreter
from bot.writer.messages import HEAD, framed
from data.store.batches import SLOW_WRITES, Committer, Done, Job, Pace
from data.store.budget import TooLong
from data.store.connections import connect
from rules.errors import Refusal


def _portable(done: Done) -> Done:
    if done.error is None or isinstance(done.error, TooLong | Unworded):
        return done
    return Done(
        error=Refusal(str(done.error)) if isinstance(done.error, Refusal) else Elsewhere.of(done.error)
    )


def _batches() -> Iterator[list[tuple[int, Job]]]:
    while size := int.from_bytes(sys.stdin.buffer.read(HEAD)):
        if len(message := sys.stdin.buffer.read(size)) == size:  # or else the bot died as it wrote
            yield pickle.loads(message)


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
        message = framed(list(zip(numbers, map(_portable, outcomes), strict=True)))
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
            numbers, jobs = zip(*batch, strict=True)
            if jobs[0].pace is Pace.SLOW:  # which always comes by itself
                slow_lane.submit(slowly, numbers[0], jobs[0])
            else:
                answer(numbers, committer.batch(jobs))


if __name__ == "__main__":
    _serve(Path(sys.argv[1]))
