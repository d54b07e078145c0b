"""Putting a vehicle aboard a ship, and taking it off."""

from dataclasses import dataclass
from typing import Self

from rules.dice import Dice
from rules.errors import Refusal
from rules.space.effects import Put
from rules.space.hull import Descending, Destroyed
from rules.space.moves import Facts, Secret
from rules.space.parts import Activity
from rules.space.situation import Situation
from rules.space.state import Landed
from rules.surface.moves.base import SurfaceResult, VehicleMove, record
from rules.surface.parts import Pinned, Whereabouts


@dataclass(frozen=True, kw_only=True)
class Carried(SurfaceResult):
    """The vehicle has been loaded or unloaded."""

    aboard: bool

    @property
    def facts(self) -> Facts:
        """Where it is left."""
        return {"aboard": self.aboard}

    def without(self, secret: Secret) -> Self:
        """It names neither the ship nor the world."""
        return self


def _ground(ship: Situation, doing: str) -> Whereabouts:
    place = ship.ship.place
    if not isinstance(place, Landed):
        raise Refusal(f"{ship.name} must be on the ground to {doing}. Land it with /land touchdown.")
    return Whereabouts(system=place.system, port=place.port)


@dataclass(frozen=True, kw_only=True)
class Load(VehicleMove[None, Carried]):
    """Take a vehicle aboard, so that it goes wherever the ship does."""

    ship: Situation

    def prepare(self, situation: Situation) -> None:
        """The ship must have landed on the vehicle's world, unless nobody has placed the vehicle yet."""
        vehicle = self.vehicle
        vehicle.require_right_to("carry off", situation)
        vehicle.require_unloaded("be loaded")
        vehicle.require_not("be loaded", Descending, Pinned)
        vehicle.require_settled(self.tables)
        if vehicle.motion.altitude:
            raise Refusal(f"{vehicle.name} is too high to load. Bring it down with /ground altitude.")
        self.ship.require(Activity.WORK)
        if where := vehicle.part(Whereabouts):
            here = _ground(self.ship, f"load {vehicle.name}")
            if where.system:
                self.ship.known_system()
            if where.apart_from(here, situation.chart):
                raise Refusal(
                    f"{vehicle.name} is on another world. Land there to load it; /vehicle show says which."
                )

    def carry_out(self, plan: None, situation: Situation, dice: Dice) -> Carried:
        """It is parked, with any field off."""
        vehicle = self.changes()
        vehicle.set(field_on=False, clearance_m=None, speed_now=0, range_band=0, gravity_g=None)
        vehicle.do(Put(Whereabouts(ship=self.ship.ref or self.ship.name)))
        return Carried(**record(vehicle), aboard=True)


@dataclass(frozen=True, kw_only=True)
class Unload(VehicleMove[Whereabouts, Carried]):
    """Put a vehicle on the world where the ship has landed."""

    ship: Situation
    secretly: bool = False  # players may not know where the ship is, so the vehicle must not say

    def prepare(self, situation: Situation) -> Whereabouts:
        """It must be aboard this ship, or not yet placed."""
        vehicle, ship = self.vehicle, self.ship
        vehicle.require_right_to("leave behind", situation)
        if vehicle.has(Whereabouts) and vehicle.aboard != (ship.ref or ship.name):
            raise Refusal(f"{vehicle.name} is not aboard {ship.name}. /vehicle show says where it is.")
        vehicle.require_not("be unloaded", Descending)
        here = _ground(ship, f"unload {vehicle.name}")
        return Whereabouts() if self.secretly else here

    def carry_out(self, plan: Whereabouts, situation: Situation, dice: Dice) -> Carried:
        """A lift that works is started, and the world's gravity takes hold."""
        vehicle = self.changes()
        vehicle.do(Put(plan))
        if self.vehicle.aboard and not (
            self.vehicle.has(Destroyed) or self.vehicle.disabled("lift emitters", self.tables)
        ):
            vehicle.set(field_on=True, on_wheels=False)
        world = vehicle.craft.world(situation.chart)
        vehicle.set(gravity_g=world.gravity_g if world else None)
        return Carried(**record(vehicle), aboard=False)
