"""Hiding, direct changes, undo, and how the log tells of them."""

import pytest

from tests.cogs.gm.common import ARRIVAL, DIVERSION, JUMP, documents, exported, restore, ship, waiting
from tests.harness import samples


@pytest.mark.parametrize(
    ("kind", "name", "look"),
    [
        ("ship", "Kestrel", "/ship show ship:"),
        ("system", "Vega", "/chart show system:"),
        ("course", "Sol-Tau", "/course show course:"),
    ],
)
def test_a_hidden_thing_does_not_exist_for_players_until_it_is_shown(table, kind, name, look):
    assert table.gm(f"/gm hide {kind}:{name}").private
    assert table.bob(look + name).refused and name not in table.bob(f"{look}{name[:-1]}x")
    assert name not in table.bob.suggest(look + name[:3]) and "Now hidden" not in table.bob("/log")
    assert table.gm(look + name).private and name in table.gm.suggest(look + name[:3])
    assert name in table.gm(f"/gm hide {kind}:{name} hidden:false").seen_by("bob")
    assert not table.bob(look + name).refused


def test_a_hidden_name_is_free_but_cannot_then_be_shown_twice(table):
    table.gm("/gm hide ship:Kestrel")
    assert table.bob("/ship add name:Kestrel").public
    (hidden,) = (ship for ship in table.export()["documents"]["ship"] if ship["hidden"])
    r = table.gm(f"/gm hide ship:#{hidden['id']} hidden:false")
    assert r.refused and "Rename" in r


def test_a_lost_ship_cannot_plan_from_where_it_is_until_it_gets_a_fix(table):
    table.gm("/gm move to:Vega hidden:true")
    assert "Vega" not in table.ann("/ship show") and "Vega" in table.gm("/ship show")
    assert "does not know where it is" in table.ann(JUMP)
    table.gm("/gm hide position:Kestrel hidden:false")
    assert "Vega" in table.ann("/ship show")


def test_a_fix_in_a_hidden_system_warns_the_gm(table):
    table.gm("/gm hide system:Sol position:Kestrel")
    r = table.gm("/gm hide position:Kestrel hidden:false")
    assert "hidden system" in r and "hidden system" not in r.seen_by("ann")


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("/gm move to:Sol place:Mars distance:2", "from Mars"),
        ("/gm set add:adrift", "Adrift"),
        ('/gm set clock:"2250-03-14 18:30"', "14 Mar 2250, 18:30"),
        ("/gm set velocity:12", "12 km/s"),
        ("/gm set owner:bob", "Owner: bob"),
        ("/gm advance days:2 hours:3", "17 Jan 2027, 03:00"),
        ("/gm advance hours:3 ship:Kestrel", "15 Jan 2027, 03:00"),
    ],
)
def test_an_override_applies_is_logged_with_its_author_and_is_undone(table, line, shown):
    table.gm("/gm setup role:Referee")
    before = ship(table)
    table.referee(line)
    assert shown in table.ann("/ship show")
    assert "referee" in table.ann("/log ship:Kestrel")
    table.gm("/gm undo")
    assert ship(table) == before


def test_a_bad_override_is_refused(table):
    for line in ("set", "set add:cursed", "set clock:soon", "advance", "hide", "move to:Sol place:Oz"):
        assert table.gm(f"/gm {line}").refused, line


def test_a_move_frees_a_diverted_ship(table):
    table.ann(DIVERSION)
    table.gm("/gm move to:Sol")
    assert table.ann(ARRIVAL).public


@pytest.mark.parametrize("ruling", ["accept", "reroll", "edit", "wait", "import"])
def test_one_undo_takes_back_a_whole_mishap(desk, rig, ruling):
    before = documents(desk)
    desk.ann(DIVERSION)
    if ruling == "reroll":
        desk.gm.click("Reroll")
    if ruling == "import":
        restore(desk, exported(desk))
        desk.gm("/gm queue")
    if ruling == "edit":
        desk.gm.submit(desk.gm.click("Edit"), {"kind": "wrong system"})
    elif ruling == "wait":
        rig.advance(hours=12)
    else:
        desk.gm.click("Accept")
    assert waiting(desk) == [] and documents(desk) != before
    desk.gm("/gm undo")
    assert documents(desk) == before


def test_undo_retraces_a_whole_evening(desk):
    steps = [
        "gm> /gm rule name:scatter-unit value:5",
        "gm> /gm hide system:Vega",
        "gm> /gm request player:ann skill:12",
        "ann> click Roll",
        f"gm> {ARRIVAL} secret:true",
        "gm> /gm discard",
        "gm> /course edit course:Sol-Tau malf:9",
        f"ann> {DIVERSION}",
        "gm> click Reroll",
    ]
    states = []
    for step in steps:
        states.append(documents(desk))
        samples.play(desk, step)
    for state in reversed(states):
        desk.gm("/gm undo")
        assert documents(desk) == state


@pytest.mark.parametrize(
    "steps", [["ann> /ship add name:Merlin"], [f"ann> {ARRIVAL}", "gm> /gm hide ship:Kestrel"]]
)
def test_the_players_log_never_says_that_nothing_was_taken_back(table, steps):
    samples.play(table, steps[0], "gm> /gm undo", *steps[1:])
    assert not [line for line in table.bob("/log").text.splitlines() if line.strip().endswith("took back:")]


def test_the_log_pages_back_and_filters_by_ship_and_player(table):
    table.bob("/ship add name:Raider")
    for number in range(8):
        table.bob(f"/check skill:12 reason:Watch-{number}")
    table.ann(ARRIVAL)
    first = table.ann("/log")
    assert first.private and "arrives at Tau Ceti" in first and "dice:3 3 4" in first
    assert "Kestrel is registered" not in first and "Kestrel is registered" in table.ann.click("Older")
    for line in ("/log ship:Kestrel", "/log player:ann"):
        r = table.bob(line)
        assert "Tau Ceti" in r and "Raider" not in r and "Watch" not in r
    assert "Nothing" in table.bob("/log player:referee")


def test_the_download_is_the_readers_own_view_oldest_first(table):
    table.ann("/ship rename name:<b>*Kes*")
    table.gm(f"{ARRIVAL} secret:true")
    theirs, gms = (who("/log download:true").files["log.md"].decode() for who in (table.ann, table.gm))
    assert theirs.index("registered") < theirs.index("renamed") < theirs.index("secret roll")
    assert "Tau Ceti" in gms and "Tau" not in theirs
    assert "<b>" not in theirs and "\ufdd0" not in gms
    assert "Tau" not in table.gm("/log download:true share:true").seen_by("ann")
