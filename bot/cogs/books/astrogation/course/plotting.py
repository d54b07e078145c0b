"""`/course plot` and `/course improve`, and the courses that come of them."""

from dataclasses import replace
from itertools import chain, count

from bot.cogs.books.astrogation.blackbox import flyable_course, holds, put_in_blackbox
from bot.cogs.books.astrogation.course import commands as c
from bot.cogs.books.astrogation.training import schooling
from bot.cogs.chart.systems import find_or_make
from bot.engine.context import CommandContext
from bot.engine.options import Options
from bot.play.playing import play
from bot.play.situations import situation_of
from data.models.chart import Course, System
from data.models.crew import Character
from data.models.ship import Ship
from rules.astrogation.moves.plots import ImproveCourse, Improved, PlotCourse, Plotted
from rules.astrogation.skills import ASTROGATION


@play()
def plot(ctx: CommandContext, command: c.Plot, ship: Ship) -> PlotCourse:
    ctx.claim_name(Course, command.name)
    origin = find_or_make(ctx, command.from_, None, []) if command.from_ else None
    return PlotCourse(
        find_or_make(ctx, command.to, None, []),
        origin,
        command.distance,
        schooling=schooling(ctx, ship, command.school),
        effort=command.effort,
        on_site=command.on_site,
    )


@play()
def improve(ctx: CommandContext, command: c.Improve, ship: Ship) -> ImproveCourse:
    holder = _holder(ctx, ship, command)
    course = _own_copy(ctx, flyable_course(ctx, ship, command.course), holder)
    return ImproveCourse(
        course,
        command.aspect,
        reworked=course.improved,
        barred=_worker(ctx, holder) in course.barred,
        schooling=schooling(ctx, ship, command.school),
        effort=command.effort,
        on_site=command.on_site,
    )


def _holder(ctx: CommandContext, ship: Ship, command: Options | None) -> Character | None:
    """The character whose blackbox gets the work. A typed skill or a stand-in works for the player."""
    situation = situation_of(ctx, ship, command)
    hand = situation.likely(ASTROGATION)
    for_player = ASTROGATION.key in situation.skills or situation.stand_ins
    if hand and hand.member and (hand.member.own or not for_player):
        return ctx.get(Character, hand.member.ref.removeprefix("character:"))
    return None


def _worker(ctx: CommandContext, holder: Character | None) -> str:
    return holder.ref if holder else f"person:{ctx.me}"


def _own_copy(ctx: CommandContext, course: Course, holder: Character | None) -> Course:
    """An astrogator keeps one copy of a public course."""
    if course.owner is not None:
        return course
    for copy in ctx.documents.keyed(Course, course.key):
        if copy.copy_of == course.id and (holds(holder, copy) if holder else copy.owner == ctx.me):
            ctx.granted.add(copy.ref)
            return ctx.need(Course, copy.id)
    return course


# Both results are sealed, so they are kept while the command that made them is still on the table.


def keep_plot(ctx: CommandContext, ship: Ship, result: Plotted) -> Plotted:
    command = ctx.command
    name = command.name if isinstance(command, c.Plot) else _recovery_name(ctx, result.ends[1])
    if plotted := result.as_course(name):
        course, holder = Course.model_validate(plotted.model_dump()), _holder(ctx, ship, command)
        put_in_blackbox(ctx, ctx.documents.add(course, plotted.id), holder)
        if result.recovering and ctx.gm and not holder:  # it is for the ship, not for the GM who rolled
            course.owner = ship.owner
        ctx.granted.add(course.ref)
    return replace(result, made=tuple(id for id in result.ends if not ctx.documents.stored(f"system:{id}")))


def _recovery_name(ctx: CommandContext, destination: str) -> str:
    end = ctx.name(System, destination)[:60]
    names = chain([f"Recovery to {end}"], (f"Recovery {number} to {end}" for number in count(2)))
    return next(name for name in names if not ctx.named(Course, name))


def keep_improvement(ctx: CommandContext, ship: Ship, result: Improved) -> Improved:
    course, holder = ctx.need(Course, result.course), _holder(ctx, ship, ctx.command)
    if course.owner is None:
        course = ctx.add(course.model_copy(deep=True, update={"copy_of": course.id}))
        put_in_blackbox(ctx, course, holder)
        ctx.granted.add(course.ref)
    assert result.numbers is not None
    course.difficulty, course.malf = result.numbers
    course.untested, course.improved, course.feeling = True, True, None
    if result.barred:  # on the original too, or dropping the copy would lift the bar
        for spoilt in filter(None, (course, ctx.documents.load(Course, course.copy_of))):
            ctx.save(spoilt).barred.append(_worker(ctx, holder))
    return replace(result, course=ctx.save(course).id)
