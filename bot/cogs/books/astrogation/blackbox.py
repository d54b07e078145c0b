"""Which courses a person may use, and which of their numbers they may know."""

from bot.engine.markup import aspect
from bot.engine.table import Table
from bot.play.crew import seated
from bot.play.rights import is_theirs
from data.models.base import TABLE
from data.models.chart import Course, System
from data.models.crew import Character
from data.models.ship import Ship
from data.store.view import View
from rules.names import fold


def holds(character: Character, course: Course) -> bool:
    """Whether the course is in this character's blackbox."""
    if course.character:
        return course.character == character.id
    return course.owner is not None and course.owner == character.owner


def flyable_course(table: Table, ship: Ship, text: str) -> Course:
    """A crew may fly their astrogator's courses by exact name, though they cannot list them."""
    astrogator = seated(table, ship, "astrogator")
    if astrogator and (table.gm or is_theirs(table, ship)):
        tagged = table.documents.peek(f"course:{text[1:]}") if text.startswith("#") else None
        for course in [tagged] if isinstance(tagged, Course) else table.documents.keyed(Course, fold(text)):
            if holds(astrogator, course) and (table.gm or course.on_chart(table.documents)):
                table.granted.add(course.ref)
                table.named_a_secret = True
                return table.need(Course, course.id)
    return table.find(Course, text)


def numbers_key(table: Table, course: Course | None) -> str:
    """The veil for whatever shows a course's difficulty or Malf, if the table does not know them."""
    return aspect(course, "numbers") if course and not table.sees(course, "numbers", TABLE) else ""


def courses_from(table: View, system: System) -> list[Course]:
    found = [*table.where(Course, "origin", system.id), *table.where(Course, "destination", system.id)]
    return sorted(found, key=lambda course: (course.key, course.precedence(table.audience)))


def put_in_blackbox(table: Table, course: Course, character: Character | None) -> None:
    """An NPC's blackbox is marked as nobody's, so that only GMs see into it."""
    course.character = character.id if character else None
    course.owner = (character.owner or Course.NPC) if character else table.me
