"""A maneuver as it is asked for, and what it takes to fly it from where the ship is."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from rules import units
from rules.errors import Refusal
from rules.flight_plans.maneuvers import Kind, Maneuver
from rules.flight_plans.orbits import arrival_kms, coast_days
from rules.flight_plans.ship import Departing, Imperilled, OffCourse, Thrusters
from rules.space.effects import Burn, Drop, Effect, Elapse, Put, Transfer, apply
from rules.space.parts import Activity
from rules.space.situation import Situation
from rules.space.worlds import World

_CLOSE_ENOUGH = 0.999  # people type the rounded velocity that a card shows


@dataclass(frozen=True, slots=True)
class Leg:
    """`body` is a world's id. The chart and the ship supply whatever is None."""

    kind: Kind
    body: str | None = None
    velocity_kms: float | None = None  # on arrival
    days: float | None = None  # of coasting
    simulations: int = 0
    nimble: bool = False

    def require_sense(self) -> None:
        """Refuse a figure that could never count, wherever the ship is."""
        if self.kind is Kind.CORRECTION and self.body:
            raise Refusal("A correction is flown where the ship is. Leave out body:.")
        if self.days is not None and self.days <= 0:
            raise Refusal("A coast takes some time. Give days: above 0, or leave it out.")
        if self.days and not self.body:
            raise Refusal("days: is the length of a coast. Give body: for the world to coast to.")
        if self.velocity_kms is not None and not (self.body or self.kind is Kind.INSERTION):
            raise Refusal("velocity: is for an insertion, or a coast to another world. Leave it out.")


@dataclass(frozen=True, slots=True)
class Approach:
    """A maneuver, with the coast that brings the ship to its body."""

    situation: Situation  # before the coast
    maneuver: Maneuver
    coast_days: float = 0

    def effects(self, clean: bool, hours: float = 0) -> tuple[Effect, ...]:
        """The coast, these hours of thrust, and what success or failure leaves."""
        ship, kind, body = self.situation.ship, self.maneuver.kind, self.maneuver.body
        effects: list[Effect] = [Elapse(self.coast_days * 24 + hours)]
        velocity_kms = ship.velocity_kms
        if body and self.coast_days:
            velocity_kms = self.maneuver.velocity_kms
            effects.append(Transfer(body.port, velocity_kms))
        elif body and body.system and kind is Kind.INSERTION and ship.to_go_au:
            effects.append(Transfer(body.port, velocity_kms))  # it gives up the trip that it was starting
        if kind is Kind.TRANSFER and body and body.system:
            effects.append(Put(Departing()))
        elif kind is Kind.INSERTION and ship.has(Departing):
            effects.append(Drop(Departing.key))
        owed = ship.part(OffCourse)
        if not clean:
            if body and kind is Kind.INSERTION:
                owed = OffCourse(inserting=body.id, braking_kms=velocity_kms)
            return (*effects, Put(owed or OffCourse()))
        braking_kms = 0.0
        if kind is Kind.INSERTION:
            braking_kms = velocity_kms
            if owed:
                effects.append(Put(OffCourse()))
        elif kind is Kind.CORRECTION:
            effects += [Drop(OffCourse.key), Drop(Imperilled.key)]
            if owed and owed.inserting:
                paid_kms = velocity_kms if owed.braking_kms is None else owed.braking_kms
                braking_kms = min(velocity_kms, paid_kms)
        if braking_kms:
            effects.append(Burn(ship.fitted(Thrusters), change_kms=-braking_kms))
        return tuple(effects)

    def after(self) -> Situation:
        """Once it has been flown well."""
        return replace(self.situation, ship=apply(self.situation.ship, self.effects(clean=True)))


def approach(situation: Situation, leg: Leg) -> Approach:
    """How the ship would come to fly this leg. It refuses one that the ship cannot reach."""
    if leg.kind is Kind.CORRECTION:
        return _correction(situation, leg)
    body, ship = _body(situation, leg), situation.ship
    days = _days_to(situation, body, leg.days) if body else 0
    velocity_kms = arrival_kms(situation, body) if body and days else ship.velocity_kms
    if leg.velocity_kms is not None and (days or leg.kind is Kind.INSERTION):
        velocity_kms = leg.velocity_kms
        if velocity_kms < ship.velocity_kms * _CLOSE_ENOUGH and not situation.gm:
            raise Refusal(
                f"{situation.name} comes in at {units.figure(ship.velocity_kms)} km/s, and only thrust "
                "can slow it. Leave out velocity:, or brake first."
            )
    return Approach(situation, _maneuver(leg, body, velocity_kms), days)


def forecast(situation: Situation, legs: Iterable[Leg]) -> Iterator[Approach]:
    """Each leg's figures if those before it go well. One that is out of reach is figured with no coast."""
    for leg in legs:
        try:
            found = approach(situation, leg)
            situation = found.after()
        except Refusal:
            velocity_kms = situation.ship.velocity_kms if leg.velocity_kms is None else leg.velocity_kms
            found = Approach(situation, _maneuver(leg, _body(situation, leg), velocity_kms))
            if leg.kind is Kind.INSERTION:
                situation = found.after()
        yield found


def _maneuver(leg: Leg, body: World | None, velocity_kms: float) -> Maneuver:
    return Maneuver(leg.kind, body, velocity_kms, leg.simulations, leg.nimble)


def _body(situation: Situation, leg: Leg) -> World | None:
    if not (leg.body or leg.kind.needs_body):
        return None
    body = situation.chart.world(leg.body) if leg.body else situation.world
    if body and body.is_body:
        return body
    if leg.body:
        raise Refusal(
            f"The body for that {leg.kind} is not in /world list. Use another, or /flightplan remove."
        )
    raise Refusal(f"The {leg.kind} maneuver needs a planet or moon. Add body:, or see /world list.")


def _days_to(situation: Situation, body: World, given: float | None) -> float:
    if body.system is None or (situation.world and situation.world.id == body.id):
        return 0
    if body.system != situation.ship.system:
        if situation.stock:
            return 0
        here, there = situation.known_system(), situation.chart.system(body.system)
        raise Refusal(
            f"{body.name} is in {there.name if there else 'another system'}, and {situation.name} is at "
            f"{here.name}. Jump there first."
        )
    days = given or coast_days(situation, body)
    if days is None and not situation.stock:
        raise Refusal(
            f"The chart does not say how long the coast to {body.name} is. "
            "Add days:, or a GM can give each place an orbit with /world set."
        )
    return days or 0


def _correction(situation: Situation, leg: Leg) -> Approach:
    """It is flown where the ship is, unless it completes an insertion at a world that is still a coast away."""
    owed = situation.ship.part(OffCourse)
    body = situation.chart.world(owed.inserting) if owed else None
    if body and body.system and body.system == situation.ship.system:
        days = coast_days(situation, body)
        corrected = apply(situation.ship, [Drop(OffCourse.key), Drop(Imperilled.key)])
        if days and not corrected.obstacle(Activity.TRAVEL):
            return Approach(situation, _maneuver(leg, body, situation.ship.velocity_kms), days)
    return Approach(situation, _maneuver(leg, None, situation.ship.velocity_kms))
