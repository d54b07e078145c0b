from bot.engine.options import Member, Options, flag, option
from bot.engine.shared_options import Paged, Shared, new_name
from bot.play.classes import class_name
from bot.play.holds import quantity
from bot.play.options import OnShip, ship_name, system_name


class Add(Options):
    """Register a ship"""

    verb = "ship add"

    name: str = new_name("The ship's name")
    class_: str | None = class_name("A ready-made ship, such as a scout or a trader")
    at: str | None = system_name("Its system; the campaign's home if left out")
    cargo: float | None = quantity("The tons of cargo that it can carry")
    owner: Member | None = option("GM: the player who owns it")
    hidden: bool = flag("GM: players do not know of it")


class Show(OnShip, Shared):
    """Where a ship is, its state, and what it can do next"""

    verb = "ship show"
    stock: bool = flag("Give the figures of its stock fittings too")


class List(Paged, Shared):
    """List the ships"""

    verb = "ship list"

    retired: bool = flag("List the retired ones instead")


class Use(Options):
    """Make a ship this channel's usual one"""

    verb = "ship use"

    ship: str = ship_name(default=...)


class Rename(OnShip):
    """Rename a ship"""

    verb = "ship rename"

    name: str = new_name("Its new name")


class Lock(OnShip):
    """Let only its owner, its crew and GMs fly a ship"""

    verb = "ship lock"

    locked: bool = flag("False unlocks it", default=True)


class Retire(OnShip):
    """Take a ship out of play, keeping its log"""

    verb = "ship retire"

    retired: bool = flag("False brings it back", default=True)


class Refuel(OnShip):
    """Fill a ship's tanks"""

    verb = "ship refuel"

    skim: bool = flag("Skim a gas giant")
    from_: str | None = ship_name("Take the fuel from this ship, which is beside it")
    rescue: bool = flag("Free, and anywhere, if the GM agrees")


class Repair(OnShip):
    """Mend a ship's drives and damage"""

    verb = "ship repair"

    hours: float = option("How long the work takes", 0, 1e5, default=0)
    rescue: bool = flag("Free, and anywhere, if the GM agrees")


class Wait(OnShip):
    """Let time pass on a ship's clock"""

    verb = "wait"
    days: float = option("How many days", 0, 1e5, default=0)
    hours: float = option("How many hours", 0, 1e6, default=0)
    until: str | None = option("Or until this date: 2250-03-14 18:30")
    for_: str | None = ship_name("Or until its clock matches this ship's")
