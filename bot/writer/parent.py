"""The bot's end: it starts the child, and waits for its answers."""

import asyncio
import logging
import os
import pickle
import sys
from itertools import count
from pathlib import Path
from typing import Any, Self

from bot.writer.messages import HEAD, framed
from data.store.batches import Done, Job, Pace
from data.store.store import release

log = logging.getLogger(__name__)


class WriterProcess:
    """An async context manager."""

    def __init__(self, database: Path) -> None:
        self._database = database
        self._waiting: dict[int, asyncio.Future[Any]] = {}
        self._numbers = count()
        self._gathered: list[tuple[int, Job]] = []
        self._sent: set[int] = set()  # the numbers of the batched jobs that the child has in hand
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
        waiter = self._waiting[number] = asyncio.get_running_loop().create_future()
        if job.pace is Pace.SLOW:
            self._send([(number, job)])
        else:
            self._gathered.append((number, job))
            self._send_a_batch()
        return await waiter

    def _send_a_batch(self) -> None:
        """At once if the child is idle, and else when more wait than it has. So each process has half the work."""
        if len(self._gathered) > len(self._sent) or (self._gathered and not self._sent):
            batch, self._gathered = self._gathered, []
            if self._send(batch):
                self._sent.update(number for number, _ in batch)

    def _send(self, batch: list[tuple[int, Job]]) -> bool:
        try:
            self._input.write(framed(batch))
        except Exception as error:  # it would not pickle
            for number, _ in batch:
                release(self._waiting.pop(number), Done(error=error))
            return False
        return True

    async def _start(self) -> None:
        env = {name: value for name, value in os.environ.items() if name.upper() != "DISCORD_TOKEN"}
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-m", "bot.writer.child", self._database),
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
                size = int.from_bytes(await child.stdout.readexactly(HEAD))
                for number, done in pickle.loads(await child.stdout.readexactly(size)):
                    release(self._waiting.pop(number), done)
                    self._sent.discard(number)
                self._send_a_batch()
        except asyncio.IncompleteReadError:
            pass
        except Exception:
            log.exception("The writer's answer could not be read")
            child.kill()
        status = await child.wait()
        self._gathered, self._sent = [], set()
        while self._waiting:
            release(self._waiting.popitem()[1], Done(error=ChildProcessError()))
        return status
