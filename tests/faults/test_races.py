import asyncio

from tests.faults.whole import assert_whole
from tests.harness.hosted import HOSTED
from tests.harness.process import writing
from tests.harness.remote import JUMP, outcome

pytestmark = HOSTED

PREVIEW = "/jump course:Run skill:14 preview:true"


async def pressed_together(remote, *presses):
    """The lock makes sure that every press has arrived before any is acted on."""
    with writing(remote.bot):
        exchanges = [await remote.press(actor, "Roll it", preview) for actor, preview in presses]
        await remote.must("ann", "/log")
    return [await outcome(exchange) for exchange in exchanges]


async def test_one_players_jumps_on_one_ship_take_turns(remote):
    results = await asyncio.gather(*(remote.ask("ann", JUMP) for _ in range(31)))
    assert all(result.public for result in results)
    assert_whole(remote, 31)


async def test_of_two_players_who_type_one_jump_at_once_the_second_is_asked(remote):
    results = await asyncio.gather(*(remote.ask(actor, JUMP) for actor in ("ann", "bob")))
    (asked,) = (result for result in results if result.private)
    assert "arrives at There" in asked and "Do it again" in asked.buttons
    assert_whole(remote, 1)


async def test_a_double_click_rolls_once(remote):
    preview = await remote.must("ann", "/check skill:12 preview:true")
    results = await pressed_together(remote, ("ann", preview), ("ann", preview))
    assert sorted(result.refused for result in results) == [False, True]
    commands = remote.saved("SELECT json_extract(entry, '$.command') FROM log WHERE campaign = :campaign")
    assert commands.count("check") == 1


async def test_of_two_players_buttons_for_one_jump_only_one_flies(remote):
    presses = [(actor, await remote.must(actor, PREVIEW)) for actor in ("ann", "bob")]
    results = await pressed_together(remote, *presses)
    assert sorted(result.refused for result in results) == [False, True]
    assert remote.saved_jumps() == 1


async def test_a_call_resolves_once_however_its_buttons_are_pressed(remote):
    await remote.must("gm", "/gm rule name:stations value:each")
    await remote.must("ann", "/crew add name:Iri astrogation:14 station:astrogator")
    await remote.must("bob", "/crew add name:Oz piloting:14 station:pilot")
    await remote.must("gm", "/jump course:Run")
    panel = await remote.must("ann", "/ship show")
    with writing(remote.bot):
        presses = [("ann", "Iri"), ("bob", "Oz")] * 2
        exchanges = [await remote.press(actor, name, panel) for actor, name in presses]
        await remote.must("ann", "/log")
    results = [await outcome(exchange) for exchange in exchanges]
    assert sorted(result.refused for result in results) == [False, False, True, True]
    rolled = "SELECT n FROM log WHERE campaign = :campaign AND json_extract(entry, '$.facts.roll')"
    assert len(remote.saved(rolled)) == 1
