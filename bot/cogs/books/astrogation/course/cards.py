"""How a course is shown: as a line in a list, and as a card."""

from collections.abc import Sequence

from bot.engine.cards import Card
from bot.engine.context import CommandContext
from bot.engine.markup import bold, detail, who
from bot.play.crew import named
from bot.play.worlds import offer_to_unhide_ends
from data.models.chart import Course, System
from data.models.crew import Character
from rules import units
from rules.astrogation.reach import effective_pc


def ends(ctx: CommandContext, course: Course) -> str:
    return f"{' ↔ '.join(ctx.name(System, end) for end in course.ends)}, {units.pc(course.distance_pc)}"


def numbers(ctx: CommandContext, course: Course) -> str:
    if not ctx.sees(course, "numbers"):
        return "Difficulty and Malf unknown"
    hazard = f", hazard: {course.hazard}" if course.hazard else ""
    return f"Difficulty {units.signed(course.difficulty)}, Malf {course.malf}{hazard}"


def _marks(ctx: CommandContext, course: Course) -> list[str]:
    character = ctx.get(Character, course.character)
    holder = named(character) if character else who(course.owner)
    marks = {
        "certified": course.certified and not course.owner,
        f"in {holder}'s blackbox": course.owner,
        "not for resale": course.owner and not course.resale,
        "untested": course.untested,
        f"a {course.feeling} feeling about it": course.feeling,
        "hidden": course.hidden,
    }
    return [mark for mark, holds in marks.items() if holds]


def line(ctx: CommandContext, course: Course) -> str:
    marks = [mark for mark in _marks(ctx, course) if mark != "certified"]
    return f"{' · '.join([bold(course.name), *marks])}\n{ends(ctx, course)}\n{numbers(ctx, course)}"


def made_note(ctx: CommandContext, made: Sequence[str]) -> list[str]:
    systems = filter(None, (ctx.get(System, id) for id in made))
    names = ", ".join(f"{system.name} (hidden)" if system.hidden else system.name for system in systems)
    return [f"New on the chart: {names}."] if names else []


def course_card(ctx: CommandContext, course: Course, title: str, made: Sequence[str] = ()) -> Card:
    marks = units.capitalized(", ".join(_marks(ctx, course)))
    card = Card(title, [ends(ctx, course), numbers(ctx, course), marks, *made_note(ctx, made)])
    if course.wormholes:
        chain = [f"{wormhole.name} ×{units.figure(wormhole.magnification)}" for wormhole in course.wormholes]
        counts = units.pc(float(effective_pc(course.distance_pc, course.magnifications)))
        card.lines.append(f"With {units.count(len(chain), 'wormhole')}, it counts as {counts}")
        card.lines += map(detail, ["That is for Reach and arrival error.", *chain])
    offer_to_unhide_ends(ctx, course, card)
    return card
