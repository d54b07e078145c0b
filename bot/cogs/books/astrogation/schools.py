"""`/school`: list, define and remove astrogation schools."""

from typing import Any

from bot.cogs.books.astrogation.options import Astrogating, school_names
from bot.cogs.books.astrogation.training import find_school, schools
from bot.engine.cards import Card, paged
from bot.engine.commands import action, look_up
from bot.engine.context import CommandContext
from bot.engine.markup import bold
from bot.engine.options import option, required
from bot.engine.outcome import Outcome
from bot.engine.shared_options import Paged, Shared, new_name
from data.matching import loose
from data.models.astrogation import Guild
from data.starter import is_starter
from rules.astrogation.schools import School
from rules.names import fold
from rules.units import figure, signed


def _bonus(description: str) -> Any:
    return option(description, -10, 10)


class List(Astrogating, Paged, Shared):
    """The schools and their quirks"""

    verb = "school list"


class Define(Astrogating):
    """GM: make a school, or change one"""

    verb = "school define"
    gm = True

    name: str = new_name("The school's name", suggest=school_names)
    home: str | None = option("Home sectors, split by commas, or none", longest=300)
    malf: int | None = _bonus("Added to every Malf")
    familiar_sector: str | None = new_name("+1 Malf on certified courses from here", default=None)
    plotting: int | None = _bonus("Modifier to plotting")
    blind: int | None = _bonus("Modifier to blind jumps")
    recovery: int | None = _bonus("Modifier to recovery")
    long_reach: int | None = _bonus("The ¾ to full Reach band (normally -3)")
    microjump: int | None = _bonus("Modifier to microjumps")
    microjump_make: str | None = new_name("The make of drive that this needs", default=None)
    time_factor: float | None = option("Multiplies the time of every check", 0.1, 10)
    error_pc: float | None = option("Parsecs added for arrival error", 0, 10_000)


class Remove(Astrogating):
    """GM: remove a school, or reset a built-in one"""

    verb = "school remove"
    gm = True

    name: str = required("Which school", suggest=school_names)


def quirks(school: School) -> str:
    make = f" with {school.microjump_make} drives" if school.microjump_make else ""
    lines = [
        school.home_sectors and f"+1 at home in {' or '.join(school.home_sectors)}",
        school.malf and f"{signed(school.malf)} Malf",
        school.familiar_sector and f"+1 Malf on certified courses from {school.familiar_sector}",
        school.plotting and f"{signed(school.plotting)} to plot",
        school.blind and f"{signed(school.blind)} to jump blind",
        school.recovery and f"{signed(school.recovery)} to recover",
        school.long_reach != School().long_reach and f"{signed(school.long_reach)} at ¾ to full Reach",
        school.microjump and f"{signed(school.microjump)} to microjump{make}",
        school.time_factor != 1 and f"×{figure(school.time_factor)} time",
        school.error_pc and f"arrival error as if {figure(school.error_pc)} pc longer",
    ]
    return "; ".join(line for line in lines if isinstance(line, str) and line) or "no quirks"


@look_up
def list_schools(ctx: CommandContext, command: List) -> Card:
    return paged(
        "Schools", schools(ctx), lambda guild: f"{bold(guild.name)}: {quirks(guild.school)}", command, ""
    )


@action
def define(ctx: CommandContext, command: Define) -> Outcome:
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
def remove(ctx: CommandContext, command: Remove) -> Outcome:
    ctx.remove(guild := find_school(ctx, command.name))
    verb = "is as the book has it" if is_starter(guild.id) else "is removed"
    return Outcome(Card(f"The {guild.name} school {verb}"), {"name": guild.name})
