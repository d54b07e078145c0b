"""Whose blackbox holds a course, and who else may use it."""

from bot.engine.table import Table
from bot.play.crew import seated
from bot.play.rights import is_theirs
from data.models.chart import Course
from data.models.crew import Character
from data.models.ship import Ship
from data.visibility import on_chart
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
            if holds(astrogator, course) and (table.gm or on_chart(course, table.documents)):
                table.granted.add(course.ref)
                table.named_a_secret = True
                return table.need(Course, course.id)
    return table.find(Course, text)


def put_in_blackbox(table: Table, course: Course, character: Character | None) -> None:
    """An NPC's blackbox is marked as nobody's, so that only GMs see into it."""
    course.character = character.id if character else None
    course.owner = (character.owner or Course.NPC) if character else table.me
