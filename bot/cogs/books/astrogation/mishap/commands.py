from bot.cogs.books.astrogation.options import Astrogating
from bot.engine.options import flag
from bot.engine.shared_options import Rolling, plain_modifier
from bot.play.options import OnShip, skill_level
from rules.space.crew import PILOTING


class Piloted(Astrogating, OnShip, Rolling):
    skill: int | None = skill_level(PILOTING)
    modifier: int = plain_modifier("Modifier to Piloting, such as for speed")


class Cloud(Piloted):
    """Wait a day in a cloud, or push on for four hours"""

    verb = "cloud"
    moving: bool = flag("Push on, and risk a collision")


class Evade(Piloted):
    """Take evasive action after arriving in a hazard"""

    verb = "evade"
