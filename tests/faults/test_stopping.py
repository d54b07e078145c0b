import asyncio
import os
import random
import signal
from pathlib import Path

import pytest

from tests.cogs.gm.common import DIVERSION
from tests.faults.test_discord import BAD_GATEWAY
from tests.faults.whole import assert_whole
from tests.harness.hosted import HOSTED
from tests.harness.process import TOKEN, until, writing
from tests.harness.remote import JUMP, Remote, outcome

pytestmark = HOSTED


@pytest.mark.parametrize(("seed", "children"), [(1, True), (2, False)])
async def test_a_kill_under_load_loses_no_answered_jump_and_halves_none(bot, seed, children):
    rng, state = random.Random(seed), bot.discord.state
    remotes = [await Remote.with_ship(bot) for _ in range(4)]
    data, answered = remotes[0].compose(JUMP), []

    async def play(remote):
        for _ in range(500):
            answered.append(await outcome(await remote.send("ann", data)))

    state.exchanges.clear()
    players = [asyncio.create_task(play(remote)) for remote in remotes * 8]
    enough = rng.randint(40, 200)
    await until(lambda: len(answered) >= enough, "the load to build")
    await asyncio.sleep(rng.uniform(0, 0.05))
    bot.send_signal(signal.SIGKILL, children=children)
    for player in players:
        player.cancel()
    await asyncio.gather(*players, return_exceptions=True)
    await bot.ended()
    await bot.start()

    assert all(result.public for result in answered)
    for remote in remotes:
        sent = {token: e for token, e in state.exchanges.items() if e.server is remote.server}
        heard = {token for token, exchange in sent.items() if exchange.answered.is_set()}
        assert heard <= set(remote.saved("SELECT token FROM log WHERE campaign = :campaign"))
        assert_whole(remote, jumps := remote.saved_jumps())
        retyped = await remote.ask("ann", JUMP)
        assert retyped.public or (await remote.click("ann", "Do it again", retyped)).public
        assert_whole(remote, jumps + 1)
    assert remotes[0].saved("PRAGMA integrity_check") == ["ok"]


async def test_after_a_kill_before_the_replies_the_gm_gets_the_card_and_the_players_are_told(bot, remote):
    state, other = bot.discord.state, await Remote.with_ship(bot)
    await remote.must("gm", "/gm setup channel:gm-room")
    for each in (remote, other):  # discord.py waits a second or more before each new try
        state.setbacks[each.server.id] = [BAD_GATEWAY] * 5
    await other.send("ann", other.compose(JUMP))
    await remote.send("ann", remote.compose(DIVERSION, course="Run"))
    await until(lambda: remote.saved_jumps() and other.saved_jumps(), "the commits")
    await bot.stop(signal.SIGKILL)
    state.setbacks[remote.server.id], state.setbacks[other.server.id] = [], []
    await bot.start()

    def sent(where, text):
        ours = (message for message in state.messages.values() if message.server is remote.server)
        return [message for message in ours if message.where == where and text in message.text]

    await until(lambda: sent("gm-room", "dust cloud"), "the GM's card")
    await remote.must("ann", "/ship list")
    (notice,) = await until(lambda: sent("table", "may have had no reply"), "the notice")
    assert notice.readers == {"ann"} and "/jump" in notice.text and "cloud" not in notice.text

    asked = await other.ask("ann", JUMP)
    assert asked.private and "arrives at There" in asked
    assert_whole(other, 1)
    assert (await other.click("ann", "Do it again", asked)).public
    assert_whole(other, 2)


async def test_sigterm_finishes_the_work_in_flight_and_turns_away_the_rest(bot, remote):
    with writing(bot):  # keeps the jumps in flight
        jumps = [await remote.send("ann", remote.compose(JUMP)) for _ in range(5)]
        await remote.must("ann", "/log")  # sent after them, so they have all arrived
        bot.send_signal(signal.SIGTERM)
        for _ in range(1000):
            if (late := await remote.ask("bob", "/log")).refused:
                break
        assert "restarting" in late
        assert not any(jump.answered.is_set() for jump in jumps)
    assert await bot.ended() == 0
    assert all(jump.answered.is_set() for jump in jumps)
    assert all([(await outcome(jump)).public for jump in jumps])
    assert_whole(remote, 5)


async def test_a_writer_that_dies_is_replaced_and_never_held_the_token(bot, remote):
    _, *children = bot.pids()
    assert not [pid for pid in children if TOKEN.encode() in Path(f"/proc/{pid}/environ").read_bytes()]
    (writer,) = (pid for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes())
    await until(lambda: not remote.saved("SELECT 1 FROM outbox WHERE campaign = :campaign"), "an idle writer")
    with writing(bot):
        doomed = await remote.send("ann", remote.compose(JUMP))
        await remote.must("ann", "/log")  # sent after it, so the writer has it by now
        os.kill(writer, signal.SIGKILL)
        apology = await outcome(doomed)
    assert apology.private and "/log shows whether anything changed" in apology
    assert (await remote.ask("ann", JUMP)).public
    assert_whole(remote, 1)
    await until(lambda: "started again" in bot.output, "the warning")
    bot.output = ""
