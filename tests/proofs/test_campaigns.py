"""Nothing crosses between two campaigns of one server, whatever is typed or pressed."""

import pytest

from tests.cogs.campaigns.common import NEW, allowed, play_in
from tests.harness import samples
from tests.harness.standin.world import USERS

# All that the other campaign has is named so, and its only player is the referee.
MARK = "Zq"
OTHER = (
    "gm> /gm setup role:Referee channel:gm-room",
    "gm> /course add name:ZqRun from:Sol to:ZqStar distance:400",
    "gm> /world set system:ZqStar name:ZqPort orbit:1",
    "referee> /ship add name:ZqShip owner:referee",
    "gm> /crew add name:ZqPilot astrogation:14 player:referee",
    "gm> /vehicle add name:ZqCar sample:skimmer",
    "gm> /flightplan new name:ZqPlan",
    "gm> /school define name:ZqSchool",
    "gm> /gm event name:ZqEvent days:900",
    "gm> /check skill:14 secret:true reason:ZqSecret",
    "gm> /gm request player:referee skill:12",
    "gm> /bridge",
)
SIDES = {"from the first": ("table", "lounge"), "from a later one": ("lounge", "table")}


@pytest.fixture(params=SIDES)
def sides(request, new_table):
    """The table, the channel of the campaign that acts, and that of the other."""
    table, (here, there) = new_table(read_log=False), SIDES[request.param]
    allowed(table.gm(NEW, where="lounge"))
    play_in(table, there, *OTHER)
    play_in(table, here, *samples.STAGE)
    return table, here, there


def test_no_command_or_suggestion_shows_changes_or_pings_the_other(sides, rig):
    table, here, there = sides
    before, rewind = table.export(there), rig.checkpoint(table)
    theirs = (MARK, USERS["referee"], table.server.role("Referee")["id"])
    for command, specs in rig.commands.items():
        rewind()
        play_in(table, here, *samples.FIRST.get(command, ()))
        options = samples.usual(command, specs)
        for name in (name for name, spec in specs.items() if spec.get("autocomplete")):
            assert MARK not in str(table.gm.choices(command, options | {name: "z"}, name, here)), (
                command,
                name,
            )
        results = [table.gm.command(command, options, here)]
        results += [table.gm.click(label) for label in results[0].buttons if label.startswith("Confirm")]
        for message in (message for result in results for message in result.messages):
            assert message.where == here and not any(word in message.text for word in theirs), command
        assert table.export(there) == before, command


def test_undo_never_reaches_the_other(sides):
    table, here, there = sides
    play_in(table, there, "gm> /ship add name:ZqLatest")
    before = table.export(there)
    for _ in samples.STAGE:
        assert MARK not in allowed(table.gm("/gm undo", where=here))
    assert table.gm("/gm undo", where=here).refused and table.export(there) == before


def test_every_button_and_menu_is_refused_in_the_others_channel(sides):
    table, here, there = sides
    for where in (here, there):
        play_in(table, where, "gm> /campaign erase", "gm> /gm queue")
        table.gm("/check skill:12 preview:true", reason="é" * 90, where=where)  # its button is stashed
    before, pressed = (table.export(here), table.export(there)), 0
    for message in table.messages:
        moved = message.snapshot()
        moved.where = there if message.where == here else here
        for control in (*message.buttons, *message.menus):
            values = [control["options"][0]["value"]] if "options" in control else None
            result = table.gm.press(moved, control["custom_id"], values)
            assert result.refused and "another campaign" in result, control
            pressed += 1
    assert pressed > 10 and (table.export(here), table.export(there)) == before
