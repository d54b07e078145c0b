from bot.cogs.books.astrogation.options import Astrogating, Modified
from bot.engine.options import Options, flag, option
from bot.engine.shared_options import Rolling
from bot.play.options import Moving, OnShip, skill_level, system_name
from bot.play.worlds import place_name
from rules.astrogation.skills import NAVIGATION
from rules.astrogation.transit import LEAST_ACCEL_G
from rules.space.crew import PILOTING


class Going(Options):
    distance: float | None = option("AU; what remains of the trip if left out", 1e-6, 1e6)
    to: str | None = place_name("The place to go to")
    window: str | None = system_name("Or go to the jump window for this system")


class Throttled(Options):
    accel: float | None = option("G, if less than the torch's best", LEAST_ACCEL_G, 10_000)


class Transit(Going, Throttled, Modified):
    """Fly within a system, under torch drive"""

    verb = "transit"
    leading = "from skill pilot hours date accel"
    does = "trip"
    from_: str | None = place_name("The place to start from")
    skill: int | None = skill_level(NAVIGATION)
    pilot: int | None = skill_level(PILOTING)
    hours: float | None = option("The GM's trip time, in place of the formula", 0.001, 1e6)
    date: str | None = option("Where the planets are on this day: 2250-03-14")
    solo: bool = flag("One person both navigates and pilots")


class FlyIn(Throttled, Moving, Astrogating, OnShip, Rolling):
    """Fly what remains after a jump. It takes the ETA, and no roll"""

    verb = "flyin"


class FindWindow(Astrogating, OnShip, Rolling):
    """Find this week's jump window"""

    verb = "window"
    to: str = system_name("The system to jump to", default=...)
    system: str | None = system_name("The one to leave; the ship's if left out")
