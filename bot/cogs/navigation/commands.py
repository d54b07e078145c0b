from typing import Any, Literal

from bot.engine.options import option
from bot.engine.shared_options import Shared
from bot.engine.suggest import among
from bot.play.books import in_use
from bot.play.options import OnShip, system_name
from rules.space.crew import Skill

_drives = among(lambda ctx, _: [book.router.drive.key for book in in_use(ctx) if book.router])


def route_skill(skill: Skill, description: str) -> Any:
    """Books share these options, so Discord is told a range that suits all. Each book's own is checked later."""
    return option(description, -10, 60, skill=skill)


def _radius() -> Any:
    return option("Only this many parsecs out", 0.01, 1e7)


class Surveying(OnShip, Shared):
    shared_by_default = False


class Routing(Surveying):
    """The books add their own options."""

    from_: str | None = system_name("Where to start; the ship's system if left out")
    drive: str | None = option("Which drive jumps; the ship's own if left out", suggest=_drives)


class Route(Routing):
    """The best way to another system, with exact odds"""

    verb = "route"
    leading = "from drive skill school pilot engineer"

    to: str = system_name("Where to go", default=...)


class ChartMap(Routing):
    """Draw the systems, courses and ships that you know of"""

    verb = "chart map"
    leading = "around radius to from drive skill school pilot engineer"

    around: str | None = system_name("The centre; the ship's system if left out")
    radius: float | None = _radius()
    to: str | None = system_name("Mark the best route to this system")


class Map(Surveying):
    """Draw where your ship is, and where it is bound"""

    verb = "map"

    view: Literal["system", "stars"] | None = option("The ship's system, or the stars around it")
    radius: float | None = _radius()
