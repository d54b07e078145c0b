"""Many servers at once, through the real writer, each end as one that played alone."""

import asyncio

from tests.harness.hosted import HOSTED
from tests.harness.remote import JUMP, Remote

pytestmark = HOSTED

SERVERS = 12
EVENING = (
    ("ann", "/jump course:Runn skill:14"),  # she is enrolled, and then refused
    ("ann", JUMP),
    ("ann", "/flyin"),
    ("bob", '/jump course:Run skill:14 dice:"3 3 9"'),
    ("bob", "/ship add name:Gull at:There"),
    ("bob", "/hold add item:Ore amount:5 ship:Gull"),
    ("bob", "/hold give item:Ore amount:2 ship:Gull to:Tern"),
    ("gm", "/gm undo"),
    ("gm", "/gm hide ship:Gull"),
    ("ann", f"{JUMP} ship:Tern"),
    ("gm", "/gm advance days:2"),
)


async def evening(remote, late_by):
    """Some start late, so that unlike commands meet."""
    await remote.set_up()
    for _ in range(late_by):
        assert (await remote.ask("gm", "/wait")).refused
    said = [(await remote.ask(actor, line)).text for actor, line in EVENING]
    commands = remote.saved("SELECT json_extract(entry, '$.command') FROM log WHERE campaign = :campaign")
    return (
        said,
        commands,
        remote.saved(
            "SELECT json_extract(doc, '$.state.clock') FROM ship WHERE campaign = :campaign ORDER BY key"
        ),
    )


async def test_servers_that_play_at_once_end_as_one_that_played_alone(bot):
    remotes = [Remote(bot) for _ in range(1 + SERVERS)]
    for remote in remotes:
        await bot.discord.add_bot(remote.server)
    alone = await evening(remotes[0], 0)
    assert alone[1].count("jump") == 2 and "hold give" in alone[1]
    together = await asyncio.gather(*(evening(remote, at % 4) for at, remote in enumerate(remotes[1:])))
    assert together == [alone] * SERVERS
