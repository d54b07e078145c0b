"""What a jump leaves on record besides its ships' states, and reading one that format 1 held."""

from contextlib import suppress
from typing import Any

from pydantic import TypeAdapter

from bot.cogs.books.astrogation.waves import record_wave
from bot.engine.context import CommandContext
from bot.play.situations import situation_of
from bot.play.worlds import find_port
from data.models.chart import Course, System
from data.models.ship import Ship
from rules.astrogation.company import Company
from rules.astrogation.jump import JumpRoll
from rules.astrogation.landfall import Jumped, make_landfall, set_out
from rules.astrogation.legs import Heading
from rules.errors import Refusal
from rules.space.effects import Elapse, Jump
from rules.space.moves import Ruling
from rules.space.situation import Situation


def keep_jump(ctx: CommandContext, ship: Ship, result: Jumped) -> None:
    """A course that is flown in the open is tested, and each ship that reaches a system sends a wave through it."""
    course = ctx.documents.load(Course, result.course_tested)
    if course and course.untested and not ship.hidden:
        course.untested, course.improved, course.feeling = False, False, None
        ctx.save(course)
    arrival, voyage = result.ending.arrival, result.voyage
    if ship.stock or not (arrival and result.reached):
        return
    clock = ship.state.clock + sum(effect.hours for effect in result.effects if isinstance(effect, Elapse))
    port = next(effect.port for effect in result.effects if isinstance(effect, Jump))
    for each in (ship, *map(ctx.documents.peek, voyage.others_wait_hours)):
        if isinstance(each, Ship):
            record_wave(ctx, each, result.reached, clock, arrival.miss_au, port)


def settle_format_1(
    ctx: CommandContext, situation: Situation, record: dict[str, Any], ruling: Ruling
) -> Jumped:
    """Its record names ships by id, and the place that they aim for by name."""
    roll = TypeAdapter(JumpRoll).validate_python(record["jump"])
    convoy = tuple(situation_of(ctx, ctx.need(Ship, id)) for id in record["convoy"])
    tow = situation_of(ctx, ctx.need(Ship, record["towed"])) if record["towed"] else None
    voyage = set_out(
        situation,
        Company(convoy, tow=tow),
        roll,
        tuple(record["unassisted"]),
        blind=record["blind"],
        recovering=record["recovering"],
    )
    course, port = ctx.get(Course, record["course"]), None
    if (destination := ctx.get(System, record["destination"])) and record["place"]:
        with suppress(Refusal):  # the place has left the chart since
            port = find_port(ctx, destination, record["place"])
    heading = Heading(
        record["origin"], record["destination"], roll.plan.distance_pc, course.id if course else None, port
    )
    return make_landfall(situation, voyage, heading, roll, ctx.dice, ruling)
