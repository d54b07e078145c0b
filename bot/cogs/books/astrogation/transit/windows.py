"""Jump windows, and how far a ship is from one."""

from bot.engine.table import Table
from bot.play.fittings import fitted
from data.models.astrogation import Window
from data.models.chart import System
from data.models.ship import Ship
from rules.astrogation import windows
from rules.astrogation.house import AstrogationRules
from rules.astrogation.ship import Torch
from rules.astrogation.travel import travel_hours
from rules.errors import Refusal


def window_record(table: Table, system: System, toward: System) -> Window | None:
    found = table.documents.keyed(Window, f"{system.id} {toward.id}")
    return table.get(Window, found[-1].id) if found else None


def set_out(table: Table, ship: Ship, system: System, toward: System) -> bool:
    position = ship.position
    return table.sees(ship, "position") and (position.system, position.window) == (system.id, toward.id)


def standing_au(table: Table, ship: Ship, system: System, toward: System) -> float | None:
    """The window that holds for this ship: the one it set out for, or that of its week."""
    if set_out(table, ship, system, toward):
        return ship.position.window_au
    record = window_record(table, system, toward)
    rolls = reversed(record.rolls) if record else ()
    return next((au for rolled, au in rolls if 0 <= ship.clock - rolled < windows.WEEK_HOURS), None)


def way_to_window(table: Table, ship: Ship, system: System, toward: System) -> tuple[float, float]:
    """The window's distance, and how much of that the ship has still to fly."""
    distance = standing_au(table, ship, system, toward)
    if distance is None:
        raise Refusal(
            f"Nobody has found this week's window for {toward.name}. Use /window to:{toward.name} first."
        )
    return distance, ship.position.remaining_au if set_out(table, ship, system, toward) else distance


def hours_off_window(table: Table, ship: Ship, system: System, toward: System, typed: float | None) -> float:
    if ship.stock or system.status == "deep space" or not table.rules(AstrogationRules).track_windows:
        return typed or 0
    if typed is not None:
        table.require_trust("overrule the tracked distance to the window")
        return typed
    return travel_hours(way_to_window(table, ship, system, toward)[1], fitted(ship, Torch).accel)
