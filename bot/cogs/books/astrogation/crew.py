"""This book's side of `/crew`: its skills, schools and techniques."""

from bot.cogs.books.astrogation.options import Astrogating
from bot.cogs.books.astrogation.schools import find_school, school_name, school_of
from bot.cogs.crew import OnCharacter, sheet_changed
from bot.engine.commands import action
from bot.engine.context import CommandContext
from bot.engine.options import Options, required
from bot.engine.outcome import Outcome
from bot.play.crew import clock_of, own_character
from bot.play.options import level_in_play
from data.models.crew import Character
from rules.astrogation.plotting import Stumped
from rules.astrogation.schools import Technique, Training
from rules.astrogation.skills import ASTROGATION, ENGINEER, NAVIGATION
from rules.names import fold
from rules.space.crew import PILOTING


class SheetOptions(Options):
    astrogation: int | None = level_in_play(ASTROGATION, "Astrogation: 3d6 if in play, else your game's")
    navigation: int | None = level_in_play(NAVIGATION, "Navigation, Space: 3d6 if in play, else your game's")
    piloting: int | None = level_in_play(PILOTING, "Piloting: 3d6 if in play, else your game's")
    engineer: int | None = level_in_play(ENGINEER, "Engineer, Stardrive: 3d6 if in play, else your game's")
    school: str | None = school_name("Their astrogation school, or none")


class SetTechnique(OnCharacter, Astrogating):
    """Buy off one astrogation penalty"""

    verb = "crew technique"

    condition: Technique = required("Which penalty")
    levels: int = required("Levels in the technique; 0 removes it", 0, 100)


@action
def set_technique(ctx: CommandContext, command: SetTechnique) -> Outcome:
    character = own_character(ctx, command.name)
    training = character.part_or_stock(Training)
    levels = training.techniques | {command.condition: command.levels}
    character.put(Training(school=training.school, techniques={key: n for key, n in levels.items() if n}))
    return sheet_changed(ctx, character, f"has the {command.condition} technique at {command.levels}")


def edit_sheet(ctx: CommandContext, character: Character, command: SheetOptions) -> None:
    if command.school:
        school = None if fold(command.school) == "none" else find_school(ctx, command.school).id
        character.put(character.part_or_stock(Training).model_copy(update={"school": school}))


def sheet_lines(ctx: CommandContext, character: Character) -> list[str]:
    training = character.part_or_stock(Training)
    guild = school_of(ctx, training)
    lines = [f"School: {guild.name}"] if guild else []
    lines += [f"{technique} technique {levels}" for technique, levels in training.techniques.items()]
    if stumped := character.part(Stumped):
        lines += stumped_lines(ctx, stumped, clock_of(ctx, character))
    return lines


def stumped_lines(ctx: CommandContext, stumped: Stumped, clock: float) -> list[str]:
    """When each bar on a failed plot ends. The two systems are left out, since they may be secret."""
    dates = sorted(until for until in stumped.until.values() if until > clock)
    return [f"Cannot try a failed plot again until {ctx.date(until)}" for until in dates]
