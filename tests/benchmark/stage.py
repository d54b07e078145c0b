"""A bot to measure, on a stand-in that does as little as it can."""

import contextlib
import tempfile
from pathlib import Path

from tests.harness.process import hosting
from tests.harness.remote import Remote
from tests.harness.standin import StandIn, Violation
from tests.harness.standin.state import State


class Unchecked(State):
    """Holds no message to Discord's limits, since the stand-in shares the processor with the bot."""

    def review(self, message, body):
        pass

    def forget(self):
        """Drop the finished interactions, which would slow the garbage collector."""
        for kept in (self.exchanges, self.messages, self.requests):
            kept.clear()


@contextlib.asynccontextmanager
async def staged(servers, **settings):
    """A running bot, and that many servers on which nothing has been typed."""
    with tempfile.TemporaryDirectory(prefix="astrogator-") as folder:
        async with hosting(Path(folder), StandIn(Unchecked()), **settings) as bot:
            tables = [Remote(bot) for _ in range(servers)]
            await bot.start()
            yield bot, tables
            if " ERROR " in bot.output:
                raise Violation(f"the bot logged an error:\n{bot.output}")
