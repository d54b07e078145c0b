"""Which vehicle a command means."""

from bot.engine.table import Table
from bot.play.rights import ready, require_idle, require_owner
from bot.play.ships import fresh
from data.models.surface import Vehicle
from rules import units
from rules.errors import Refusal
from rules.space.parts import Activity


def pick_vehicle(table: Table, text: str | None) -> Vehicle:
    if text:
        return fresh(table, table.find(Vehicle, text))
    fleet = table.all(Vehicle)
    fleet = [vehicle for vehicle in fleet if vehicle.owner == table.me and not table.gm] or fleet
    if len(fleet) != 1:
        names = units.listing(vehicle.name for vehicle in fleet)
        raise Refusal(
            f"Which vehicle: {names}? Add vehicle:."
            if fleet
            else "There is no vehicle yet. Try /vehicle add."
        )
    return table.need(Vehicle, fleet[0].id)


def ready_vehicle(table: Table, text: str | None, activity: Activity | None = None) -> Vehicle:
    return ready(table, pick_vehicle(table, text), activity)


def own_vehicle(table: Table, text: str | None) -> Vehicle:
    vehicle = pick_vehicle(table, text)
    require_owner(table, vehicle)
    require_idle(table, vehicle)
    return vehicle
