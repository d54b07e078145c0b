"""Damage and crashes, which ships and vehicles take alike."""

from bot.cogs.books.surface.cards import jolt_line
from bot.cogs.books.surface.rolling import Checks
from bot.play.fittings import fitted
from data.models.ship import Craft, Ship
from data.models.surface import Vehicle
from rules.surface.damage import crash_at, crash_jolt
from rules.surface.design import Design
from rules.surface.ship import (
    Airframe,
    Approaching,
    Descending,
    Destroyed,
    Landed,
    NamedSystem,
    OutOfControl,
    Wear,
)


def build_of(craft: Craft) -> Airframe | Design:
    if isinstance(craft, Vehicle):
        return craft.design
    assert isinstance(craft, Ship)
    return fitted(craft, Airframe)


def hull_damage(craft: Craft) -> int:
    return (craft.part(Wear) or Wear()).hull


def harm(
    craft: Craft, *, hull: int = 0, heat: int = 0, system: int = 0, named: NamedSystem | None = None
) -> None:
    was, build = craft.part(Wear) or Wear(), build_of(craft)
    systems = was.named | ({named: was.named.get(named, 0) + system} if named and system else {})
    wear = Wear(heat=was.heat + heat, hull=was.hull + hull, system=was.system + system, named=systems)
    craft.put(wear)
    if wear.system >= build.system:
        craft.put(OutOfControl())
    if wear.hull >= build.hull:
        craft.put(Destroyed())
        _come_down(craft)
        if isinstance(craft, Vehicle):
            craft.field_on = False


def review(craft: Craft) -> None:
    """After a refit, old damage may fill the new track."""
    if craft.has(Wear):
        harm(craft)


def _come_down(craft: Craft) -> None:
    if isinstance(craft, Vehicle):
        craft.speed_now, craft.altitude, craft.clearance_m = 0, 0, None
    elif craft.has(Descending) or craft.has(Approaching):
        craft.put(Landed())
    craft.drop(Descending, Approaching)


def crash(checks: Checks, craft: Craft, speed: int) -> list[str]:
    """Armor is no help. Returns what to tell the table."""
    checks.cite("crash")
    row = crash_at(speed, checks.tables)
    _come_down(craft)
    harm(craft, hull=row.hull)
    craft.put(jolt := crash_jolt(row, checks.tables))
    return [f"It crashes at Speed {speed}, for {row.hull} Hull Damage.", jolt_line(jolt)]
