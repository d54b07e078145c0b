"""What waits for the GM keeps all that it needs, and is never told as if it had happened."""

import pytest

from bot.catalog import CATALOG
from tests.harness import samples

STAGE = (
    "ann> /ship add name:Kestrel",
    "gm> /school define name:Guild",
    "ann> /crew add name:Iri astrogation:22 navigation:14 piloting:14 station:astrogator school:Guild",
    "gm> /course add name:Mine from:Sol to:Yon distance:5 owner:Iri untested:true",
    "gm> /world set name:Ostrava velocity:21 gravity:1.3 diameter:15000",
    "ann> /vehicle add name:Dart sample:rover",
    "ann> /flightplan new name:Marsfall",
    "ann> /flightplan add plan:Marsfall kind:transfer body:Earth",
)
JUMP = 'gm> /jump ship:Kestrel course:Mine dice:"3 3 4" secret:true'
STARTER_JUMP = JUMP.replace("Mine", "Sol-Tau")
TRANSIT = "gm> /transit ship:Kestrel to:Mars secret:true"
STRICT = "gm> /gm rule name:trust value:strict"
PLAN = "gm> /flightplan fly ship:Kestrel plan:Marsfall skill:90 secret:true"
# Each removal, after the steps that leave something waiting which needs what it removes.
REMOVALS = [
    ("/course remove course:Mine", [JUMP]),
    ("/course remove course:Mine", [STRICT, "ann> /course sell course:Mine character:Fence price:5"]),
    ("/course remove course:Mine", ["gm> /gm setup channel:gm-room", 'ann> /jump course:Mine dice:"6 6 6"']),
    (
        "/course remove course:Mine",
        ["gm> /gm event name:Stop text:Halt days:0.001 stop:true", 'ann> /jump course:Mine dice:"3 3 4"'],
    ),
    (
        "/course certify course:Copy",
        [
            'gm> /course improve course:Sol-Tau aspect:malf dice:"1 1 2"',
            'gm> /course edit course:"{copy}" name:Copy',
            JUMP.replace("Mine", "Copy"),
        ],
    ),
    ("/crew remove name:Iri", [JUMP]),
    ("/crew remove name:Iri", [STRICT, "ann> /crew edit name:Iri piloting:15"]),
    ("/school remove name:Guild", [STRICT, "bob> /crew add name:Oz school:Guild"]),
    ("/chart remove system:Yon", [JUMP]),
    ("/chart remove system:Sol place:Mars", [TRANSIT]),
    ("/chart clear", [STARTER_JUMP]),
    ("/gm start chart:blank", [STARTER_JUMP]),
    (
        "/world remove name:Ostrava",
        ["gm> /maneuver ship:Kestrel kind:incline body:Ostrava skill:90 secret:true"],
    ),
    ("/flightplan delete plan:Marsfall", [PLAN]),
    ("/vehicle remove vehicle:Dart", ["gm> /vehicle drive vehicle:Dart sharp:true pilot:3 secret:true"]),
    (
        "/class remove name:Cutter",
        ["gm> /class save name:Cutter", STRICT, "bob> /ship add name:Tern class:Cutter"],
    ),
]


@pytest.fixture
def table(new_table):
    return new_table()


def settle(table):
    waiting = table.gm("/gm queue")
    return table.gm.click(waiting.buttons[0], on=waiting)


def test_every_command_that_removes_is_covered():
    named = {
        verb for verb in CATALOG.commands if verb.split()[-1] in ("remove", "delete", "clear", "certify")
    }
    covered = {" ".join(line[1:].split()[:2]) for line, _ in REMOVALS}
    assert named - covered <= {
        "hold remove",
        "flightplan remove",
    }  # these take a part out, and leave the whole


@pytest.mark.parametrize(("removal", "steps"), REMOVALS)
def test_nothing_that_waits_loses_what_it_needs(new_table, removal, steps):
    table = new_table(read_log=False)
    samples.play(table, *STAGE, "gm> /crew add name:Fence ship:Kestrel")
    for step in steps:
        if "{copy}" in step:
            offered = table.gm.choices("course edit", {"course": "Sol-Tau"}, "course")
            step = step.format(copy=next(each["value"] for each in offered if "#" in each["value"]))
        samples.play(table, step)
    refusal = table.gm(removal)
    assert refusal.refused and "/gm queue" in refusal
    assert not settle(table).refused
    assert "Nothing is waiting" in table.gm("/gm queue")


