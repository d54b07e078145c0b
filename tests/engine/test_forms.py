"""Forms and menus are within Discord's limits, whatever they are given."""

import pytest

from bot.engine.cards import Card, Form, FormField, Menu
from bot.gateway import embeds
from bot.play.games import TITLES
from tests.harness.standin.limits import form_breaches, message_breaches

CHOICES = [("First", "same"), ("Second", "same"), *(("x" * 101, str(number)) for number in range(30))]


def test_a_form_with_too_many_long_or_repeated_choices():
    form = embeds.modal(Form("Title", [FormField("a", "A", hint="x" * 151, choices=CHOICES)]), "id").to_dict()
    assert list(form_breaches(form)) == []
    assert form["components"][0]["component"]["options"][0]["label"] == "First"


def test_a_menu_with_the_same():
    sent = embeds.message(Card("Title", menus=[Menu("Pick", "roll", {}, CHOICES)]), lambda item: "id", None)
    assert list(message_breaches({"components": sent["view"].to_components()}, {})) == []


@pytest.mark.parametrize("game", TITLES)
def test_the_form_for_joining_is_not_clipped_and_a_station_can_be_taken_back(table, game):
    table.gm("/gm start", game=game)
    rows = table.ann.click("Join").form["components"]
    assert [row["label"] for row in rows if row["label"].endswith("…")] == []
    assert rows[1]["component"]["min_values"] == 0
