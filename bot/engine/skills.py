"""Asking for a skill that no sheet has."""

from bot.engine.cards import Blank, Form
from bot.engine.options import Options, fields_of, hint_of
from bot.engine.table import Table
from rules.errors import Refusal
from rules.space.crew import MissingSkill, Skill

_MOST_BLANKS = 5


def skill_options(command: type[Options]) -> dict[str, Skill]:
    """The options that give a skill's level."""
    return {name: skill for name, field in fields_of(command).items() if (skill := hint_of(field).skill)}


def option_for(command: Options, missing: MissingSkill) -> str:
    named = (name for name, skill in skill_options(type(command)).items() if skill == missing.skill)
    return missing.option or next(named, "")


def ask_for_skills(table: Table, command: Options, missing: MissingSkill) -> Form:
    """A button cannot take options, so it opens a form. Anything else is refused, with the ways to give the skill."""
    needed, given, skill = option_for(command, missing), command.payload(), missing.skill
    blanks = [
        Blank(name, each.label, required=True, longest=4)
        if name == needed
        else Blank(name, each.label, hint="Leave blank to use the crew's", longest=4)
        for name, each in skill_options(type(command)).items()
        if name not in given
    ]
    if table.can_ask and any(blank.required for blank in blanks):
        return Form("Whose skill?", blanks[:_MOST_BLANKS])
    typed = f"Add {needed}: with the level, or give" if needed else "Give"
    seat = f", and seat them with /crew assign station:{skill.station}" if skill.station else ""
    raise Refusal(f"{missing} {typed} a character {skill.key} with /crew add or /crew skill{seat}.")
