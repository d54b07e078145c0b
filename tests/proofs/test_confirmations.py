"""Every command that asks first does what its question said and no more, or asks again."""

import json

import pytest

from bot.catalog import CATALOG
from bot.engine.shared_options import Confirmed
from tests.cogs.gm.common import exported, restore

VERBS = sorted(verb for verb, command in CATALOG.commands.items() if issubclass(command, Confirmed))
LOGGED, UNLOGGED = "/crew add name:Newcomer", "/roll text:3d6 save:Laser"
# For each: the options to give, and what the same person may do afterwards that it would also destroy.
CASES = {
    "campaign erase": ({}, [LOGGED, UNLOGGED]),
    "campaign forget": ({}, [LOGGED, UNLOGGED, "/ship add name:Tern"]),
    "campaign import": ({"file": exported}, [LOGGED, UNLOGGED]),
    "campaign trim": ({"keep": 100}, [LOGGED]),
}


@pytest.fixture
def table(table):
    table.ann("/ship add name:Kestrel")
    whole = table.export()
    whole["log"] = [whole["log"][0] | {"n": n} for n in range(1, 102)]
    restore(table, json.dumps(whole).encode())
    return table


def actor(table, verb):
    return table.gm if CATALOG.commands[verb].gm else table.ann


def ask(table, verb):
    options, _ = CASES[verb]
    given = {name: ("a.json", value(table)) if callable(value) else value for name, value in options.items()}
    return actor(table, verb).command(verb, given)


def asks(result):
    return any(label.startswith("Confirm") for label in result.buttons)


def test_every_such_command_has_a_case():
    assert sorted(CASES) == VERBS


@pytest.mark.parametrize("verb", CASES)
def test_a_prompt_confirmation_goes_ahead(table, verb):
    asked, before = ask(table, verb), table.export()
    assert not asks(actor(table, verb).click("Confirm", on=asked)) and table.export() != before


@pytest.mark.parametrize(("verb", "line"), [(verb, line) for verb in CASES for line in CASES[verb][1]])
def test_an_outdated_confirmation_changes_nothing_and_asks_again(table, verb, line):
    old, person = ask(table, verb), actor(table, verb)
    assert not person(line).refused
    before = table.export()
    again = person.click("Confirm", on=old)
    assert again.private and asks(again) and "have changed" in again and table.export() == before
    assert not asks(person.click("Confirm", on=again)) and table.export() != before


def test_a_trim_drops_as_many_as_it_last_said(table):
    assert "oldest 2 log" in table.gm("/campaign trim keep:100")
    for _ in range(3):
        table.ann("/roll text:d6")
    assert "oldest 5 log" in table.gm.click("Confirm")
    assert table.gm.click("Confirm").has(dropped=5) and table.log()[0]["n"] == 6


def test_other_peoples_play_does_not_hold_up_forgetting(table):
    asked = table.ann("/campaign forget")
    table.bob(LOGGED)
    assert "Your data is erased" in table.ann.click("Confirm", on=asked)


def test_an_import_first_gives_an_export_of_all_that_it_replaces(table):
    ask(table, "campaign import")
    table.ann("/ship add name:Latecomer")
    asked, replaced = table.gm.click("Confirm"), table.export()
    (copy,) = asked.files.values()
    assert asked.private and json.loads(copy) == replaced
    table.gm.click("Confirm")
    assert "Latecomer" not in table.ann("/ship list")
    restore(table, copy)
    assert "Latecomer" in table.ann("/ship list")
