"""A Fumble that format 1 left waiting for the GM."""

from typing import Any

from pydantic import TypeAdapter

from bot.engine.context import CommandContext
from bot.play.worlds import bodies
from data.models.flight_plans import FlightPlan
from rules.dice import Dice
from rules.flight_plans.flying import Pilot, Step
from rules.flight_plans.legs import Leg, forecast
from rules.flight_plans.maneuvers import Kind
from rules.flight_plans.moves import Maneuvered, PlanFlown
from rules.flight_plans.percentile import Trial
from rules.flight_plans.ship import Thrusters
from rules.space.moves import Ruling
from rules.space.situation import Situation


def settle_fumble(
    ctx: CommandContext, situation: Situation, record: dict[str, Any], ruling: Ruling
) -> Maneuvered:
    """Fly its maneuvers again on the same dice, against the same targets."""
    rolls = record["flown"]
    approaches = forecast(situation, [_leg(ctx, rolled["maneuver"]) for rolled in rolls])
    flown = []
    for rolled, approach in zip(rolls, approaches, strict=True):
        trial = TypeAdapter(Trial).validate_python(rolled["trial"])
        pilot = None if rolled["pilot"] is None else Pilot(rolled["pilot"])
        dice = Dice([rolled["roll"], *rolled["thrust_faces"], rolled["pilot_die"]])
        flown.append(Step(approach, trial, situation.ship.fitted(Thrusters), pilot).fly(dice))
    result = Maneuvered(flown=tuple(flown), sim_minutes=record["sim_minutes"])
    if plan := ctx.get(FlightPlan, record["plan"]):
        result = PlanFlown(flown=result.flown, plan=plan.id, left=len(plan.ahead) - len(flown) + 1)
    return result.again(situation, ctx.dice, ruling)


def _leg(ctx: CommandContext, maneuver: dict[str, Any]) -> Leg:
    kind, name = Kind(maneuver["kind"]), maneuver["body"] and maneuver["body"]["name"]
    with ctx.unnoted():
        body = next((world.id for world in bodies(ctx) if world.name == name), None)
    return Leg(kind, body, maneuver["velocity_kms"] if kind is Kind.INSERTION else None)
