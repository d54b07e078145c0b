"""`/course add`, `edit`, `remove`, `show` and `list`."""

from bot.cogs.books.astrogation.course import cards
from bot.cogs.books.astrogation.course import commands as c
from bot.engine.cards import Card, Pageable, paged
from bot.engine.commands import action, look_up
from bot.engine.context import CommandContext
from bot.engine.outcome import Outcome, drawn, public
from bot.play.blackboxes import put_in_blackbox
from bot.play.charting import find_or_make, settle_distance
from bot.play.worlds import courses_from
from data.filters import ANY, has
from data.models.base import PUBLIC
from data.models.chart import Course, System
from data.models.crew import Character
from rules.errors import Refusal
from rules.names import fold
from rules.space.moves import Facts


@action
def add(ctx: CommandContext, command: c.Add) -> Outcome:
    ctx.claim_name(Course, command.name)
    made: list[System] = []
    ends = [
        find_or_make(ctx, text, command.sector, made, hidden=bool(command.hidden))
        for text in (command.from_, command.to)
    ]
    distance = settle_distance(ctx, ends[0], ends[1], command.distance)
    course = ctx.add(
        Course(name=command.name, origin=ends[0].id, destination=ends[1].id, distance_pc=distance)
    )
    return _numbered(ctx, course, command, made, "is added")


@action
def edit(ctx: CommandContext, command: c.Edit) -> Outcome:
    course, made = ctx.find(Course, command.course), list[System]()
    if command.name and fold(command.name) != course.key:
        ctx.claim_name(Course, command.name)
    course.name = command.name or course.name
    origin, destination = (
        find_or_make(ctx, text, command.sector, made, hidden=course.hidden) if text else ctx.need(System, id)
        for text, id in ((command.from_, course.origin), (command.to, course.destination))
    )
    if command.distance or (origin.id, destination.id) != course.ends:
        typed = command.distance or origin.distance_to(destination) or course.distance_pc
        course.distance_pc = settle_distance(ctx, origin, destination, typed)
    course.origin, course.destination = origin.id, destination.id
    return _numbered(ctx, course, command, made, "is changed")


def _numbered(
    ctx: CommandContext, course: Course, command: c.Numbered, made: list[System], verb: str
) -> Outcome:
    for name, value in command.given("difficulty", "malf", "untested", "hidden").items():
        setattr(course, name, value)
    if command.hazard:
        course.hazard = None if fold(command.hazard) == "none" else command.hazard
    sectors = {fold(ctx.need(System, end).sector or "") for end in course.ends}
    if command.sector and not made and sectors != {fold(command.sector)}:
        raise Refusal(
            "sector: is for a new system, and this names none. /chart edit moves one to another sector."
        )
    if command.owner:
        put_in_blackbox(ctx, course, ctx.find(Character, command.owner))
    facts: Facts = {
        "name": course.name,
        "distance_pc": course.distance_pc,
        "difficulty": course.difficulty,
        "malf": course.malf,
    }
    card = drawn(cards.summary, course, f"{course.name} {verb}", [system.id for system in made])
    return Outcome(card, facts, about=[ctx.save(course)], discreet=not ctx.sees(course, "numbers", PUBLIC))


@action
def remove(ctx: CommandContext, command: c.Remove) -> Outcome:
    course = ctx.find(Course, command.course)
    course.require_owner(ctx.me, "remove", gm=ctx.gm)
    known = ctx.sees(course, audience=PUBLIC)
    ctx.remove(course)
    card = Card(f"{course.name} is removed", requires=[] if known else [f"person:{ctx.me}"])
    return Outcome(public(card) if known else card, {"name": course.name})


@look_up
def show(ctx: CommandContext, command: c.Show) -> Card:
    course = ctx.find(Course, command.course)
    return cards.summary(ctx, course, course.name)


@look_up
def list_courses(ctx: CommandContext, command: c.List) -> Card:
    courses: Pageable[Course]
    if command.system:
        found = courses_from(ctx, ctx.find(System, command.system).id)
        courses = [course for course in found if course.owner or not command.blackbox]
    else:
        courses = ctx.listing(Course, has("owner") if command.blackbox else ANY)
    empty = "None. Plot one with /course plot, or a GM can use /course add."
    return paged("Courses", courses, lambda course: cards.line(ctx, course), command, empty)
