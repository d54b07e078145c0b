import asyncio

from bot.gateway.rates import MOST_AT_ONCE
from data.models.ship import Ship
from data.store.log import MOST_ENTRIES
from tests.harness.hosted import HOSTED
from tests.harness.process import writing
from tests.harness.remote import JUMP, Remote, outcome

pytestmark = HOSTED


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


async def test_a_flood_is_answered_and_only_what_was_accepted_is_saved(bot, remote):
    neighbour, data = await Remote.with_ship(bot), remote.compose("/check skill:12")
    before = remote.saved("SELECT count(*) FROM log WHERE campaign = :campaign")[0]

    async def turned_away():
        return "commands waiting" in await outcome(await remote.send("ann", data))

    with writing(bot):  # nothing is saved until the flood has arrived
        flood = [asyncio.create_task(turned_away()) for _ in range(MOST_AT_ONCE + 20)]
        await asyncio.wait(flood, return_when=asyncio.FIRST_COMPLETED)
    await neighbour.must("ann", JUMP)
    refused = sum(await asyncio.gather(*flood))
    assert 0 < refused <= 20
    assert remote.saved("SELECT count(*) FROM log WHERE campaign = :campaign") == [
        before + len(flood) - refused
    ]
