"""Putting a vehicle aboard a ship, and taking it off. These are the ship's moves."""

from dataclasses import dataclass

from rules.dice import Dice
from rules.errors import Refusal
from rules.space.effects import Put
from rules.space.hull import Descending, Destroyed
from rules.space.moves import Facts, Move
from rules.space.situation import Situation
from rules.space.state import Landed
from rules.surface.changes import VehicleChanges
from rules.surface.moves.base import SurfaceResult, record
from rules.surface.parts import Pinned, Whereabouts
from rules.surface.tables import Tables
from rules.surface.vehicle import VehicleState


@dataclass(frozen=True, kw_only=True)
class Carried(SurfaceResult):
    """`vehicle` is its ref."""

    takes_turn = False
    vehicle: str
    aboard: bool

    @property
    def facts(self) -> Facts:
        """Where it is left."""
        return {"aboard": self.aboard}


def _ground(situation: Situation, doing: str) -> Whereabouts:
    place = situation.ship.place
    if not isinstance(place, Landed):
        raise Refusal(f"{situation.name} must be on the ground to {doing}. Land it with /land touchdown.")
    return Whereabouts(system=place.system, port=place.port)


@dataclass(frozen=True, kw_only=True)
class Load(Move[None, Carried]):
    """Take a vehicle aboard, so that it goes wherever the ship does."""

    vehicle: VehicleState
    tables: Tables

    def prepare(self, situation: Situation) -> None:
        """The ship must have landed on the vehicle's world, unless nobody has placed the vehicle yet."""
        vehicle = self.vehicle
        vehicle.require_right_to("carry off", situation)
        vehicle.require_unloaded("be loaded")
        vehicle.require_not("be loaded", Descending, Pinned)
        vehicle.require_settled(self.tables)
        if vehicle.motion.altitude:
            raise Refusal(f"{vehicle.name} is too high to load. Bring it down with /ground altitude.")
        if where := vehicle.part(Whereabouts):
            here = _ground(situation, f"load {vehicle.name}")
            if where.system:
                situation.known_system()
            if where.apart_from(here, situation.chart):
                raise Refusal(
                    f"{vehicle.name} is on another world. Land there to load it; /vehicle show says which."
                )

    def carry_out(self, plan: None, situation: Situation, dice: Dice) -> Carried:
        """It is parked, with any field off."""
        vehicle = VehicleChanges(self.vehicle, self.tables)
        vehicle.set(field_on=False, clearance_m=None, speed_now=0, range_band=0, gravity_g=None)
        vehicle.do(Put(Whereabouts(ship=situation.ref or situation.name)))
        return Carried(**record(vehicle), vehicle=self.vehicle.ref, aboard=True)


@dataclass(frozen=True, kw_only=True)
class Unload(Move[Whereabouts, Carried]):
    """Put a vehicle on the world where the ship has landed."""

    vehicle: VehicleState
    tables: Tables
    secretly: bool = False  # players may not know where the ship is, so the vehicle must not say

    def prepare(self, situation: Situation) -> Whereabouts:
        """It must be aboard this ship, or not yet placed."""
        vehicle = self.vehicle
        vehicle.require_right_to("leave behind", situation)
        if vehicle.has(Whereabouts) and vehicle.aboard != (situation.ref or situation.name):
            raise Refusal(f"{vehicle.name} is not aboard {situation.name}. /vehicle show says where it is.")
        vehicle.require_not("be unloaded", Descending)
        here = _ground(situation, f"unload {vehicle.name}")
        return Whereabouts() if self.secretly else here

    def carry_out(self, plan: Whereabouts, situation: Situation, dice: Dice) -> Carried:
        """A lift that works is started, and the world's gravity takes hold."""
        vehicle = VehicleChanges(self.vehicle, self.tables)
        vehicle.do(Put(plan))
        if self.vehicle.aboard and not (
            self.vehicle.has(Destroyed) or self.vehicle.disabled("lift emitters", self.tables)
        ):
            vehicle.set(field_on=True, on_wheels=False)
        world = vehicle.craft.world(situation.chart)
        vehicle.set(gravity_g=world.gravity_g if world else None)
        return Carried(**record(vehicle), vehicle=self.vehicle.ref, aboard=False)
