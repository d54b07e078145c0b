import pytest


def test_the_starter_chart_is_there_unlogged(table):
    r = table.ann("/chart show system:Sol")
    assert all(text in r for text in ("Human", "Earth", "Sol-Tau"))
    r = table.ann("/course show course:Sol-Tau")
    assert all(text in r for text in ("Tau Ceti", "3.65 pc", "Malf 16"))
    assert table.log() == []


@pytest.mark.parametrize(
    "line",
    ["add name:Yon", "edit system:Sol radius:2", "remove system:Vega", "clear"],
)
def test_only_a_gm_changes_the_chart(table, line):
    assert table.ann(f"/chart {line}").refused
    assert len(table.gm(f"/chart {line}").logged) == 1


def test_coordinates_give_the_distance(table):
    assert table.gm("/chart add name:Yon x:3").refused
    assert table.gm("/chart add name:SOL").refused
    table.gm("/chart add name:Yon x:3 y:4")
    assert ", 5 pc" in table.gm("/course add name:Flat from:Sol to:Yon")
    table.gm("/chart edit system:Yon z:12")
    assert ", 13 pc" in table.gm("/course add name:Steep from:Sol to:Yon")


def test_ships_and_courses_follow_a_renamed_system(table):
    table.ann("/ship add name:Kestrel")
    assert table.gm("/chart edit system:Sol name:vega").refused
    table.gm("/chart edit system:Sol name:Hearth")
    assert "Hearth" in table.ann("/ship show")
    assert "Hearth" in table.ann('/jump course:Sol-Tau skill:14 dice:"3 3 4"').has(outcome="arrived")


def test_places_are_added_changed_and_removed(table):
    table.gm("/world set system:Tau name:Highport orbit:2")
    table.gm("/world set system:Tau name:HIGHPORT angle:90")
    assert "Highport (2 AU)" in table.ann("/chart show system:Tau")
    assert table.ann.suggest("/jump course:Sol-Tau to:port") == ["Highport"]
    table.gm("/chart remove system:Tau place:high")
    assert "Highport" not in table.ann("/chart show system:Tau")


def test_a_system_goes_with_its_courses_but_not_from_under_a_ship(table):
    table.ann("/ship add name:Kestrel")
    r = table.gm("/chart remove system:Sol")
    assert r.refused and "Kestrel" in r
    table.gm("/chart remove system:Tau")
    assert table.ann.suggest("/course show course:Sol-Ta") == []
    assert table.ann("/course show course:Tau-Indi").refused


def test_clearing_keeps_what_the_campaign_uses(table):
    table.ann("/ship add name:Kestrel at:Vega")
    table.gm("/course add name:Run from:Rigel to:Yon distance:1")
    table.gm("/chart clear")
    assert table.ann.suggest('/chart show system:""') == ["Rigel", "Vega", "Yon"]
    assert table.ann.suggest('/course show course:""') == ["Run"]


def test_an_emptied_chart_can_be_built_up_again(table):
    table.gm("/chart clear")
    r = table.ann("/ship add name:Kestrel")
    assert r.refused and "at:" in r
    assert table.ann("/jump course:Sol-Tau skill:14").refused
    table.gm("/course add name:Run from:Here to:There distance:1")
    table.ann("/ship add name:Kestrel at:Here")
    table.ann('/jump course:Run skill:14 dice:"3 3 4"').has(outcome="arrived")


def test_a_hidden_system_takes_its_courses_out_of_sight(table):
    table.gm("/chart edit system:Tau hidden:true")
    assert table.ann.suggest("/chart show system:Ceti") == table.ann.suggest("/jump course:Sol-Ta") == []
    assert "Tau" not in table.ann("/chart show system:Sol")
    assert "Tau" not in table.gm("/chart show system:Sol share:true").seen_by("ann")
    r = table.gm("/chart list search:ceti")
    assert r.private and "Tau Ceti" in r
