"""Whatever a player can obtain is identical in two campaigns that differ only in a secret."""

import contextlib
import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core import holding
from bot.core.commands import ACTIONS
from data.models.chart import Course
from tests.harness import samples
from tests.harness.composer import parse
from tests.proofs.secrets import SECRETS
from tests.proofs.twins import PLAYERS, Leak, Told, Twins

TYPED = ("", "ur")
SEEDS = st.integers(0, 50)


def suggested(specs):
    return [name for name, spec in specs.items() if spec.get("autocomplete")]


def try_command(twins, person, command, options):
    """Run a command and press what it offers ann. Returns whether the twins are as they were before."""
    try:
        for step in samples.FIRST.get(command, ()):
            name, _, line = step.partition("> ")
            twins.command(name, *parse(line))
        results = twins.command(person, command, options)
        controls = twins.controls("ann", results)
        for control in controls:
            twins.press("ann", control)
        wrote = command in ACTIONS and not results[0].refused
        if command == "gm undo":
            return not wrote
        return not (wrote or controls or command in samples.FIRST) or twins.rewind()
    except Told:
        return False


def try_every_command(rig, secret):
    twins = Twins(rig, secret)
    for command, specs in rig.commands.items():
        usual = samples.usual(command, specs)
        for name in suggested(specs):
            twins.suggest("ann", command, usual | {name: ""}, name)
        tries = [usual] if command in ACTIONS else list(samples.variations(command, specs))
        tries += [usual | {"preview": True}] * ("preview" in specs)
        for options, person in itertools.product(tries, twins.actors):
            if person == "gm" and command not in ACTIONS and options != usual and not options.get("share"):
                continue  # the usual options already show whether a GM's look-up is private
            if not try_command(twins, person, command, options):
                twins = Twins(rig, secret)


@pytest.mark.parametrize("secret", SECRETS)
def test_the_twins_do_differ_for_a_gm(secret, rig):
    first, second = Twins(rig, SECRETS[secret]).tables
    assert first.export()["documents"] != second.export()["documents"]


@pytest.mark.parametrize("secret", SECRETS)
def test_no_command_gives_a_secret_away(secret, rig):
    try_every_command(rig, SECRETS[secret])


@st.composite
def drawn_options(draw, command, specs):
    options = samples.usual(command, specs)
    offered = {name: found for name, spec in specs.items() if (found := samples.values(command, spec))}
    for name in draw(st.lists(st.sampled_from(list(offered)), max_size=3)) if offered else ():
        options[name] = draw(st.sampled_from(offered[name]))
    return options


def take_a_step(twins, commands, draw):
    player = draw(st.sampled_from(PLAYERS))
    move = draw(st.sampled_from(["command", "command", "press", "suggest", "gm"]))
    if move == "press" and (controls := twins.controls(player)):
        twins.press(player, controls[draw(st.integers(0, len(controls) - 1))], draw(SEEDS))
        return
    command = draw(st.sampled_from(list(commands)))
    options = draw(drawn_options(command, commands[command]))
    if move == "suggest" and (names := suggested(commands[command])):
        focus = draw(st.sampled_from(names))
        twins.suggest(player, command, options | {focus: draw(st.sampled_from(TYPED))}, focus)
    else:
        twins.command(
            "gm" if move == "gm" and twins.secret.gm_plays else player, command, options, draw(SEEDS)
        )


@settings(max_examples=20)
@given(secret=st.sampled_from(list(SECRETS)), data=st.data())
def test_no_course_of_play_gives_a_secret_away(rig, secret, data):
    twins, commands = Twins(rig, SECRETS[secret]), rig.commands
    with contextlib.suppress(Told):
        for _ in range(12):
            take_a_step(twins, commands, data.draw)


@pytest.mark.parametrize(
    ("secret", "owner", "method", "broken"),
    [
        ("an untested course", Course, "redacted", lambda self, sight: self),
        ("held rolls", holding, "hold_if_needed", lambda table, outcome: outcome),
        ("a hidden ship, system and course", Course, "visible_to", lambda self, audience, sight: True),
    ],
)
def test_a_broken_secret_is_caught(secret, owner, method, broken, rig, monkeypatch):
    monkeypatch.setattr(owner, method, broken)
    with pytest.raises(Leak):
        try_every_command(rig, SECRETS[secret])
