"""Asks for the level of a skill that no character's sheet has."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from bot.engine.cards import Button, Form, FormField, button
from bot.engine.context import CommandContext
from bot.engine.options import Options, fields_of, hint_of
from bot.engine.outcome import Blocked
from rules import units
from rules.errors import Refusal
from rules.space.crew import MissingSkill, Skill, Wanted

_MOST_BLANKS, _LONGEST_LABEL = 5, 45


@cache
def skill_options(command: type[Options]) -> dict[str, Skill]:
    """The options that give a skill's level."""
    return {name: skill for name, field in fields_of(command).items() if (skill := hint_of(field).skill)}


class Unskilled(MissingSkill):
    """A missing skill, with whose sheet could supply it and the button that tries the command again."""

    def __init__(self, missing: MissingSkill, sheet: str, again: Button) -> None:
        super().__init__(*missing.wanted)
        self.sheet, self.again = sheet, again


def option_for(command: Options, wanted: Wanted) -> str:
    named = (name for name, skill in skill_options(type(command)).items() if skill == wanted.skill)
    return wanted.option or next(named, "")


def skill_field(option: str, skill: Skill) -> FormField:
    return FormField(
        option, (skill.label[:1].upper() + skill.label[1:])[:_LONGEST_LABEL], required=True, longest=4
    )


def ask_for_skills(ctx: CommandContext, command: Options, missing: MissingSkill) -> Form:
    """A form for the missing levels, if a button was pressed. A typed command is refused, with a button for that form."""
    needed = {option_for(command, wanted): wanted.skill for wanted in missing.wanted}
    askable = needed.keys() <= fields_of(type(command)).keys()
    if askable and ctx.can_ask:
        return _form(command, needed)
    if isinstance(missing, Unskilled):
        sheet, again = missing.sheet, missing.again
    else:
        sheet, again = "a character aboard", button("", command)
    ways = []
    if askable:
        options = units.together(f"{name}:" for name in needed)
        ways.append(f"add {options} with the {'levels' if len(needed) > 1 else 'level'}")
    if sheet or not askable:
        keys = units.together(dict.fromkeys(wanted.skill.key for wanted in missing.wanted))
        ways.append(f"use /crew skill to give {keys} to {sheet or 'a character'}")
    advice = ", or ".join(ways)
    buttons = [replace(again, label="Enter skills", style="primary")] if askable else []
    raise Blocked(Refusal(f"{missing} {advice[:1].upper()}{advice[1:]}."), buttons)


def _form(command: Options, needed: Mapping[str, Skill]) -> Form:
    """The missing skills come first, then the command's other skills as far as they fit."""
    taken = needed.keys() | command.payload().keys()
    optional = [
        FormField(name, skill.label, hint="Leave blank to use the crew's", longest=4)
        for name, skill in skill_options(type(command)).items()
        if name not in taken
    ]
    return Form("Whose skill?", [*(skill_field(*each) for each in needed.items()), *optional][:_MOST_BLANKS])
