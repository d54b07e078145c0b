from bot.cogs.books.astrogation.jump.commands import Crewed
from bot.cogs.books.astrogation.options import Adjusted, Astrogating, Schooled
from bot.engine.options import option
from bot.engine.shared_options import Shared
from bot.play.options import OnShip, system_name


class Routing(Schooled, Crewed, Astrogating, OnShip, Shared):
    heavy = True
    shared_by_default = False

    from_: str | None = system_name("Where to start; the ship's system if left out")


class Route(Routing, Adjusted):
    """The safest way and the fewest jumps, with exact odds"""

    verb = "route"

    to: str = system_name("Where to go", default=...)


class Map(Routing):
    """Draw the systems, courses and ships that you know of"""

    verb = "chart map"
    rulebook = ""

    around: str | None = system_name("The centre; the ship's system if left out")
    radius: float | None = option("Only this many parsecs out", 0.01, 1e7)
    to: str | None = system_name("Mark the safest route to this system")
