"""This book's planner for `/go`, and the options that fly each of its legs."""

from functools import partial
from typing import Any

from bot.cogs.books.astrogation.schools import schooling
from bot.cogs.books.astrogation.windows import window_rolls
from bot.engine.context import CommandContext
from bot.play.legs import BookLegs, port_option
from data.models.chart import Course
from data.models.ship import Ship
from rules import CourseJump, FindWindow, FlyIn, Recover, TorchPlanner, Transit, Wait
from rules.astrogation.ship import Diverted
from rules.space.state import JumpWindow, Port


def _planner(ctx: CommandContext, ship: Ship) -> TorchPlanner:
    """Whoever is aboard a diverted ship may use the course that it left, and the one plotted from there."""
    diverted, aboard = ship.state.part(Diverted), ctx.seen_by(ctx.audience)
    ids = (diverted.course if diverted.on_course else None, diverted.plotted) if diverted else ()
    aboard.granted = {*ctx.granted, *(f"course:{id}" for id in ids if id)}
    courses = tuple(course for id in ids if (course := aboard.get(Course, id)))
    return TorchPlanner(schooling(aboard, ship, None), partial(window_rolls, ctx, ship), courses)


def _options(ctx: CommandContext, ship: Ship, move: object) -> dict[str, Any]:
    options: dict[str, Any] = {}
    match move:
        case CourseJump(course=course, to=port):
            options = {"course": f"#{course.id}", "to": port and f"#{port.world}"}
        case Recover(to=system) | FindWindow(toward=system) if system:
            options = {"to": f"#{system.id}"}
        case Transit(to=JumpWindow() as window):
            options = {"window": f"#{window.toward}"}
        case Transit(to=Port() as port):
            options = {"to": port_option(ctx, ship, port)}
        case Transit():
            options = {"distance": move.distance_au}
        case Wait():
            options = {"hours": move.hours}
    if isinstance(move, Transit | FlyIn):
        options["accel"] = move.accel_g
    if isinstance(move, CourseJump | Recover | Transit):
        options["time"] = move.effort.time or None
    return options


LEGS = BookLegs(_planner, _options)
