from bot.cogs.books.astrogation.options import PILOTING, Astrogating
from bot.engine.options import flag
from bot.engine.shared_options import OnShip, Rolling, plain_modifier


class Piloted(Astrogating, OnShip, Rolling):
    skill: int | None = PILOTING.option()
    modifier: int = plain_modifier("Modifier to Piloting, such as for speed")


class Cloud(Piloted):
    """Wait a day in a cloud, or push on for four hours"""

    verb = "cloud"

    moving: bool = flag("Push on, and risk a collision")


class Evade(Piloted):
    """Take evasive action after arriving in a hazard"""

    verb = "evade"
