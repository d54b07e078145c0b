"""Where and when a ship is, as far as the reader may know."""

from bot.engine.markup import aspect, named, veil
from bot.engine.table import Table
from data.models.chart import System
from data.models.ship import Ship
from rules import units
from rules.errors import Refusal
from rules.space.parts import Condition


def together(*ships: Ship) -> None:
    """Ships that act together advance to the later clock."""
    latest = max(ship.clock for ship in ships)
    for ship in ships:
        ship.clock = latest


def whereabouts(table: Table, ship: Ship) -> System | None:
    """The ship's system, if the person acting may know it."""
    return table.get(System, ship.position.system) if table.sees(ship, "position") else None


def known_system(table: Table, ship: Ship) -> System:
    if system := whereabouts(table, ship):
        return system
    raise Refusal(
        f"{ship.name} does not know where it is. The GM can give it a fix, "
        "or it can /blindjump to anywhere but here."
    )


def position_text(table: Table, ship: Ship) -> str:
    position, unknown = ship.position, "Position unknown"
    system = table.documents.load(System, position.system)
    if system is None:
        return unknown
    beyond = table.documents.load(System, position.window)
    goal = f"the window for {named(beyond)}" if beyond else position.place
    if position.remaining_au:
        within = f", {units.au(position.remaining_au)} from {goal or 'port'}"
    else:
        within = (
            f", at {goal}" if goal else ", in open space" * (position.in_space and system.status == "charted")
        )
    return veil(aspect(ship, "position"), named(system) + within, unknown)


def state_lines(table: Table, ship: Ship) -> list[str]:
    """Where the ship is now, for the foot of a card."""
    conditions = ", ".join(condition.describe() for condition in ship.every(Condition))
    moving = f"Moving at {units.figure(ship.velocity_kms)} km/s" if ship.velocity_kms else ""
    lines = [position_text(table, ship), f"Ship's clock: {units.date(ship.clock)}", moving]
    return [line for line in (*lines, conditions[:1].upper() + conditions[1:]) if line]
