"""What a book tells a voyage: its planner, and how each of its legs is typed as an ordinary command."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bot.engine.context import CommandContext
from data.models.chart import World
from data.models.ship import Ship
from rules.space.legs import LegPlanner
from rules.space.state import Port


class BookLegs(NamedTuple):
    """A book's part in voyages. `options` gives none for a move that its planner never proposes."""

    planner: Callable[[CommandContext, Ship], LegPlanner] = lambda ctx, ship: LegPlanner()
    options: Callable[[CommandContext, Ship, object], dict[str, Any]] = lambda ctx, ship, move: {}


def port_option(ctx: CommandContext, ship: Ship, port: Port) -> str:
    """What `to:` must say to mean this port of the ship's system."""
    return port.called or f"#{port.world if ctx.get(World, port.world) else ship.state.system}"
