"""Simulating and flying a list of maneuvers."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass

from rules.dice import Dice
from rules.errors import Refusal
from rules.flight_plans.flying import Step, ready
from rules.flight_plans.house import FlightRules
from rules.flight_plans.legs import Leg, approach, forecast
from rules.flight_plans.maneuvers import MOST_SIMULATIONS
from rules.flight_plans.moves.maneuver import Maneuvered
from rules.odds import Odds
from rules.space.effects import Elapse
from rules.space.moves import Facts, Move, Result, Ruling
from rules.space.parts import Activity
from rules.space.situation import Situation


def _require_free(situation: Situation, bound_to: str | None) -> None:
    if bound_to not in (None, situation.ref):
        raise Refusal(
            f"Another ship is part of the way through that plan, so {situation.name} cannot use it. "
            "Let that ship finish, or use /flightplan reset once it is on course."
        )


@dataclass(frozen=True, kw_only=True)
class PlanFlown(Maneuvered):
    """`left` counts the legs still ahead, with the correction that a failure calls for."""

    plan: str
    left: int

    @property
    def facts(self) -> Facts:
        """With how far it got."""
        return super().facts | {"flown": len(self.flown), "complete": not self.left}


@dataclass(frozen=True)
class FlyPlan(Move[list[Step], PlanFlown]):
    """Fly legs in turn until one fails, or `most` are done. `bound_to` is the ref of a ship that began them."""

    activity = Activity.THRUST
    legs: Sequence[Leg]
    filed: bool = False
    most: int | None = None
    modifier: int = 0
    plan_id: str = ""
    bound_to: str | None = None

    def prepare(self, situation: Situation) -> list[Step]:
        """Each leg supposes that those before it went well."""
        if not self.legs:
            raise Refusal("That plan has nothing left to fly. See /flightplan add, or /flightplan reset.")
        _require_free(situation, self.bound_to)
        steps = []
        for leg in self.legs[: self.most]:
            found = approach(situation, leg)
            steps.append(ready(found, verified=self.filed, modifier=self.modifier))
            situation = found.after()
        return steps

    def carry_out(self, plan: list[Step], situation: Situation, dice: Dice) -> PlanFlown:
        """A failed leg is not flown again: a correction follows it."""
        flown, left = [], len(self.legs)
        for step in plan:
            flown.append(step.fly(dice))
            if not flown[-1].ending.clean:
                break
            left -= 1
        return PlanFlown(flown=tuple(flown), plan=self.plan_id, left=left).again(situation, dice, Ruling())

    def chances(self, plan: list[Step]) -> Odds[bool]:
        """Of needing no correction."""
        odds = Odds.certain(True)
        for step in plan:
            odds = odds.combine(step.odds().map(lambda ending: ending.clean), operator.and_)
        return odds


@dataclass(frozen=True, kw_only=True)
class Simulated(Result):
    """`legs` are places among those still ahead, from 0, and each gains `runs` simulations."""

    plan: str
    legs: tuple[int, ...]
    runs: int
    minutes: float

    @property
    def facts(self) -> Facts:
        """The time that it took."""
        return {"sim_minutes": self.minutes}


@dataclass(frozen=True)
class Simulate(Move[Simulated, Simulated]):
    """Simulate every leg, or `only` the one at that place, from 0."""

    legs: Sequence[Leg]
    runs: int = 1
    only: int | None = None
    plan_id: str = ""
    bound_to: str | None = None

    def prepare(self, situation: Situation) -> Simulated:
        """A leg's time goes by the Threshold that it will have."""
        _require_free(situation, self.bound_to)
        chosen = tuple(range(len(self.legs))) if self.only is None else (self.only,)
        if any(self.legs[index].simulations + self.runs > MOST_SIMULATIONS for index in chosen):
            raise Refusal(
                f"A leg can be simulated {MOST_SIMULATIONS} times, far past what the modifier cap allows."
            )
        ahead, rules = list(forecast(situation, self.legs)), situation.rules(FlightRules)
        minutes = sum(ahead[index].maneuver.simulation_minutes(rules, self.runs) for index in chosen)
        return Simulated(
            effects=(Elapse(minutes / 60),), plan=self.plan_id, legs=chosen, runs=self.runs, minutes=minutes
        )

    def carry_out(self, plan: Simulated, situation: Situation, dice: Dice) -> Simulated:
        """It rolls nothing."""
        return plan
