from bot.cogs.books.astrogation.school import commands as c
from bot.cogs.books.astrogation.school.cards import quirks
from bot.cogs.books.astrogation.training import find_school, schools
from bot.engine.cards import Card, paged
from bot.engine.commands import action, look_up
from bot.engine.context import CommandContext
from bot.engine.markup import bold
from bot.engine.outcome import Outcome
from data.matching import loose
from data.models.astrogation import Guild
from data.starter import is_starter
from rules.astrogation.schools import School
from rules.names import fold


@look_up
def list_schools(ctx: CommandContext, command: c.List) -> Card:
    return paged(
        "Schools", schools(ctx), lambda guild: f"{bold(guild.name)}: {quirks(guild.school)}", command, ""
    )


@action
def define(ctx: CommandContext, command: c.Define) -> Outcome:
    known = [guild for guild in schools(ctx) if loose(guild.name) == loose(command.name)]
    guild = known[0] if known else ctx.add(Guild(name=command.name))
    changes = command.given(*(name for name in School.model_fields if name != "home_sectors"))
    changes |= {
        name: None for name, value in changes.items() if isinstance(value, str) and fold(value) == "none"
    }
    if command.home:
        sectors = (sector.strip() for sector in command.home.split(","))
        changes["home_sectors"] = [sector for sector in sectors if fold(sector) not in ("", "none")]
    guild.school = School.model_validate(guild.school.model_dump() | changes)
    ctx.save(guild)
    return Outcome(Card(f"The {guild.name} school is set", [quirks(guild.school)]), {"name": guild.name})


@action
def remove(ctx: CommandContext, command: c.Remove) -> Outcome:
    ctx.remove(guild := find_school(ctx, command.name))
    verb = "is as the book has it" if is_starter(guild.id) else "is removed"
    return Outcome(Card(f"The {guild.name} school {verb}"), {"name": guild.name})
