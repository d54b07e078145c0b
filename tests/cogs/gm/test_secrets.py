"""What the table learned stays as it was, what it missed stays missed, and preparation waits to be told."""

import pytest

from bot.catalog import CATALOG
from tests.harness import samples

JUMP = '/jump course:Sol-Tau skill:14 dice:"3 3 4"'


@pytest.fixture
def table(new_table):
    return new_table(read_log=False)


@pytest.mark.parametrize(
    "hiding",
    ["/gm move to:Altair hidden:true", "/gm hide ship:Kestrel", '/gm hide system:"Tau Ceti" course:Sol-Tau'],
)
def test_hiding_rewrites_nothing_that_the_table_watched(table, hiding):
    samples.play(table, "ann> /ship add name:Kestrel", f"ann> {JUMP}")
    before = table.bob("/log").text.splitlines()
    samples.play(table, f"gm> {hiding}")
    after = table.bob("/log").text
    assert after.splitlines()[: len(before)] == before
    assert "Tau Ceti" in after and "Altair" not in after


def test_what_was_held_or_done_while_hidden_is_dropped_unseen_after_unhiding(table):
    samples.play(table, "gm> /ship add name:Shrike hidden:true", f"gm> {JUMP}")
    samples.play(table, f"gm> {JUMP} secret:true", "gm> /gm hide ship:Shrike hidden:false")
    assert not table.gm("/gm discard").seen_by("ann")
    assert "jump" not in table.ann("/recap") and "roll" not in table.ann("/log")


def test_time_that_passed_for_all_is_not_in_the_log_of_a_ship_that_was_hidden(table):
    samples.play(table, "ann> /ship add name:Kestrel", "gm> /ship add name:Shrike hidden:true")
    samples.play(table, "gm> /gm advance days:2", "gm> /gm hide ship:Shrike hidden:false")
    assert "Time passes" in table.ann("/log ship:Kestrel")
    assert "Time passes" not in table.ann("/log ship:Shrike")


def test_a_system_that_a_secret_plot_makes_is_known_once_it_is_unhidden(table):
    table.ann("/ship add name:Kestrel")
    plotted = table.gm('/course plot name:Bolt to:Hideout distance:5 skill:16 secret:true dice:"2 2 2 4"')
    assert "Hideout (hidden)" in plotted
    assert table.ann.suggest("/chart show system:Hid") == []
    table.gm("/gm hide system:Hideout hidden:false")
    assert table.ann.suggest("/chart show system:Hid") == ["Hideout"]


def test_tell_the_table_posts_the_players_card_and_logs_it_for_them(table):
    samples.play(table, "gm> /gm setup channel:gm-room", "ann> /ship add name:Kestrel")
    table.gm('/world set name:Mars note:"Dust storms" gm_note:"A spy"', where="gm-room")
    assert "Mars" not in table.ann("/log")
    told = table.gm.click("Tell the table").seen_by("ann")
    assert "Dust storms" in told and "spy" not in told
    assert "Mars" in table.ann("/log") and "Told the table" not in table.ann("/log")
    assert "Told the table" in table.gm("/log")


@pytest.mark.parametrize("since", ["/gm undo", "/gm hide ship:Shrike"])
def test_tell_the_table_refuses_what_is_no_longer_so(table, since):
    samples.play(table, "gm> /gm setup channel:gm-room", "ann> /ship add name:Kestrel")
    table.gm("/ship add name:Shrike", where="gm-room")
    table.gm(since, where="gm-room")
    assert table.gm.click("Tell the table").refused


def test_a_character_with_no_player_and_no_ship_is_the_gms_until_they_board(table):
    table.ann("/ship add name:Kestrel")
    assert table.gm("/crew add name:Vey astrogation:17").private
    assert "Vey" not in table.ann("/crew list")
    assert "Vey" in table.gm.click("Tell the table").seen_by("ann")
    table.gm("/crew assign name:Vey ship:Kestrel")
    assert "Vey" in table.ann("/crew list")


def test_a_player_whose_ship_is_hidden_can_be_asked_for_a_roll(table):
    samples.play(table, "ann> /ship add name:Kestrel", "ann> /crew add name:Vex piloting:14 station:pilot")
    table.gm("/gm hide ship:Kestrel")
    asked = table.gm("/gm request station:pilot ship:Kestrel skill:piloting").seen_by("bob")
    assert "Vex" not in asked and "Kestrel" not in asked
    rolled = table.ann.click("Roll")
    assert rolled.private and "14" in rolled


def test_a_player_whose_ship_is_hidden_still_has_their_character(rig, table):
    samples.play(table, *samples.STAGE, "gm> /gm hide ship:Kestrel")
    restore, tried = rig.checkpoint(table), set()
    for verb, specs in rig.commands.items():
        options = samples.usual(verb, specs) | ({"character": "Vex"} if "character" in specs else {})
        if "Vex" in options.values() and not CATALOG.commands[verb].gm:
            result = table.ann.command(verb, options)
            assert "no character" not in result.text.casefold(), result
            assert "Vex" not in result.seen_by("bob"), result
            tried.add(verb)
            restore()
    assert {"check", "crew show", "crew edit"} <= tried
