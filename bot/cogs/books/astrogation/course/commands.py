from collections.abc import Mapping
from typing import Any, Literal

from bot.cogs.books.astrogation.options import Astrogating, Modified, Schooled
from bot.engine.context import CommandContext
from bot.engine.options import Member, Options, flag, option, required
from bot.engine.shared_options import Paged, new_name
from bot.engine.suggest import among
from bot.play.options import character_name, course_name, ship_name, system_name
from data.models.chart import Course
from rules.astrogation.mishaps import CAUSES
from rules.astrogation.plotting import Aspect
from rules.space.worlds import FARTHEST_PC


def parsecs() -> Any:
    return option("Parsecs, if the chart does not say", 0.001, FARTHEST_PC)


def _wormholes(ctx: CommandContext, filled: Mapping[str, Any]) -> list[str]:
    return [wormhole.name for wormhole in ctx.find(Course, filled.get("course", "")).wormholes]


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


class Plotting(Schooled, Modified):
    on_site: bool = flag("The astrogator is on site: +2")


class Plot(Plotting):
    """Plot a new course. Its numbers stay secret until it is flown"""

    verb = "course plot"

    name: str = new_name("A name for the course")
    to: str = system_name("Where it leads", default=...)
    from_: str | None = system_name("Where it starts; the ship's system if left out")
    distance: float | None = parsecs()


class Improve(Plotting, OnCourse):
    """Work on a course's difficulty or its Malf"""

    verb = "course improve"

    aspect: Aspect = required("What to improve")


class Handover(OnCourse):
    with_: Member | None = option("The player who gets the copy")
    character: str | None = character_name("Or the character who does")


class Share(Handover):
    """Give someone a copy of a course in your blackbox"""

    verb = "course share"

    resale: bool = flag("Whether they may pass it on", default=True)
    person: str | None = None  # a sale names its buyer this way,
    price: str | None = None  # and what they must pay, if that is a number,
    payee: str | None = None  # and the id of the ship that is paid


class Sell(Handover):
    """Offer a copy of a course in your blackbox for sale. A GM can offer anyone's"""

    verb = "course sell"

    price: str | None = option(
        "The asking price; a number of credits is paid from the ship's purse", longest=80
    )
    seller: str | None = character_name("Who offers it")
    ship: str | None = ship_name("Which ship is paid, if not the seller's")
    resale: bool = flag("Whether the buyer may pass it on")


class Certify(OnCourse):
    """GM: make a course guild-certified, for everyone"""

    verb = "course certify"
    gm = True


class Feeling(OnCourse):
    """GM: give an astrogator a feeling about an untested course"""

    verb = "course feeling"
    gm = True

    feeling: Literal["good", "bad"] | None = option("Leave out for a truthful one")


class PutWormhole(OnCourse):
    """GM: run a course through a wormhole, or a chain of them"""

    verb = "course wormhole"
    gm = True

    name: str = new_name("The wormhole's name", suggest=among(_wormholes))
    magnification: float = option("It divides the distance by this (2)", 1, 1000, default=2)
    remove: bool = flag("Take it off the course instead")
