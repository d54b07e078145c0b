from collections.abc import Callable, Sequence

from bot.engine.cards import Card, section
from bot.engine.markup import bold, who
from bot.engine.table import Table
from bot.play.worlds import offer_to_unhide_ends
from data.models.chart import Course, System
from data.models.crew import Character
from rules import units
from rules.astrogation.reach import effective_pc

UNKNOWN = "Difficulty and Malf unknown"


def ends(table: Table, course: Course, far: Callable[[float], str] = units.pc) -> str:
    return f"{' ↔ '.join(table.name(System, end) for end in course.ends)}, {far(course.distance_pc)}"


def numbers(table: Table, course: Course) -> str:
    if not table.sees(course, "numbers"):
        return UNKNOWN
    hazard = f", hazard: {course.hazard}" if course.hazard else ""
    return f"Difficulty {units.signed(course.difficulty)}, Malf {course.malf}{hazard}"


def _marks(table: Table, course: Course) -> list[str]:
    character = table.get(Character, course.character)
    holder = character.name if character else who(course.owner)
    marks = {
        "certified": course.certified and not course.owner,
        f"in {holder}'s blackbox": course.owner,
        "not for resale": course.owner and not course.resale,
        "untested": course.untested,
        f"a {course.feeling} feeling about it": course.feeling,
        "hidden": course.hidden,
    }
    return [mark for mark, holds in marks.items() if holds]


def line(table: Table, course: Course) -> str:
    marks = [mark for mark in _marks(table, course) if mark != "certified"]
    return f"{' · '.join([bold(course.name), *marks])}\n{ends(table, course)}\n{numbers(table, course)}"


def made_note(table: Table, made: Sequence[str]) -> list[str]:
    return [f"New on the chart: {', '.join(table.name(System, id) for id in made)}."] if made else []


def summary(table: Table, course: Course, title: str, made: Sequence[str] = ()) -> Card:
    marks = ", ".join(_marks(table, course))
    card = Card(
        title,
        [ends(table, course), numbers(table, course), marks[:1].upper() + marks[1:], *made_note(table, made)],
    )
    if course.wormholes:
        chain = [f"{wormhole.name} ×{units.figure(wormhole.magnification)}" for wormhole in course.wormholes]
        counts = units.pc(float(effective_pc(course.distance_pc, course.magnifications)))
        card.brief = [*card.lines, f"With {units.count(len(chain), 'wormhole')}, it counts as {counts}"]
        card.fields.append(section("Wormholes", *chain, f"It counts as {counts} for Reach and arrival error"))
    offer_to_unhide_ends(table, course, card)
    return card
