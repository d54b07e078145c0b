from collections.abc import Mapping
from typing import Any

from bot.engine.context import CommandContext
from bot.engine.options import flag, option
from bot.engine.shared_options import Paged, Shared, new_name
from bot.engine.suggest import among
from bot.play.holds import quantity
from bot.play.options import OnShip, ship_name
from bot.play.ships import pick_ship
from rules.space.hold import CREDITS, hold_of


def _items(ctx: CommandContext, filled: Mapping[str, Any]) -> list[str]:
    items = hold_of(pick_ship(ctx, filled.get("ship")).state).items
    return [CREDITS, *(item.name for key, item in sorted(items.items()) if key != CREDITS)]


def _charges(ctx: CommandContext, filled: Mapping[str, Any]) -> list[str]:
    return [charge.name for charge in hold_of(pick_ship(ctx, filled.get("ship")).state).charges.values()]


class Counted(OnShip):
    item: str = new_name("What it is; credits are the purse", suggest=among(_items))
    amount: float = quantity("How many, or how much", default=...)


class Add(Counted):
    """Put cargo, stores or credits aboard"""

    verb = "hold add"

    tons: float | None = quantity("The room that this lot takes, in all")


class Remove(Counted):
    """Spend, use or unload something"""

    verb = "hold remove"


class Give(Counted):
    """Hand something to a ship at the same place"""

    verb = "hold give"

    to: str = ship_name("The ship that gets it", default=...)


class Capacity(OnShip):
    """Say how much cargo a ship can carry"""

    verb = "hold capacity"

    cargo: float = quantity("In tons", default=...)


class Recurring(OnShip):
    """GM: charge wages, air or a mortgage as a ship's clock passes"""

    verb = "hold recurring"
    gm = True

    item: str = new_name("What is charged", default=CREDITS, suggest=among(_items))
    amount: float | None = quantity("How much, each time")
    days: float | None = option("How often", 0.05, 1e5)
    name: str | None = new_name("What it is for, such as Wages", default=None, suggest=among(_charges))
    stop: bool = flag("End the charge of that name or item")


class Show(OnShip, Paged, Shared):
    """A ship's purse, cargo, debts and recurring charges"""

    verb = "hold show"
