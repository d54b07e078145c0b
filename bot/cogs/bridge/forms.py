"""The form for a command that needs options, built from its model."""

from collections.abc import Mapping
from typing import Any

from bot.cogs.bridge.trials import Trial
from bot.engine import suggest
from bot.engine.cards import Form, FormField, worded
from bot.engine.context import CommandContext
from bot.engine.options import LONGEST_TEXT, hint_of
from bot.engine.skills import skill_options
from bot.play.crew import crew_of
from data.models.ship import Ship

_MOST_BLANKS = 5


def form_for(ctx: CommandContext, ship: Ship, trial: Trial, example: Mapping[str, Any]) -> Form:
    """What it requires, what it asks for besides, then the skills that nobody aboard has."""
    required = {name: example[name] for name in trial.required}
    asked = dict.fromkeys([*example, *trial.asked_for(required)])
    for name in required:  # one kind of a thing may need an option that another does not
        for _, value in _listed(trial, name):
            asked |= dict.fromkeys(trial.example({name: value}) or ())
    blanks = [
        _blank(trial, name, example.get(name), required=name in required or len(asked) == 1) for name in asked
    ]
    known = {key for character in crew_of(ctx, ship) for key in character.skills}
    blanks += [
        FormField(name, skill.label, hint="Its level, if it is rolled", longest=4)
        for name, skill in skill_options(trial.command).items()
        if skill.key not in known
    ]
    return Form(f"/{trial.verb}", blanks[:_MOST_BLANKS])


def _listed(trial: Trial, name: str) -> list[tuple[str, Any]]:
    """None at all, if they may be more than a menu holds."""
    choices = list(trial.choices(name))
    return choices if len(choices) < suggest.MOST else []


def _blank(trial: Trial, name: str, example: object, *, required: bool) -> FormField:
    """A menu of the legal values if all can be listed, and otherwise text."""
    field, spare = trial.fields[name], int(name in trial.required)
    legal = [
        (label[:100], str(value))
        for label, value in _listed(trial, name)
        if len(str(value)) <= 100 and trial.example({name: value}, spare) is not None
    ]
    hint = (
        f"Such as {example}" if example and hint_of(field).suggest and not legal else field.description or ""
    )
    label, longest = worded(name).capitalize(), hint_of(field).longest or LONGEST_TEXT
    return FormField(name, label, hint=hint[:100], required=required, longest=longest, choices=legal)
