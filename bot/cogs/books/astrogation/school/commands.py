from typing import Any

from bot.cogs.books.astrogation.options import Astrogating, school_names
from bot.engine.options import option, required
from bot.engine.shared_options import Paged, Shared, new_name


def _bonus(description: str) -> Any:
    return option(description, -10, 10)


class List(Astrogating, Paged, Shared):
    """The schools and their quirks"""

    verb = "school list"


class Define(Astrogating):
    """GM: make a school, or change one"""

    verb = "school define"
    gm = True

    name: str = new_name("The school's name", suggest=school_names)
    home: str | None = option("Home sectors, split by commas, or none", longest=300)
    malf: int | None = _bonus("Added to every Malf")
    familiar_sector: str | None = new_name("+1 Malf on certified courses from here", default=None)
    plotting: int | None = _bonus("Modifier to plotting")
    blind: int | None = _bonus("Modifier to blind jumps")
    recovery: int | None = _bonus("Modifier to recovery")
    long_reach: int | None = _bonus("The ¾ to full Reach band (normally -3)")
    microjump: int | None = _bonus("Modifier to microjumps")
    microjump_make: str | None = new_name("The make of drive that this needs", default=None)
    time_factor: float | None = option("Multiplies the time of every check", 0.1, 10)
    error_pc: float | None = option("Parsecs added for arrival error", 0, 10_000)


class Remove(Astrogating):
    """GM: remove a school, or reset a built-in one"""

    verb = "school remove"
    gm = True

    name: str = required("Which school", suggest=school_names)
