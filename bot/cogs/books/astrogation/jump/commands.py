from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

from bot.cogs.books.astrogation.options import Modified, Schooled
from bot.engine.context import CommandContext
from bot.engine.options import Options, option, required
from bot.engine.shared_options import plain_modifier
from bot.engine.suggest import among, labelled, name_list
from bot.play.options import course_name, ship_name, skill_level, system_name
from bot.play.ships import pick_ship
from bot.play.worlds import courses_from, places_of, whereabouts
from data.models.chart import Course
from data.models.ship import Ship
from rules.astrogation.company import Spread
from rules.astrogation.skills import ASTROGATION, ENGINEER
from rules.errors import Refusal
from rules.names import fold
from rules.space.crew import PILOTING
from rules.space.worlds import FARTHEST_PC


def _courses_from_here(
    ctx: CommandContext, text: str, filled: Mapping[str, Any]
) -> Iterator[tuple[str, str]]:
    """With their namesakes elsewhere, so that each has the label that tells it apart."""
    return labelled(ctx, _with_namesakes(ctx, _names_from_here(ctx, text, filled).values()))


def _courses_from_here_first(
    ctx: CommandContext, text: str, filled: Mapping[str, Any]
) -> Iterator[tuple[str, str]]:
    local = _names_from_here(ctx, text, filled)
    others = ctx.search(Course, text, lambda course: course.key not in local)
    return labelled(ctx, chain(_with_namesakes(ctx, local.values()), others))


def _names_from_here(ctx: CommandContext, text: str, filled: Mapping[str, Any]) -> dict[str, str]:
    """By key."""
    try:
        here = whereabouts(ctx, pick_ship(ctx, filled.get("ship")))
    except Refusal:
        here = None
    return {c.key: c.name for c in courses_from(ctx, here.id) if fold(text) in c.key} if here else {}


def _with_namesakes(ctx: CommandContext, names: Iterable[str]) -> Iterator[Course]:
    return chain.from_iterable(ctx.named(Course, name) for name in names)


def _places_at_the_ends(ctx: CommandContext, filled: Mapping[str, Any]) -> Iterable[str]:
    course = ctx.find(Course, filled.get("course", ""))
    here = whereabouts(ctx, pick_ship(ctx, filled.get("ship")))
    return [place.name for place in places_of(ctx, course.other_end(here.id) if here else course.destination)]


class Crewed(Options):
    pilot: int | None = skill_level(PILOTING, "Piloting, to assist")
    engineer: int | None = skill_level(ENGINEER, "Engineer, to assist")


class Jumping(Schooled, Crewed, Modified):
    risk: int = plain_modifier("Risk modifier")


class InCompany(Options):
    convoy: str | None = option("Ships that jump too, split by commas", suggest=name_list(Ship), longest=1000)
    spread: Spread | None = option("How close the convoy keeps; tight if left out")
    tow: str | None = ship_name("A ship to tow through the jump")


class Jump(Jumping, InCompany):
    """Jump along a known course"""

    verb = "jump"
    does = "jump"

    course: str = required("Which course", suggest=_courses_from_here_first, likely=_courses_from_here)
    skill: int | None = skill_level(ASTROGATION)
    to: str | None = option("The place to aim for on arrival", suggest=among(_places_at_the_ends), longest=80)
    off_window: float | None = option("Hours away from the jump window", 0, 1e6)
    bound_for: str | None = None  # set by a route's button, so that the card offers the leg after


class BlindJump(Jumping, InCompany):
    """Jump on intuition alone. With no destination, anywhere but here"""

    verb = "blindjump"

    skill: int | None = skill_level(ASTROGATION)
    course: str | None = course_name("A known course to follow blind")
    to: str | None = system_name("The system to aim for")
    distance: float | None = option("Parsecs, if the chart does not say", 0.001, FARTHEST_PC)


class Recover(Jumping, InCompany):
    """Get back on course after a diversion"""

    verb = "recover"

    skill: int | None = skill_level(ASTROGATION)
    to: str | None = system_name("Either end of the course; onward if left out")
