from typing import Any

from bot.cogs.books.astrogation.blackbox import flyable_course
from bot.cogs.books.astrogation.jump import commands as c
from bot.cogs.books.astrogation.training import schooling
from bot.cogs.books.astrogation.transit.windows import window_rolls
from bot.engine.context import CommandContext
from bot.play.playing import play
from bot.play.rights import ready
from bot.play.situations import situation_of
from bot.play.worlds import find_port, places_of
from data.models.chart import Course, System
from data.models.ship import Ship
from rules.astrogation.company import Company
from rules.astrogation.house import AstrogationRules
from rules.astrogation.legs import joining_course
from rules.astrogation.moves.jumps import BlindJump, CourseJump, Recover
from rules.astrogation.ship import Diverted
from rules.astrogation.windows import Rolls
from rules.errors import Refusal
from rules.names import fold
from rules.space.situation import Situation
from rules.space.state import Port

MOST_IN_CONVOY = 20


@play(confirm_repeats=True)
def jump(ctx: CommandContext, command: c.Jump, ship: Ship) -> CourseJump:
    course = flyable_course(ctx, ship, command.course)
    here = _stock_start(ctx, course, command.to) if ship.stock else ship.state.system
    port: Port | None = None
    rolls: Rolls = ()
    if here and here in course.ends:
        if command.to:
            port = find_port(ctx, ctx.need(System, course.other_end(here)), command.to)
        if ctx.rules(AstrogationRules).track_windows:
            rolls = window_rolls(ctx, ship, here, course.other_end(here))
    backward = here == course.destination
    return CourseJump(course, port, command.off_window, rolls, backward, **_choices(ctx, command, ship))


def _stock_start(ctx: CommandContext, course: Course, to: str | None) -> str:
    """A stock ship starts wherever `to:` is not."""
    if to:
        origin = ctx.need(System, course.origin)
        if fold(to) in (origin.key, *(world.key for world in places_of(ctx, origin.id))):
            return course.destination
    return course.origin


@play(confirm_repeats=True)
def blind_jump(ctx: CommandContext, command: c.BlindJump, ship: Ship) -> BlindJump:
    course = flyable_course(ctx, ship, command.course) if command.course else None
    to = ctx.find(System, command.to) if command.to else None
    if to and not course and (lender := joining_course(situation_of(ctx, ship), to)):
        ctx.need(Course, lender.id)  # the card must keep its Malf from those who do not know it
    return BlindJump(course, to, command.distance, **_choices(ctx, command, ship))


@play()
def recover(ctx: CommandContext, command: c.Recover, ship: Ship) -> Recover:
    diverted, course = ship.state.part(Diverted), None
    if diverted and diverted.on_course and diverted.course:
        ctx.granted.add(f"course:{diverted.course}")  # whoever is aboard is already on it
        course = ctx.get(Course, diverted.course)
    to = ctx.find(System, command.to) if command.to else None
    return Recover(to, course, **_choices(ctx, command, ship))


def _choices(ctx: CommandContext, command: c.Jump | c.BlindJump | c.Recover, ship: Ship) -> dict[str, Any]:
    convoy = _convoy(ctx, ship, command.convoy) if command.convoy else []
    tow = _in_company(ctx, ctx.find(Ship, command.tow)) if command.tow else None
    return {
        "schooling": schooling(ctx, ship, command.school),
        "effort": command.effort,
        "risk": command.risk,
        "company": Company(tuple(_in_company(ctx, other) for other in convoy), command.spread, tow),
    }


def _in_company(ctx: CommandContext, ship: Ship) -> Situation:
    return situation_of(ctx, ready(ctx, ship))


def _convoy(ctx: CommandContext, lead: Ship, text: str) -> list[Ship]:
    """The leader may be listed among the others, but not alone."""
    if whole := ctx.exact(Ship, text):  # one name may hold a comma
        return [whole]
    names = [name.strip() for name in text.replace("，", ",").replace(";", ",").split(",") if name.strip()]
    if not 0 < len(names) <= MOST_IN_CONVOY:
        raise Refusal(
            f"A convoy may have 1 to {MOST_IN_CONVOY} ships besides its leader. Split their names by commas."
        )
    listed = {ship.id: ship for ship in (ctx.find(Ship, name) for name in names)}
    return [ship for ship in listed.values() if ship.id != lead.id] or [lead]
