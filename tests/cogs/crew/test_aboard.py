"""Who is aboard, and whose skill is rolled."""

import pytest

from tests.harness import samples

JUMP = '/jump course:Sol-Tau dice:"3 3 4"'


@pytest.fixture
def table(table):
    table.ann("/ship add name:Kestrel")
    return table


def test_a_character_with_no_station_flies_and_the_card_says_so(table):
    assert "Aboard Kestrel" in table.ann("/crew add name:Iri astrogation:14")
    assert "Aboard: Iri" in table.bob("/ship show")
    assert "Iri stands in as astrogator" in table.ann("/jump course:Sol-Tau preview:true")
    assert "Iri stands in as astrogator" in table.ann(JUMP).has(target=15)


@pytest.mark.parametrize(
    ("steps", "actor", "typed", "target"),
    [
        ([], "ann", "", 13),  # their own, though another is better
        ([], "gm", "", 17),  # the most skilled
        ([], "ann", " skill:10", 11),
        (["bob> /crew assign name:Oz station:astrogator"], "ann", "", 15),
        (["gm> /crew add name:Cook station:astrogator"], "ann", "", 13),  # the holder lacks the skill
        (["ann> /crew assign name:Iri leave:true"], "ann", "", 17),
    ],
)
def test_the_order_of_hands(table, steps, actor, typed, target):
    samples.play(
        table,
        "ann> /crew add name:Iri astrogation:12",
        "bob> /crew add name:Oz astrogation:14",
        "gm> /crew add name:Ace astrogation:16 ship:Kestrel",
        "gm> /crew add name:Hermit astrogation:18",
        *steps,
    )
    getattr(table, actor)(JUMP + typed).has(target=target)


def test_assists_do_not_fall_back(table):
    table.ann("/crew add name:Iri astrogation:14 piloting:14 engineer:14")
    assert "No pilot or engineer to assist" in table.ann(JUMP).has(target=15).details


def test_strict_trust_holds_a_stand_in_to_their_sheet(table):
    table.ann("/crew add name:Iri astrogation:12")
    table.gm("/gm rule name:trust value:strict")
    table.gm("/ship stardrive ship:Kestrel reach:4")
    refused = table.ann("/jump course:Sol-Tau skill:18")
    assert refused.refused
    assert "override Iri's Astrogation" in refused


def test_who_stays_ashore(table):
    assert "Ashore" in table.gm("/crew add name:Broker")
    assert "Aboard Kestrel" in table.gm("/crew add name:Gift player:ann")
    table.ann("/ship lock")
    assert "Ashore" in table.bob("/crew add name:Oz")
    assert table.bob("/crew add name:Zed ship:Kestrel").refused
    assert table.bob("/crew assign name:Oz").refused
    table.bob("/ship add name:Raider")
    assert "Aboard Raider" in table.bob("/crew add name:Zed")


def test_a_hidden_ship_is_never_joined_unasked(table):
    table.gm("/gm hide ship:Kestrel")
    assert "Ashore" in table.gm("/crew add name:Iri player:ann")


def test_being_aboard_is_crewing_until_they_go_ashore(table):
    table.bob("/crew add name:Oz station:pilot")
    table.ann("/ship lock")
    assert "still aboard" in table.ann("/crew assign name:Oz station:pilot leave:true")
    assert table.bob("/wait hours:1").public
    assert "Oz leaves Kestrel" in table.ann.click("Go ashore")
    assert "is locked" in table.bob("/wait hours:1")
    assert "not aboard" in table.ann("/crew assign name:Oz leave:true")


def test_a_stranger_cannot_put_anyone_ashore(table):
    table.ann("/crew add name:Iri")
    assert table.bob("/crew assign name:Iri leave:true").refused


def test_whoever_loses_a_seat_stays_aboard_and_one_ship_at_a_time(table):
    table.ann("/crew add name:Iri station:pilot")
    table.ann("/crew add name:Vex station:pilot")
    assert "Aboard Kestrel" in table.ann("/crew show name:Iri")
    table.ann("/ship add name:Raider")
    table.ann("/crew assign name:Iri ship:Raider")
    assert "Iri" not in table.ann("/ship show ship:Kestrel")


def test_high_g_takes_everyone_aboard(table):
    table.ann("/crew add name:Iri")
    table.ann("/crew skill name:Iri skill:end-dm level:1")
    assert "Iri" in table.ann("/burn gloc g:4 crew:true")


def test_removal_and_forgetting_leave_nobody_listed(table):
    table.ann("/crew add name:Iri")
    table.bob("/crew add name:Oz")
    table.ann("/crew remove name:Iri")
    table.bob("/campaign forget")
    table.bob.click("Confirm")
    (ship,) = table.export()["documents"]["ship"]
    assert ship["aboard"] == {}


def test_two_that_wait_for_approval_both_come_aboard(table):
    table.gm("/gm rule name:trust value:strict")
    table.ann("/crew add name:Iri")
    table.bob("/crew add name:Oz")
    for _ in range(2):
        table.gm.click("Accept", on=table.gm("/gm queue"))
    assert "Aboard: Iri, Oz" in table.ann("/ship show")
