from typing import Any

from bot.cogs.astrogation.options import Astrogating
from bot.core.commands import group
from bot.core.options import Options, flag, option
from bot.core.shared_options import Paged, character_name, course_name, new_name, system_name
from bot.core.suggest import among
from data.models.chart import FARTHEST_PC
from rules.astrogation.mishaps import CAUSES

group("course", "Courses between systems")


def parsecs() -> Any:
    return option("Parsecs, if the chart does not say", 0.001, FARTHEST_PC)


class OnCourse(Astrogating):
    course: str = course_name(default=...)


class Numbered(Options):
    gm = True

    distance: float | None = parsecs()
    difficulty: int | None = option("Modifier to the jump (0 if left out)", -30, 30)
    malf: int | None = option("16 clear line, 14 core, 12 past nebulae", 3, 30)
    hazard: str | None = new_name(
        "What diverts ships on it", default=None, suggest=among(lambda *_: [*dict.fromkeys(CAUSES), "none"])
    )
    untested: bool | None = option("Hide its numbers until it is flown")
    hidden: bool | None = option("Players do not know of it")
    owner: str | None = character_name("Put it in this character's blackbox")
    sector: str | None = new_name("The sector of any new system", default=None)


class Add(Numbered, Astrogating):
    """GM: add a certified course, and any new system it names"""

    verb = "course add"

    name: str = new_name("The course's name")
    from_: str = system_name("One end", default=...)
    to: str = system_name("The other end", default=...)


class Edit(Numbered, OnCourse):
    """GM: change any course"""

    verb = "course edit"

    name: str | None = new_name("Its new name", default=None)
    from_: str | None = system_name("One end")
    to: str | None = system_name("The other end")


class Remove(OnCourse):
    """Remove a course: your own, or any if you are a GM"""

    verb = "course remove"


class Show(OnCourse):
    """A course's ends and numbers"""

    verb = "course show"


class List(Astrogating, Paged):
    """List the courses that you know"""

    verb = "course list"

    system: str | None = system_name("Only those that touch this system")
    blackbox: bool = flag("Only private ones")
