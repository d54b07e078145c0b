"""Whose blackbox holds a course, and who else may use it."""

from bot.engine.context import CommandContext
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


def flyable_course(ctx: CommandContext, ship: Ship, text: str) -> Course:
    """A crew may fly their astrogator's courses by exact name, though they cannot list them."""
    astrogator = seated(ctx, ship, "astrogator")
    if astrogator and (ctx.gm or is_theirs(ctx, ship)):
        tagged = ctx.documents.peek(f"course:{text[1:]}") if text.startswith("#") else None
        for course in [tagged] if isinstance(tagged, Course) else ctx.documents.keyed(Course, fold(text)):
            if holds(astrogator, course) and (ctx.gm or on_chart(course, ctx.documents)):
                ctx.granted.add(course.ref)
                ctx.named_a_secret = True
                return ctx.need(Course, course.id)
    return ctx.find(Course, text)


def put_in_blackbox(ctx: CommandContext, course: Course, character: Character | None) -> None:
    """An NPC's blackbox is marked as nobody's, so that only GMs see into it."""
    course.character = character.id if character else None
    course.owner = (character.owner or Course.NPC) if character else ctx.me
