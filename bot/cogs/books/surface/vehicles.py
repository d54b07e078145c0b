"""Which vehicle a command means, and how a move and a card know it."""

from collections.abc import Iterator
from typing import get_args

from bot.cogs.books.surface.options import OnVehicle
from bot.cogs.books.surface.tables import tables_of
from bot.engine.cards import Button
from bot.engine.table import Table
from bot.play.books import Offer
from bot.play.offers import open_buttons
from bot.play.rights import is_theirs, ready, require_idle, require_owner
from bot.play.ships import fresh
from data.models.ship import Ship
from data.models.surface import Vehicle
from rules import units
from rules.errors import Refusal
from rules.space.hull import Descending, NamedSystem
from rules.surface.parts import Jolt, Pinned, RolledOver, Whereabouts
from rules.surface.tables import Tables
from rules.surface.vehicle import VehicleState

BRACE = Offer("Occupant's check", "ground brace")


def pick_vehicle(table: Table, text: str | None) -> Vehicle:
    if text:
        return fresh(table, table.find(Vehicle, text))
    with table.unnoted():
        fleet = table.all(Vehicle)
    fleet = [vehicle for vehicle in fleet if vehicle.owner == table.me and not table.gm] or fleet
    if not fleet:
        raise Refusal("There is no vehicle yet. Try /vehicle add.")
    if len(fleet) > 1:
        raise Refusal(f"Which vehicle: {units.listing(vehicle.name for vehicle in fleet)}? Add vehicle:.")
    return table.need(Vehicle, fleet[0].id)


def driven_vehicle(table: Table, command: OnVehicle) -> Vehicle:
    """One that obeys this person."""
    return ready(table, pick_vehicle(table, command.vehicle))


def owned_vehicle(table: Table, text: str | None) -> Vehicle:
    """One that this person may change."""
    vehicle = pick_vehicle(table, text)
    require_owner(table, vehicle)
    require_idle(table, vehicle)
    return vehicle


def state_of(table: Table, vehicle: Vehicle) -> VehicleState:
    """One whose ship or system has been removed is wherever the table says. A button is judged for its owner."""
    parts, where = dict(vehicle.parts), vehicle.part(Whereabouts)
    if (
        where
        and (where.ship or where.system)
        and not table.documents.peek(where.ship or f"system:{where.system}")
    ):
        del parts[where.key]
    own = table.offering or is_theirs(table, vehicle)
    return VehicleState(ref=vehicle.ref, name=vehicle.name, design=vehicle.design, parts=parts, own=own)


def carrier_of(table: Table, vehicle: Vehicle) -> Ship | None:
    """The ship that it is aboard, if this reader knows of that ship."""
    ref = state_of(table, vehicle).aboard
    return table.get(Ship, ref.partition(":")[2]) if ref else None


def vehicle_buttons(table: Table, vehicle: Vehicle) -> list[Button]:
    return open_buttons(table, vehicle, _offers(state_of(table, vehicle), tables_of(table)))


def _offers(vehicle: VehicleState, tables: Tables) -> Iterator[Offer]:
    motion, jolt = vehicle.motion, vehicle.part(Jolt)
    if jolt and jolt.owed():
        yield BRACE
    if vehicle.failing(tables):
        yield Offer("Drop onto the wheels", "ground liftloss", {"cause": "emitters"})
    if vehicle.has(Descending):
        yield Offer("Regain control", "ground regain")
    if vehicle.has(RolledOver):
        yield Offer("Right it", "ground right")
    if vehicle.has(Pinned) or motion.round in motion.fired.values():
        yield Offer("End turn", "ground turn")
    if vehicle.design.kind.hovers and not motion.field_on:
        yield Offer("Field on", "ground hover", {"field": True})
    if vehicle.aboard:
        yield Offer("Unload", "vehicle unload")
    disabled = any(vehicle.disabled(system, tables) for system in get_args(NamedSystem))
    if disabled or any(condition.repairable for condition in vehicle.conditions):
        yield Offer("Repair", "vehicle repair")
