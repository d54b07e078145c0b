"""What Discord may say to a bot that is starting. The bot runs in this process, so that its waits can be cut."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from bot import cli
from bot.doctor import examine
from bot.gateway import syncing
from bot.settings import Settings
from tests.harness.process import TOKEN, until
from tests.harness.standin.rest import CREATES_SPENT, HUNG_UP, MISSING_ACCESS

pytestmark = pytest.mark.asyncio(loop_scope="session")

INVALID_FORM = 400, 50035, "Invalid Form Body"
OWED = "has not taken the latest commands"


@pytest.fixture
def discord(local_bot):
    return local_bot.discord


@pytest.fixture
def settings(local_bot):
    return Settings(_env_file=None, discord_token=TOKEN, astrogator_db=local_bot.database)


@asynccontextmanager
async def connected(bot):
    await bot.start()
    yield
    await bot.stop()


def doctor(settings):
    return "\n".join(finding.text for finding in examine(settings))


@pytest.mark.parametrize(
    ("setback", "logged"),
    [(INVALID_FORM, "50035"), (MISSING_ACCESS, "Missing Access"), (HUNG_UP, "Disconnected")],
)
async def test_a_failed_sync_is_logged_and_tried_again_once_connected(
    local_bot, discord, settings, monkeypatch, caplog, setback, logged
):
    monkeypatch.setattr(syncing, "FIRST_RETRY_SECONDS", 0.05)
    discord.state.sync_setbacks += [setback] * 100
    async with connected(local_bot):
        assert logged in caplog.text and not discord.state.commands
        discord.state.sync_setbacks.clear()
        await until(lambda: OWED not in doctor(settings), "another try")
        assert discord.state.commands


async def test_a_sync_that_must_wait_a_day_holds_up_neither_the_start_nor_the_stop(
    local_bot, discord, settings, monkeypatch, caplog
):
    async with connected(local_bot):
        assert OWED not in doctor(settings)
    monkeypatch.setattr(syncing, "PATIENCE_SECONDS", 0.1)
    discord.state.commands.pop()
    discord.state.sync_setbacks.append(CREATES_SPENT)
    async with connected(local_bot):
        await until(lambda: not discord.state.sync_setbacks, "the sync")
        assert "Connecting meanwhile" in caplog.text and OWED in doctor(settings)


@pytest.mark.parametrize(
    ("code", "remedy"),
    [
        (4004, "DISCORD_TOKEN"),
        (4010, "SHARD_IDS"),
        (4011, "raise SHARD_COUNT"),
        (4012, "upgrade"),
        (4013, "upgrade"),
        (4014, "Developer Portal"),
    ],
)
async def test_a_final_close_code_is_final_after_one_identify(discord, settings, code, remedy):
    discord.gateway.close_code = code
    with pytest.raises(cli.FinalError, match=remedy):
        await asyncio.wait_for(cli.serve_discord(settings, None), 60)
    assert discord.gateway.identifies == 1
