"""An astrogator's school and techniques, from the options and the sheet."""

from bot.engine.context import CommandContext
from bot.play.crew import crew_of
from data import starter
from data.matching import choose
from data.models.astrogation import Guild
from data.models.ship import Ship
from rules.astrogation.schools import NamedSchool, Schooling, Training


def schools(ctx: CommandContext) -> list[Guild]:
    """The built-in schools, with this campaign's changes, then the campaign's own."""
    return list({guild.id: guild for guild in (*starter.schools(), *ctx.all(Guild))}.values())


def find_school(ctx: CommandContext, text: str) -> Guild:
    guild = choose("school", text, {guild.name: guild for guild in schools(ctx)})
    return ctx.get(Guild, guild.id) or guild  # `get` records that the command depends on it


def school_of(ctx: CommandContext, training: Training) -> Guild | None:
    known = schools(ctx) if training.school else []
    return next((guild for guild in known if guild.id == training.school), None)


def schooling(ctx: CommandContext, ship: Ship, typed: str | None) -> Schooling:
    """The schools of those aboard, and any that was typed."""
    guilds = (
        school_of(ctx, training) for member in crew_of(ctx, ship) if (training := member.part(Training))
    )
    known = {guild.id: _named(guild) for guild in guilds if guild}
    return Schooling(known, _named(find_school(ctx, typed)) if typed else None)


def _named(guild: Guild) -> NamedSchool:
    return NamedSchool(guild.name, guild.school)
