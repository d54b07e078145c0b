import sqlite3
from contextlib import closing, contextmanager

import pytest

from tests.faults.whole import assert_whole
from tests.harness.hosted import HOSTED
from tests.harness.process import HUNG_SECONDS, until, writing
from tests.harness.remote import JUMP, Remote, outcome

pytestmark = HOSTED
resource = pytest.importorskip("resource")  # Windows has none


@contextmanager
def files_limited_to(bot, size):
    """A full disk for the bot alone: no write may reach past this offset."""
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    for pid in bot.pids():
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        for pid in bot.pids():
            resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)


async def test_under_a_lock_a_jump_is_acknowledged_then_refused_or_finished(local_bot, monkeypatch):
    monkeypatch.setattr("data.store.connections.LOCK_WAIT_SECONDS", 2)
    bot = local_bot
    await bot.start()
    remote = await Remote.with_ship(bot)
    await until(lambda: not remote.saved("SELECT 1 FROM outbox"), "an idle writer")
    monkeypatch.setattr("bot.gateway.replies.DEFER_AFTER_SECONDS", 0.2)
    with writing(bot):
        outlasted = await remote.send("ann", remote.compose(JUMP))
        await until(outlasted.acknowledged.is_set, "the first acknowledgement")
        assert outlasted.thinking
        assert "Tern" in await remote.must("bob", "/ship show")
        refusal = await outcome(outlasted)
        assert refusal.refused and "busy" in refusal
        patient = await remote.send("bob", remote.compose(JUMP))
        await until(patient.acknowledged.is_set, "the second acknowledgement")
        assert patient.thinking
    assert (await outcome(patient)).public
    assert_whole(remote, 1)


async def test_a_full_disk_refuses_changes_until_there_is_room(bot, remote):
    with closing(sqlite3.connect(bot.database, timeout=HUNG_SECONDS)) as conn:
        conn.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    with files_limited_to(bot, 200_000):  # room for a few jumps, and for part of the next
        results = [await remote.ask("ann", JUMP) for _ in range(30)]
        assert results[0].public and results[-1].refused
        assert all(result.public or (result.refused and "disk" in result) for result in results)
        assert "Tern" in await remote.must("bob", "/log")
    assert (await remote.ask("ann", JUMP)).public
    assert_whole(remote, sum(result.public for result in results) + 1)
    assert remote.saved("PRAGMA integrity_check") == ["ok"]


async def test_a_card_goes_out_though_its_long_button_cannot_be_saved(bot, remote):
    with files_limited_to(bot, 1):
        preview = await remote.ask("ann", "/check skill:12 preview:true", reason="é" * 90)
    assert "74.1%" in preview
    assert "Type the command again" in await remote.click("ann", "Roll it", preview)
