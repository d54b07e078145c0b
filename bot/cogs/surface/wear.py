"""Damage and crashes, which ships and vehicles take alike."""

from bot.cogs.surface.cards import jolt_line
from bot.core.ships import fitted
from data.models.ship import Craft, Ship
from data.models.surface import Vehicle
from rules.surface.damage import crash_at, crash_jolt
from rules.surface.design import Design
from rules.surface.ship import Airframe, Descending, Destroyed, NamedSystem, OutOfControl, Wear
from rules.surface.tables import Tables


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
    craft.put(
        wear := Wear(heat=was.heat + heat, hull=was.hull + hull, system=was.system + system, named=systems)
    )
    if wear.hull >= build.hull:
        craft.put(Destroyed())
    if wear.system >= build.system:
        craft.put(OutOfControl())


def crash(craft: Craft, speed: int, tables: Tables) -> list[str]:
    """Armor is no help. Returns what to tell the table."""
    row = crash_at(speed, tables)
    harm(craft, hull=row.hull)
    craft.drop(Descending)
    craft.put(jolt := crash_jolt(row, tables))
    if isinstance(craft, Vehicle):
        craft.speed_now = craft.altitude = 0
    return [f"It crashes at Speed {speed}, for {row.hull} Hull Damage.", jolt_line(jolt)]
