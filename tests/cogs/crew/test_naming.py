"""Stations and skills that a GM names."""

import pytest

from data.models.campaign import MOST_SKILLS, MOST_STATIONS
from tests.harness import samples


@pytest.fixture
def table(table):
    samples.play(
        table,
        "gm> /gm station name:gunner",
        "gm> /gm skill name:Gunnery book:2d6",
        "ann> /ship add name:Kestrel",
        "ann> /crew add name:Iri station:Gunner",
        "ann> /crew skill name:Iri skill:gunnery level:2",
    )
    return table


def test_every_crew_command_knows_them(table):
    assert "gunner" in table.ann.suggest("/crew add name:Oz station:")
    assert table.ann.suggest("/crew assign name:Iri station:gu") == ["gunner"]
    assert table.ann.suggest("/crew skill name:Iri skill:gun") == ["Gunnery"]
    sheet = table.bob("/crew show name:Iri")
    assert "Gunner of Kestrel" in sheet
    assert "Gunnery 2" in sheet
    assert "Gunner: Iri" in table.bob("/ship show")
    assert "Did you mean gunner" in table.ann("/crew assign name:Iri station:gunnre")
    assert table.ann("/crew skill name:Iri skill:Gunnery level:60").refused


def test_a_check_rolls_the_skills_own_dice(table):
    table.ann("/crew add name:Ace")
    table.ann("/crew skill name:Ace skill:Gunnery level:4")
    assert "Ace's Gunnery" in table.ann('/check sheet:Gunnery dice:"3 3"')
    assert "Iri's Gunnery" in table.ann('/check sheet:Gunnery station:gunner dice:"3 3"')
    assert "never mix" in table.ann("/check sheet:Gunnery book:3d6")
    assert table.bob("/check sheet:Gunnery station:gunner").refused


def test_a_request_finds_the_player_by_their_station(table):
    assert "asks ann" in table.gm("/gm request station:gunner skill:Gunnery").seen_by("bob")
    assert table.bob.click("Roll").refused
    assert "Iri's Gunnery" in table.ann.click("Roll")
    table.gm("/gm request player:ann skill:Gunnery")
    assert "Iri's Gunnery" in table.ann.click("Roll")


@pytest.mark.parametrize(
    "line",
    [
        "/gm station name:PILOT",
        "/gm station name:Gunner",
        "/gm station name:pilot remove:true",
        "/gm station name:gun remove:true",
        "/gm skill name:12",
        '/gm skill name:"Pilot DM"',
        "/gm skill name:gunnery",
        "/gm skill name:piloting remove:true",
        "/gm skill name:Gunnery book:2d6 remove:true",
        "/gm skill name:Guile book:d20",
        "/gm request skill:12",
        "/gm request skill:12 player:ann station:gunner",
        "/gm request skill:12 player:ann ship:Kestrel",
        "/gm request skill:12 station:pilot",
        "/check sheet:Gunnery station:gunner character:Iri",
    ],
)
def test_refusals(table, line):
    assert table.gm(line).refused


def test_removal_clears_seats_and_sheets_and_can_be_undone(table):
    table.gm("/gm station name:gunner remove:true")
    table.gm("/gm skill name:gunnery remove:true")
    documents = table.export()["documents"]
    assert (documents["character"][0]["skills"], documents["ship"][0]["stations"]) == ({}, {})
    assert "Aboard Kestrel" in table.ann("/crew show name:Iri")
    table.gm("/gm undo")
    table.gm("/gm undo")
    assert "Iri's Gunnery" in table.ann("/check sheet:Gunnery station:gunner")


@pytest.mark.parametrize(("noun", "most"), [("station", MOST_STATIONS), ("skill", MOST_SKILLS)])
def test_limits(new_table, noun, most):
    table = new_table(read_log=False)
    for number in range(most):
        assert table.gm(f"/gm {noun} name:{'x' * 28}{number}").public
    assert "Make room" in table.gm(f"/gm {noun} name:more")