@pytest.mark.parametrize(
    ("removal", "roll", "kind", "told"),
    [
        ("/course remove course:Mine", JUMP, "course", "Yon"),
        ("/crew remove name:Iri", JUMP, "character", "Yon"),
        ("/flightplan delete plan:Marsfall", PLAN, "plan", "Kestrel"),
    ],
)
def test_a_player_s_removal_tells_nothing_of_a_secret_roll_and_spoils_none(
    new_table, removal, roll, kind, told
):
    quiet, table = new_table(), new_table()
    samples.play(quiet, *STAGE)
    samples.play(table, *STAGE, roll)
    removed = table.ann(removal)
    assert not removed.refused and removed.text == quiet.ann(removal).text
    assert told in settle(table).seen_by("ann")
    assert table.export()["documents"].get(kind) == quiet.export()["documents"].get(kind)


@pytest.mark.parametrize("roll", [JUMP, PLAN])
def test_a_roll_outlives_a_player_who_is_forgotten(table, roll):
    samples.play(table, *STAGE, roll, "ann> /campaign forget", "ann> click Confirm")
    assert "Kestrel" in settle(table).seen_by("bob")


@pytest.mark.parametrize(
    ("steps", "done", "verdict"),
    [
        (
            [STRICT, "gm> /gm move ship:Kestrel to:Sol distance:1", "ann> /ship refuel"],
            "is refuelled",
            "Reject",
        ),
        ([STRICT, "ann> /crew edit name:Iri piloting:15"], "Iri is changed", "Reject"),
        ([JUMP], "Yon", "Discard"),
    ],
)
def test_what_waits_or_is_turned_down_is_not_told_as_done(table, steps, done, verdict):
    samples.play(table, *STAGE, "gm> /gm set ship:Kestrel fuel:10", "gm> /gm briefing", *steps)
    for line in ("/gm briefing", "/gm queue"):
        told = [line for line in table.gm(line).text.splitlines() if done in line]
        assert told and (", if accepted: " in told[0] or ", if revealed: " in told[0]), line
    dropped = table.gm.click(verdict)
    assert "Nothing was changed" in dropped and done not in dropped
    assert done not in dropped.logged[0]["story"]


@pytest.mark.parametrize(
    ("edit", "flown"),
    [
        ("add kind:incline", [True, False]),
        ("add kind:incline at:1", [False, False]),
        ("remove", []),
        ("file", [True]),
        ("reset", [True]),
        ("lock", [True]),
        ('fly ship:Tern skill:90 dice:"1 1"', [True]),
    ],
)
def test_a_player_s_use_of_a_plan_tells_nothing_of_a_secret_roll_and_spoils_none(new_table, edit, flown):
    quiet, table = new_table(), new_table()
    unplanned = "gm> /maneuver ship:Kestrel kind:incline skill:90 secret:true"
    samples.play(quiet, *STAGE, "ann> /ship add name:Tern", unplanned)
    samples.play(table, *STAGE, "ann> /ship add name:Tern", f'{PLAN} dice:"1 1"')
    line = f"/flightplan {edit} plan:Marsfall"
    edited = table.ann(line)
    assert not edited.refused and edited.text == quiet.ann(line).text
    assert "Kestrel" in settle(table).seen_by("ann")
    (plan,) = table.export()["documents"]["plan"]
    assert [bool(leg.get("flown")) for leg in plan.get("legs", [])] == flown


@pytest.mark.parametrize(
    ("steps", "told"),
    [
        (["gm> /gm request player:ann skill:12"], "withdrew a call for a roll"),
        (["gm> /course sell course:Mine with:bob price:5"], "withdrew an offer"),
        (["ann> /burn attack ship:Kestrel target:Tern skill:2"], "called off an action"),
    ],
)
def test_the_table_is_told_what_was_withdrawn(table, steps, told):
    samples.play(table, *STAGE, "bob> /ship add name:Tern", *steps)
    assert told in table.gm.click("Discard", on=table.gm("/gm queue")).seen_by("bob")
