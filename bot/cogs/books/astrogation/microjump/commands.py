from bot.cogs.books.astrogation.options import ENGINEER, Astrogating, Modified, Schooled
from bot.cogs.books.astrogation.transit.commands import Going
from bot.engine.commands import group
from bot.engine.shared_options import OnShip, Rolling, plain_modifier

group("stardrive", "Work on the stardrive")


class Microjump(Going, Schooled, Modified):
    """Jump within a system, to cut a trip short"""

    verb = "microjump"

    engineer: int | None = ENGINEER.option()


class Extend(Astrogating, OnShip, Rolling):
    """Stretch the stardrive's Reach for the next jump"""

    verb = "stardrive extend"

    skill: int | None = ENGINEER.option()
    modifier: int = plain_modifier()
