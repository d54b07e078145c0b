from bot.cogs.books.astrogation.options import Astrogating, Modified, Schooled
from bot.cogs.books.astrogation.transit.commands import Going
from bot.engine.shared_options import Rolling, plain_modifier
from bot.play.options import OnShip, skill_level
from rules.astrogation.skills import ENGINEER


class Microjump(Going, Schooled, Modified):
    """Jump within a system, to cut a trip short"""

    verb = "microjump"
    engineer: int | None = skill_level(ENGINEER)


class Extend(Astrogating, OnShip, Rolling):
    """Stretch the stardrive's Reach for the next jump"""

    verb = "stardrive extend"
    skill: int | None = skill_level(ENGINEER)
    modifier: int = plain_modifier()
