from bot.cogs.books.astrogation.options import NAVIGATION, PILOTING, Astrogating, Modified
from bot.cogs.books.astrogation.places import places_here
from bot.engine.options import Options, flag, option
from bot.engine.shared_options import OnShip, Rolling, system_name
from bot.engine.suggest import among


class Going(Options):
    distance: float | None = option("AU; what remains of the trip if left out", 1e-6, 1e6)
    to: str | None = option("The place to go to", suggest=among(places_here), longest=80)
    window: str | None = system_name("Or go to the jump window for this system")


class Transit(Going, Modified):
    """Fly within a system, under torch drive"""

    verb = "transit"
    does = "trip"

    from_: str | None = option("The place to start from", suggest=among(places_here), longest=80)
    skill: int | None = NAVIGATION.option()
    pilot: int | None = PILOTING.option()
    hours: float | None = option("The GM's trip time, in place of the formula", 0.001, 1e6)
    date: str | None = option("Where the planets are on this day: 2250-03-14")
    accel: float | None = option("G, if less than the torch's best", 0.0001, 10_000)
    solo: bool = flag("One person both navigates and pilots")


class FlyIn(Astrogating, OnShip):
    """Fly what remains after a jump. It takes the ETA, and no roll"""

    verb = "flyin"


class FindWindow(Astrogating, OnShip, Rolling):
    """Find this week's jump window"""

    verb = "window"

    to: str = system_name("The system to jump to", default=...)
    system: str | None = system_name("The one to leave; the ship's if left out")
