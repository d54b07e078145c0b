"""A refusal is data: no button depends on its words."""

import pickle
import re

import pytest

from bot.catalog import CATALOG
from rules.astrogation.skills import ASTROGATION
from rules.errors import Refusal, ShortOfFuel
from rules.space.crew import MissingSkill, Wanted
from tests.cogs.bridge.common import STATES, entries, labels
from tests.harness import samples

EVERY_CLUE = " ".join(
    [
        *(f"/{verb} to: time:" for verb in CATALOG.commands),
        *(kind.label for kind in CATALOG.conditions.values()),
    ]
)
TYPED = [
    "/jump course:Sol-Tau skill:14 preview:true",
    "/transit to:Neptune skill:14 pilot:14 preview:true",
    "/flyin preview:true",
    "/burn trip to:Jupiter preview:true",
    "/land entry preview:true",
    "/go to:Neptune skill:14 pilot:14 preview:true",
    "/route to:Vega",
    "/ship show",
    "/bridge",
]


def controls(table):
    shown = [table.ann(f"{line} ship:Kestrel") for line in TYPED]
    return [[(labels(message), entries(message, "")) for message in each.messages] for each in shown]


def reword_all(monkeypatch, words):
    init = Refusal.__init__
    monkeypatch.setattr(Refusal, "__init__", lambda self, message, **data: init(self, words, **data))
    for kind in CATALOG.conditions.values():
        monkeypatch.setattr(kind, "remedy", words[:40])


@pytest.mark.parametrize(
    "state",
    ["in port", "in the air", "landed", "arrived", "in a cloud", "in danger", "dry", "adrift", "lost"],
)
def test_rewording_every_refusal_changes_no_control(table, monkeypatch, state):
    samples.play(table, *STATES[state])
    before = controls(table)
    for words in ("No.", EVERY_CLUE):
        with monkeypatch.context() as patch:
            reword_all(patch, words)
            assert controls(table) == before


@pytest.mark.parametrize(
    ("state", "line", "way_out"),
    [
        ("landed", TYPED[0], "Take off"),
        ("in danger", TYPED[0], "Evade"),
        ("in a cloud", TYPED[1], "Push on"),
        ("dry", TYPED[1], "Refuel"),
        ("dry", TYPED[3], "Refuel"),
    ],
)
def test_a_refusal_has_the_button_that_mends_it(table, state, line, way_out):
    samples.play(table, *STATES[state])
    said = table.ann(line)
    assert said.refused and way_out in said.buttons


def test_a_course_named_like_a_command_adds_no_button(table):
    samples.play(table, *STATES["arrived"])
    table.gm("/course add from:Sol to:Vega distance:7.68", name="/flyin")
    said = table.ann("/jump skill:14", course="/flyin")
    assert said.refused and "/flyin runs between" in said and not said.buttons


@pytest.mark.parametrize("kind", CATALOG.conditions.values())
def test_a_condition_is_mended_by_the_commands_that_its_remedy_names(kind):
    named = {verb for verb in CATALOG.commands if re.search(rf"/{verb}\b", kind.remedy)}
    assert named <= set(kind.mended_by) <= CATALOG.commands.keys()


@pytest.mark.parametrize(
    "refusal",
    [
        Refusal("No.", mended_by=["evade"], obstacle="danger"),
        ShortOfFuel("Too far.", "torch", 9, 2),
        MissingSkill(Wanted(ASTROGATION, "skill")),
    ],
)
def test_a_refusal_crosses_to_another_process_whole(refusal):
    copy = pickle.loads(pickle.dumps(refusal))
    assert (type(copy), str(copy), vars(copy)) == (type(refusal), str(refusal), vars(refusal))
