"""Fixtures for tests of the real process. Such a module sets `pytestmark = HOSTED`."""

import sys

import pytest
import pytest_asyncio

from tests.harness.process import hosting
from tests.harness.remote import Remote

HOSTED = [
    pytest.mark.asyncio(loop_scope="session"),
    pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's signals and process limits"),
]


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def shared_bot(tmp_path_factory):
    async with hosting(tmp_path_factory.mktemp("hosted")) as bot:
        yield bot


@pytest_asyncio.fixture(loop_scope="session")
async def bot(shared_bot):
    """A running bot, which a test may leave stopped. It fails the test by logging an error that is left here."""
    if not shared_bot.running:
        await shared_bot.start()
    breaches = shared_bot.discord.state.breaches
    breaches.clear()
    shared_bot.output = ""
    yield shared_bot
    assert " ERROR " not in shared_bot.output, shared_bot.output
    assert not breaches


@pytest_asyncio.fixture(loop_scope="session")
async def remote(bot):
    return await Remote.with_ship(bot)
