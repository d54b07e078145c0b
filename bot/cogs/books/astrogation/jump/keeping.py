"""What a jump leaves on record besides its ships' states."""

from bot.cogs.books.astrogation.waves import record_wave
from bot.engine.context import CommandContext
from data.models.chart import Course
from data.models.ship import Ship
from rules.astrogation.landfall import Jumped
from rules.space.effects import Elapse, Jump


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
