import asyncio

from bot.gateway.rates import BURST, HEAVY_COST
from data.models.ship import Ship
from data.store.log import MOST_ENTRIES
from tests.harness.hosted import HOSTED
from tests.harness.process import writing
from tests.harness.remote import JUMP, Remote, outcome

pytestmark = HOSTED


async def test_a_server_over_its_rate_is_refused_and_no_other(bot, remote):
    neighbour, data = await Remote.with_ship(bot), remote.compose("/campaign export")

    async def heavy():  # a player may not export, so it costs the bot little
        return "over its rate" in await outcome(await remote.send("ann", data))

    limited = []
    while not any(limited) and len(limited) < 2 * BURST // HEAVY_COST:
        limited += await asyncio.gather(*(heavy() for _ in range(50)))
    assert any(limited) and limited.count(False) >= BURST // HEAVY_COST - 1
    assert (await neighbour.must("gm", "/campaign export")).files


async def test_a_server_at_a_quota_is_refused_and_no_other(bot, remote):
    neighbour = await Remote.with_ship(bot)
    sheet = "name\n" + "".join(f"Hull {n}\n" for n in range(Ship.quota - 1))
    await remote.must("gm", "/ship import", file=("ships.csv", sheet.encode()))
    refusal = await remote.ask("gm", "/ship add name:Straw")
    assert refusal.refused and f"{Ship.quota:,} ships" in refusal
    assert remote.saved("SELECT count(*) FROM ship WHERE campaign = :campaign") == [Ship.quota]
    await neighbour.must("gm", "/ship add name:Straw")


async def test_a_full_log_stops_its_own_server_until_it_is_trimmed(bot, remote):
    neighbour = await Remote.with_ship(bot)
    await remote.must("ann", "/check skill:12")
    with writing(bot) as conn:  # the log's length is the span of its numbers
        sql = "UPDATE log SET n = :n, entry = json_set(entry, '$.n', :n) WHERE campaign = :campaign AND n = 3"
        conn.execute(sql, {"n": MOST_ENTRIES - 1, "campaign": remote.campaign})
    await remote.must("ann", JUMP)
    assert "log is full" in await remote.ask("ann", JUMP)
    await neighbour.must("ann", JUMP)
    assert (await remote.must("gm", "/campaign export")).files
    await remote.click("gm", "Confirm", await remote.must("gm", "/campaign trim"))
    await remote.must("ann", JUMP)
