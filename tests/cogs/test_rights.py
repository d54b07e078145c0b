"""Who may fly a ship, and who may take an action back."""

import pytest

JUMP = '/jump course:Sol-Tau skill:14 dice:"3 3 4"'


@pytest.fixture
def table(table):
    table.ann("/ship add name:Kestrel")
    return table


def test_a_new_ships_card_says_who_may_fly_it_and_offers_the_lock(table):
    added = table.ann("/ship add name:Merlin")
    assert "Anyone may fly it" in added
    assert table.bob.click("Lock", on=added).refused
    table.ann.click("Lock", on=added).has(locked=True)
    assert "is locked" in table.bob(f"{JUMP} ship:Merlin")


@pytest.mark.parametrize(("who", "noted"), [("ann", False), ("gm", False), ("bob", True)])
def test_a_card_says_when_a_stranger_flies(table, who, noted):
    assert ("who is not of its crew" in getattr(table, who)(JUMP)) == noted


def test_under_the_house_rule_a_ship_with_a_crew_obeys_only_them(table):
    table.gm("/gm rule name:ships value:crew")
    assert not table.bob("/wait hours:1").refused
    table.bob("/crew add name:Oz station:pilot")
    assert "has a crew" in table.referee("/wait hours:1")
    assert [getattr(table, who)("/wait hours:1").refused for who in ("ann", "bob", "gm")] == [False] * 3


def test_a_player_takes_back_their_own_diceless_action(table):
    burnt = table.ann("/burn thrust burns:2")
    assert table.bob.click("Undo", on=burnt).refused
    undone = table.ann.click("Undo", on=burnt).has(undid="burn thrust")
    assert "ann took something back" in undone.seen_by("bob")
    assert "km/s" not in table.ann("/ship list").text + table.ann("/wait hours:1").text
    table.ann("/undo").has(undid="wait")


@pytest.mark.parametrize(
    "line", [JUMP, "/jump course:Sol-Tau skill:14", "/land entry result:s;s", "/roll text:d6"]
)
def test_what_was_rolled_stands(table, line):
    assert "Undo" not in table.ann(line).all_buttons
    assert "rolled dice" in table.ann("/undo")


def test_only_the_last_action_can_go_and_only_if_nothing_rests_on_it(table):
    first = table.ann("/wait hours:1")
    table.ann("/wait hours:2")
    assert "own last action" in table.ann.click("Undo", on=first)
    table.gm(f"{JUMP} secret:true")
    refused = table.ann("/undo")
    assert "depends on that" in refused and "jump" not in refused


def test_strict_trust_gives_players_no_undo(table):
    earlier = table.ann("/wait hours:1")
    table.gm("/gm rule name:trust value:strict")
    assert table.ann.click("Undo", on=earlier).refused
    assert "Undo" not in table.ann("/wait hours:1").all_buttons


def test_taking_back_something_private_tells_the_table_nothing(table):
    table.gm("/gm rule name:cards value:full")
    table.ann("/course plot name:Secret to:Vega skill:25")
    table.ann("/course remove course:Secret")
    undone = table.ann("/undo")
    assert undone.private and "Secret" in table.ann("/course list blackbox:true")
