import logging
import re

from bot.logs import SecretlessFormatter
from tests.harness.hosted import HOSTED
from tests.harness.process import TOKEN, until, writing
from tests.harness.remote import JUMP
from tests.harness.standin.rest import RATE_LIMITED, UNKNOWN_INTERACTION

pytestmark = HOSTED

SECRET = "Xanadu"


async def test_an_internal_error_is_logged_by_its_place_with_no_secret(bot, remote):
    state = bot.discord.state
    state.exchanges.clear()
    await remote.must("gm", f"/chart add name:{SECRET} hidden:true")
    state.setbacks[remote.server.id] = [RATE_LIMITED, UNKNOWN_INTERACTION]
    await remote.send("gm", remote.compose(f"/check skill:12 secret:true reason:{SECRET}"))
    await until(lambda: "did not take a reply" in bot.output, "the lost reply")
    with writing(bot) as conn:  # the error for a damaged document quotes the value at fault
        sql = "UPDATE ship SET doc = json_set(doc, '$.clock', ?) WHERE campaign = ?"
        conn.execute(sql, (SECRET, remote.campaign))

    apologies = [await remote.ask("ann", line) for line in (JUMP, "/ship show")]
    assert await remote.suggest("ann", "/jump course:Run ship:Te") == []
    await bot.stop()
    output, bot.output = bot.output, ""
    for apology in apologies:
        assert apology.private and SECRET not in apology
        assert re.search(r"reference \w+", apology.text)[0] in output
    assert "ValidationError" in output and "documents.py" in output
    output = re.sub(
        r"Webhook ID \d+", "", output
    )  # an id is no secret, but the stand-in's are also its tokens
    assert not [word for word in (SECRET, TOKEN, *state.exchanges) if word in output]


async def test_the_token_is_struck_from_any_line():
    record = logging.makeLogRecord({"msg": "Sent %s", "args": (f"Bot {TOKEN}",)})
    assert SecretlessFormatter(TOKEN).format(record).endswith("Sent Bot [token]")
