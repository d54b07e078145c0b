"""A ship's drives and hull on a card: its own, or else the stock ones."""

from data.models.ship import Ship
from rules import units
from rules.space.parts import Drive, Fitting


def heading(ship: Ship, kind: type[Fitting], title: str) -> str:
    return title if ship.state.has(kind) else f"{title} (stock)"


def fuel_gauge(ship: Ship, kind: type[Drive]) -> str:
    drive, left = ship.state.fitted(kind), ship.state.fuel(kind)
    return f"{units.gauge(left, drive.tank)} {drive.fuel_text(left)}"


def stock_notes(ship: Ship, *kinds: type[Fitting]) -> list[str]:
    """A note of the fittings that a move used and the ship lacks, so that stock ones stood in."""
    missing = [kind.key for kind in kinds if not ship.state.has(kind)]
    return [f"Stock {' and '.join(missing)}"] if missing and not ship.stock else []
