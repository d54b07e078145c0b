from data.store import servers
from tests.harness.hosted import HOSTED
from tests.harness.process import until, writing
from tests.harness.remote import Remote

pytestmark = HOSTED


async def syncs_on_restart(bot):
    await bot.stop()
    bot.discord.state.requests.clear()
    await bot.start()
    return [method for method, _ in bot.discord.state.requests].count("PUT")


async def test_commands_are_synced_only_when_they_differ(local_bot):
    bot = local_bot
    await bot.start()
    assert await syncs_on_restart(bot) == 0
    dropped = bot.discord.state.commands.pop()
    assert await syncs_on_restart(bot) == 1
    assert dropped["name"] in [command["name"] for command in bot.discord.state.commands]


async def test_a_start_under_a_lock_still_does_its_timed_work_and_erases_no_present_server(
    local_bot, monkeypatch, caplog
):
    monkeypatch.setattr("data.store.connections.LOCK_WAIT_SECONDS", 1)
    bot = local_bot
    await bot.start()
    remote, leaver = await Remote.with_ship(bot), await Remote.with_ship(bot)
    await bot.stop()
    leaver.server.joined = False
    with writing(bot) as conn:  # both removed the bot long ago, and one has added it again
        servers.mark(conn, [remote.server.id, leaver.server.id], 1)
    with writing(bot):
        await bot.start()
        await until(lambda: "Database trouble" in caplog.text, "the roll call to give up")
    await until(lambda: not leaver.saved("SELECT 1 FROM campaign WHERE server = :server"), "the sweep")
    assert remote.saved("SELECT left_at FROM campaign WHERE server = :server") == [None]
    assert "Tern" in await remote.must("ann", "/ship show")
