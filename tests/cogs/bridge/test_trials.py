"""The short cuts that spare a panel trying every option change nothing that it offers."""

from dataclasses import replace

import pytest

from bot.cogs.bridge import trials
from bot.play.judging import Judge
from data.models.ship import Ship
from data.store.view import View
from rules import Wait
from tests.cogs.bridge.common import STATES, entries
from tests.harness import samples


def offered(table):
    (panel,) = table.ann("/bridge ship:Kestrel").messages
    return entries(panel, "actions")


def offered_the_long_way(table, monkeypatch):
    hint, trial = trials.hint_for, trials.Trial.__init__
    monkeypatch.setattr(trials.Trial, "_ruled_out", lambda _: False)
    monkeypatch.setattr(trials.Trial, "__init__", lambda *arguments, figures_first: trial(*arguments))
    monkeypatch.setattr(trials, "hint_for", lambda *option: replace(hint(*option), likely=None))
    return offered(table)


@pytest.mark.parametrize("state", STATES)
def test_the_same_is_offered_without_them(table, monkeypatch, state):
    samples.play(table, *STATES[state])
    assert offered(table) == offered_the_long_way(table, monkeypatch)


def test_a_wrong_short_cut_is_caught(table, monkeypatch):
    monkeypatch.setattr(Wait, "ruled_out", lambda situation: True)
    assert offered(table) != offered_the_long_way(table, monkeypatch)


@pytest.mark.parametrize("here", ["to:Sol", "to:Sol place:Mars distance:1"])
@pytest.mark.parametrize("there", ["to:Vega", "to:Sol place:Mars", "to:Sol place:Mars distance:2"])
def test_a_ship_alongside_is_found_among_more_than_a_menu_lists(table, here, there):
    table.ann("/hold add item:Ore amount:3")
    samples.play(table, f"gm> /gm move ship:Kestrel {here}")
    for number in range(26):
        samples.play(table, f"bob> /ship add name:Far{number}", f"gm> /gm move ship:Far{number} {there}")
    assert not {"/hold give", "/burn attack"} & set(offered(table).values())
    samples.play(table, "bob> /ship add name:Zephyr", f"gm> /gm move ship:Zephyr {here}")
    assert {"/hold give", "/burn attack"} <= set(offered(table).values())


@pytest.mark.parametrize(
    "state", ["in port", "laden, among strangers", "off a busy port", "arrived", "landed", "diverted"]
)
def test_a_move_is_tried_little_more_than_once(table, monkeypatch, state):
    samples.play(table, *STATES[state])
    tries, why_not = {}, Judge.why_not

    def counted(judge, offer):
        tries[judge] = tries.get(judge, 0) + 1
        return why_not(judge, offer)

    monkeypatch.setattr(Judge, "why_not", counted)
    offered(table)
    (judge, *_) = tries
    assert tries[judge] <= 1.25 * len(trials.ship_moves(judge.table.catalog))


def test_ships_at_another_port_are_not_read(table, monkeypatch):
    for number in range(6):
        samples.play(
            table, f"bob> /ship add name:Far{number}", f"gm> /gm move ship:Far{number} to:Sol place:Mars"
        )
    read, copy_of = set(), View.copy_of

    def noted(view, document):
        if isinstance(document, Ship):
            read.add(document.name)
        return copy_of(view, document)

    monkeypatch.setattr(View, "copy_of", noted)
    offered(table)
    assert read == {"Kestrel"}


@pytest.mark.parametrize("secret", ["/gm hide ship:Zephyr", "/gm move ship:Zephyr to:Sol hidden:true"])
def test_a_ship_that_is_secretly_alongside_changes_nothing(table, secret):
    alone = offered(table)
    table.bob("/ship add name:Zephyr")
    assert offered(table) != alone
    samples.play(table, f"gm> {secret}")
    assert offered(table) == alone
