"""A skill carries from book to book, and a novice may roll untrained."""

import pytest
from icepool import d

from bot.catalog import CATALOG
from rules.astrogation import checks
from rules.burns import checks as burns
from rules.flight_plans import percentile
from rules.flight_plans.ship import PILOT
from rules.space.conversion import Scale, converted
from rules.space.crew import PILOTING
from tests.harness import samples

SCALES = [
    Scale([PILOTING], checks.average_chance),
    Scale([burns.PILOT], burns.average_chance),
    Scale([PILOT], percentile.average_chance),
]
JUMP = '/burn jump parsecs:1 dice:"4 3"'


@pytest.fixture
def aboard(table):
    table.ann("/ship add name:Kestrel")
    return table


def test_the_average_checks_match_icepool():
    assert checks.average_chance(12) == (3 @ d(6) <= 12).probability(True)
    assert burns.average_chance(-1) == (2 @ d(6) - 1 >= 8).probability(True)
    assert percentile.average_chance(40) == (d(100) - 1 <= 40).probability(True)


@pytest.mark.parametrize(
    ("sheet", "skill", "level"),
    [
        ({"piloting": 12}, PILOT, 73),
        ({"piloting": 12}, burns.PILOT, 2),
        ({"piloting": 12, "space-pilot": 91}, burns.PILOT, 4),
        ({"pilot-dm": 15}, PILOTING, 16),
        ({"pilot-dm": -10}, PILOTING, 4),
        ({"space-pilot": 49}, PILOTING, 10),
    ],
)
def test_the_nearest_chance_and_never_an_extreme(sheet, skill, level):
    assert converted(sheet, skill, SCALES).level == level


@pytest.mark.parametrize("source", [s for book in CATALOG.books for s in book.skills], ids=lambda s: s.key)
def test_a_skill_carries_to_its_subject_and_no_other(table, source):
    samples.play(table, "ann> /crew add name:Iri", f"ann> /crew skill name:Iri skill:{source.key} level:3")
    for skill in (skill for book in CATALOG.books for skill in book.skills if skill != source):
        result = table.ann(f"/check sheet:{skill.key} modifier:1 preview:true")
        alike = bool(source.subject) and skill.subject == source.subject
        assert (f"Iri's {source.label} 3 as {skill.label}".removesuffix(" %") in result) == alike, result


def test_the_card_and_the_preview_say_so(aboard):
    aboard.ann("/crew add name:Iri navigation:12 station:navigator")
    assert "Iri's Navigation is converted" in aboard.ann("/maneuver kind:incline preview:true")
    result = aboard.ann('/maneuver kind:incline dice:"10 1"')
    assert result.facts["target"] + result.facts["threshold"] == 73
    assert "Iri's Navigation is converted" in result and "…" not in result


def test_real_beats_converted_which_beats_untrained(aboard):
    aboard.ann("/crew add name:Novice station:astrogator")
    assert "Novice rolls untrained" in aboard.ann(JUMP).has(jumped=False)
    aboard.ann("/crew add name:Iri astrogation:16")
    preview = aboard.ann("/burn jump parsecs:1 preview:true")
    assert "Iri stands in" in preview and "converted" in preview and "untrained" not in preview
    aboard.ann("/crew assign name:Iri station:astrogator")
    aboard.ann("/crew skill name:Novice skill:astrogation-dm level:0")
    preview = aboard.ann("/burn jump parsecs:1 preview:true")
    assert "Novice stands in" in preview and "converted" not in preview


def test_only_the_station_rolls_untrained_and_only_in_2d6(aboard):
    aboard.ann("/crew add name:Novice")
    assert aboard.ann(JUMP).refused
    aboard.ann("/crew assign name:Novice station:astrogator")
    assert aboard.ann("/jump course:Sol-Tau").refused
    aboard.ann('/check sheet:astrogation-dm station:astrogator dice:"5 5"').has(effect=-1)


def test_the_house_rule_stops_it_and_a_book_switched_off_does_not(aboard):
    samples.play(aboard, "ann> /crew add name:Iri piloting:12", "gm> /gm book name:3d6 on:false")
    aboard.ann('/check sheet:pilot-dm dice:"3 3"').has(effect=0)
    aboard.gm("/gm rule name:convert-skills value:false")
    assert aboard.ann("/check sheet:pilot-dm").refused
