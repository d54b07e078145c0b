import pytest

from tests.faults.whole import assert_whole
from tests.harness.hosted import HOSTED
from tests.harness.process import until
from tests.harness.remote import JUMP, outcome
from tests.harness.standin.rest import HUNG_UP, RATE_LIMITED, UNKNOWN_INTERACTION

pytestmark = HOSTED

BAD_GATEWAY = 502, 0, "Bad Gateway"


@pytest.mark.parametrize(
    "setbacks",
    [
        [RATE_LIMITED] * 2,
        [BAD_GATEWAY],
        [UNKNOWN_INTERACTION],
        [RATE_LIMITED, UNKNOWN_INTERACTION],
        [HUNG_UP],
    ],
    ids=["429", "502", "unknown interaction", "429 until too late", "no answer"],
)
async def test_a_roll_stands_and_the_table_hears_once_whatever_discord_answers(bot, remote, setbacks):
    state = bot.discord.state
    state.take_recent()
    state.setbacks[remote.server.id] = list(setbacks)
    await remote.send("ann", remote.compose(JUMP))
    (card,) = await until(state.take_recent, "the jump's card")
    assert not state.setbacks[remote.server.id]
    assert card.readers is None and card.where == "table" and "There" in card.text
    log = await remote.must("ann", "/log")
    assert "arrives at There" in log and all(message.readers for message in state.take_recent())
    assert_whole(remote, 1)


async def test_a_jump_retyped_after_discord_lost_its_reply_shows_the_first_and_asks(bot, remote):
    bot.discord.state.setbacks[remote.server.id] = [UNKNOWN_INTERACTION]
    await remote.send("ann", remote.compose(JUMP))
    failed = "SELECT n FROM outbox WHERE user NOTNULL AND campaign = :campaign AND run = 0"
    await until(lambda: remote.saved(failed), "the reply to fail")
    asked = await remote.ask("ann", JUMP)
    assert asked.private and "never have arrived" in asked and "arrives at There" in asked
    assert_whole(remote, 1)


async def test_a_dropped_gateway_resumes_and_misses_nothing(bot, remote):
    session = bot.discord.gateway.sessions[0]
    resumptions = session.resumptions
    before = [await remote.send("ann", remote.compose(JUMP)) for _ in range(3)]
    session.drop()
    meanwhile = [await remote.send("ann", remote.compose(JUMP)) for _ in range(3)]
    assert all([(await outcome(exchange)).public for exchange in before + meanwhile])
    assert bot.discord.gateway.sessions[0] is session and session.resumptions == resumptions + 1
    assert (await remote.ask("ann", JUMP)).public
    assert_whole(remote, 7)
