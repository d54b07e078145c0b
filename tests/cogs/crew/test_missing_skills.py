"""All that is missing is asked for at once."""

import pytest

from bot.catalog import CATALOG
from bot.engine.skills import skill_options
from bot.play.judging import Play
from tests.harness import samples

SKILLED = [
    verb
    for verb, command in CATALOG.commands.items()
    if command.slash and isinstance(CATALOG.handlers[verb], Play) and skill_options(command)
]


def required(form):
    blanks = (part["component"] for part in form["components"])
    return [blank["custom_id"] for blank in blanks if blank.get("required")]


def test_a_typed_command_is_refused_once_and_its_button_opens_the_form(table):
    table.ann("/ship add name:Kestrel")
    table.ann("/crew add name:Iri astrogation:14 station:astrogator")
    refused = table.ann("/transit to:Mars")
    assert refused.refused
    assert "This needs Navigation and Piloting" in refused
    asked = table.ann.click("Enter skills")
    assert required(asked.form) == ["skill", "pilot"]
    flown = table.ann.submit(asked, {"Navigation": "14", "Piloting": "13"})
    assert flown.public
    assert flown.logged[0]["command"] == "transit"


def test_a_preview_stays_a_preview(table):
    table.ann("/ship add name:Kestrel")
    table.ann("/jump course:Sol-Tau preview:true")
    odds = table.ann.submit(table.ann.click("Enter skills"), {"Astrogation": "14"})
    assert (odds.logged, odds.buttons) == ([], ["Roll it"])


def test_the_button_goes_stale_when_the_ship_moves_on(table):
    table.ann("/ship add name:Kestrel")
    refused = table.ann("/jump course:Sol-Tau")
    table.ann('/jump course:Sol-Tau skill:14 dice:"3 3 4"')
    assert "stale" in table.ann.click("Enter skills", on=refused)


def test_both_pilots_of_an_attack_are_asked_for(table):
    table.ann("/ship add name:Kestrel")
    table.ann("/ship add name:Raider")
    table.ann("/burn attack ship:Kestrel target:Raider evade:true")
    assert required(table.ann.click("Enter skills").form) == ["skill", "defender"]


def test_the_advice_suits_the_craft(table):
    assert "/crew" not in table.ann("/jump course:Sol-Tau")  # no sheet counts on a stock ship
    table.ann("/vehicle add name:Mule sample:rover")
    refused = table.ann("/vehicle drive sharp:true")
    assert "give pilot-dice to your character" in refused
    assert not [word for word in ("seat", "station", "aboard") if word in refused]


@pytest.mark.parametrize("verb", SKILLED)
def test_one_form_is_always_enough(table, rig, verb):
    samples.play(table, *samples.STAGE, "ann> /crew remove name:Vex", *samples.FIRST.get(verb, ()))
    skills, specs = skill_options(CATALOG.commands[verb]), rig.commands[verb]
    options = {name: value for name, value in samples.usual(verb, specs).items() if name not in skills}
    first = table.gm.command(verb, options)
    assert ("This needs" in first) == ("Enter skills" in first.buttons)
    if "This needs" in first:
        needed = required(table.gm.click("Enter skills").form)
        levels = {name: min(12, specs[name]["max_value"] // 3) for name in needed}
        assert "This needs" not in table.gm.command(verb, options | levels)
