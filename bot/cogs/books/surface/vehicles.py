"""Which vehicle a command means, and how a move and a card know it."""

from collections.abc import Iterator
from typing import get_args

from bot.cogs.books.surface.options import OnVehicle
from bot.cogs.books.surface.tables import tables_of
from bot.engine.cards import Button
from bot.engine.context import CommandContext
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


def pick_vehicle(ctx: CommandContext, text: str | None) -> Vehicle:
    if text:
        return fresh(ctx, ctx.find(Vehicle, text))
    with ctx.unnoted():
        fleet = ctx.all(Vehicle)
    fleet = [vehicle for vehicle in fleet if vehicle.owner == ctx.me and not ctx.gm] or fleet
    if not fleet:
        raise Refusal("There is no vehicle yet. Try /vehicle add.")
    if len(fleet) > 1:
        raise Refusal(f"Which vehicle: {units.listing(vehicle.name for vehicle in fleet)}? Add vehicle:.")
    return ctx.need(Vehicle, fleet[0].id)


def driven_vehicle(ctx: CommandContext, command: OnVehicle) -> Vehicle:
    """One that obeys this person."""
    return ready(ctx, pick_vehicle(ctx, command.vehicle))


def owned_vehicle(ctx: CommandContext, text: str | None) -> Vehicle:
    """One that this person may change."""
    vehicle = pick_vehicle(ctx, text)
    require_owner(ctx, vehicle)
    require_idle(ctx, vehicle)
    return vehicle


def state_of(ctx: CommandContext, vehicle: Vehicle) -> VehicleState:
    """One whose ship or system has been removed is wherever the table says. A button is judged for its owner."""
    parts, where = dict(vehicle.parts), vehicle.part(Whereabouts)
    if (
        where
        and (where.ship or where.system)
        and not ctx.documents.peek(where.ship or f"system:{where.system}")
    ):
        del parts[where.key]
    own = ctx.offering or is_theirs(ctx, vehicle)
    return VehicleState(ref=vehicle.ref, name=vehicle.name, design=vehicle.design, parts=parts, own=own)


def carrier_of(ctx: CommandContext, vehicle: Vehicle) -> Ship | None:
    """The ship that it is aboard, if this reader knows of that ship."""
    ref = state_of(ctx, vehicle).aboard
    return ctx.get(Ship, ref.partition(":")[2]) if ref else None


def vehicle_buttons(ctx: CommandContext, vehicle: Vehicle) -> list[Button]:
    return open_buttons(ctx, vehicle, _offers(state_of(ctx, vehicle), tables_of(ctx)))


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
