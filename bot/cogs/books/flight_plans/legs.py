"""A plan's legs, as the maneuvers that one ship would fly."""

from typing import NamedTuple

from bot.engine.table import Table
from bot.play.crew import Hand
from bot.play.fittings import fitted
from bot.play.worlds import worlds
from data.models.flight_plans import FlightPlan
from data.models.ship import Ship
from rules.errors import Refusal
from rules.flight_plans.house import FlightRules
from rules.flight_plans.maneuvers import Kind, Maneuver
from rules.flight_plans.percentile import Trial
from rules.flight_plans.ship import OffCourse, Thrusters
from rules.modifiers import Modifier


class Step(NamedTuple):
    maneuver: Maneuver
    trial: Trial
    thrusters: Thrusters
    pilot: int | None = None


def steps_ahead(
    table: Table, plan: FlightPlan, ship: Ship, navigator: Hand, others: tuple[Modifier, ...] = ()
) -> list[Step]:
    """Each supposes that those before it succeeded."""
    known, thrusters, rules = worlds(table), fitted(ship, Thrusters), table.rules(FlightRules)
    steps, velocity, astray = [], ship.velocity_kms, ship.part(OffCourse)
    for leg in plan.ahead:
        world = known.get(leg.body or "")
        if leg.kind.needs_body and world is None:
            raise Refusal(
                f"The body for {plan.name}'s {leg.kind} has been removed. Use /flightplan remove on that leg."
            )
        speed = velocity if leg.velocity_kms is None else leg.velocity_kms
        maneuver = Maneuver(leg.kind, world.body if world else None, speed, leg.simulations, leg.nimble)
        trial = maneuver.trial(navigator.label, navigator.level, thrusters, rules, plan.filed, others)
        steps.append(Step(maneuver, trial, thrusters))
        if leg.kind is Kind.INSERTION or (leg.kind is Kind.CORRECTION and astray and astray.inserting):
            velocity = 0
    return steps
