"""The books' scales of skill: which one an option means, and converting between them."""

from collections.abc import Iterator

from bot.engine.context import CommandContext
from bot.engine.options import Options
from bot.engine.skills import skill_options
from bot.play import books
from rules.errors import Refusal
from rules.house import TableRules
from rules.space.conversion import Scale, converted, counterpart
from rules.space.crew import Skill


class Scales:
    """Every book's scale, worked out when asked for. One that is switched off counts too, for sheets of other games."""

    def __init__(self, ctx: CommandContext) -> None:
        self._ctx = ctx

    def __iter__(self) -> Iterator[Scale]:
        if self._ctx.rules(TableRules).convert_skills:
            yield from _scales(self._ctx)


def _scales(ctx: CommandContext) -> list[Scale]:
    return [Scale(book.skills, book.average_chance(ctx)) for book in books.every(ctx) if book.average_chance]


def skill_in_play(ctx: CommandContext, skill: Skill) -> Skill | None:
    """This skill if its book is in play, or else its counterpart in a book that is: the game's own first."""
    playing = books.in_use(ctx)
    if any(skill in book.skills for book in playing):
        return skill
    playing.sort(key=lambda book: ctx.setting.game not in book.games[:1])
    return counterpart(skill, (book.skills for book in playing))


def skill_meant(ctx: CommandContext, option: str, skill: Skill, level: int) -> Skill:
    """The skill in play that an option such as `astrogation:` stands for. The level must be one that it has."""
    meant = skill_in_play(ctx, skill)
    if meant is None:
        raise Refusal(f"No book in play has a skill like {skill.label}. Leave out {option}:.")
    if not meant.low <= level <= meant.high:
        raise Refusal(f"Here {option}: is {meant.label}, which runs from {meant.low} to {meant.high}.")
    return meant


def levels_given(ctx: CommandContext, command: Options) -> dict[str, int]:
    """The typed levels, by skill. An option named for another book's skill is read in the book in play, and converted."""
    levels = {}
    own = [skill for book in books.every(ctx) if book.key == command.rulebook for skill in book.skills]
    for name, skill in skill_options(type(command)).items():
        if (level := getattr(command, name)) is None:
            continue
        if name == skill.key and skill not in own:
            like = converted({skill_meant(ctx, name, skill, level).key: level}, skill, _scales(ctx))
            level = like.level if like else level
        levels[skill.key] = level
    return levels
