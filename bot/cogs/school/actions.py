from bot.cogs.astrogation.training import find_school, schools
from bot.cogs.school import commands as c
from bot.cogs.school.cards import quirks
from bot.core.cards import Card, paged
from bot.core.commands import action, look_up
from bot.core.markup import bold
from bot.core.outcome import Outcome
from bot.core.table import Table
from data.matching import loose
from data.models.astrogation import Guild
from data.names import fold
from data.starter import is_starter
from rules.astrogation.schools import School


@look_up
def list_schools(table: Table, command: c.List) -> Card:
    return paged(
        "Schools", schools(table), lambda guild: f"{bold(guild.name)}: {quirks(guild.school)}", command, ""
    )


@action
def define(table: Table, command: c.Define) -> Outcome:
    known = [guild for guild in schools(table) if loose(guild.name) == loose(command.name)]
    guild = known[0] if known else table.add(Guild(name=command.name))
    changes = command.given(*(name for name in School.model_fields if name != "home_sectors"))
    changes |= {
        name: None for name, value in changes.items() if isinstance(value, str) and fold(value) == "none"
    }
    if command.home:
        sectors = (sector.strip() for sector in command.home.split(","))
        changes["home_sectors"] = [sector for sector in sectors if fold(sector) not in ("", "none")]
    guild.school = School.model_validate(guild.school.model_dump() | changes)
    table.save(guild)
    return Outcome(Card(f"The {guild.name} school is set", [quirks(guild.school)]), {"name": guild.name})


@action
def remove(table: Table, command: c.Remove) -> Outcome:
    table.remove(guild := find_school(table, command.name))
    verb = "is as the book has it" if is_starter(guild.id) else "is removed"
    return Outcome(Card(f"The {guild.name} school {verb}"), {"name": guild.name})
