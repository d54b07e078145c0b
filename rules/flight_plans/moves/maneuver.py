"""One maneuver, with no plan."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from rules.dice import Dice
from rules.errors import Refusal
from rules.flight_plans.flying import Flown, Prospect, Step, ready
from rules.flight_plans.house import FlightRules
from rules.flight_plans.legs import Leg, approach
from rules.flight_plans.maneuvers import Kind
from rules.flight_plans.percentile import Verdict
from rules.flight_plans.ship import DANGERS, PILOT, Imperilled
from rules.odds import Odds
from rules.space.effects import Elapse, Put
from rules.space.moves import Choices, Facts, Move, Result, Ruling, Secret
from rules.space.parts import Activity
from rules.space.situation import Situation


@dataclass(frozen=True, kw_only=True)
class Maneuvered(Result):
    """The maneuvers that were rolled. Only the last can have failed, and its Fumble has a `danger`."""

    rulings = DANGERS
    flown: tuple[Flown, ...]
    sim_minutes: float = 0
    danger: str | None = None

    @property
    def facts(self) -> Facts:
        """Those of the last maneuver, with the time that they all took."""
        coast_days = sum(flown.coast_days for flown in self.flown)
        facts = self.flown[-1].facts | {"sim_minutes": self.sim_minutes, "coast_days": coast_days}
        return facts | {"danger": self.danger} if self.danger else facts

    def without(self, secret: Secret) -> Self | None:
        """A hidden position spoils only a maneuver at a world of the chart."""
        if secret.aspect == "position" and not any(flown.located for flown in self.flown):
            return self
        return None

    def again(self, situation: Situation, dice: Dice, ruling: Ruling) -> Self:
        """With its effects, and on a Fumble with the danger that the GM or a d6 picks."""
        effects = (
            Elapse(self.sim_minutes / 60),
            *(effect for flown in self.flown for effect in flown.effects),
        )
        if self.flown[-1].ending.outcome is not Verdict.FUMBLE:
            return replace(self, effects=effects)
        start = len(dice.tape)
        danger = ruling.kind or DANGERS[(dice.die() - 1) // 2]
        effects = (*effects, Put(Imperilled(danger=danger)))
        return replace(self, effects=effects, danger=danger, mishap=True, tape=tuple(dice.tape[start:]))


@dataclass(frozen=True)
class FlyManeuver(Move[Step, Maneuvered]):
    """Fly a maneuver at the world whose id is `body`, after a coast if the ship is elsewhere in its system.

    The pilot rolls for aerobraking, if it is `spontaneous`, or if the situation gives a level of Space Pilot.
    """

    activity = Activity.THRUST
    kind: Kind
    body: str | None = None
    velocity_kms: float | None = None
    days: float | None = None
    simulations: int = 0
    nimble: bool = False
    verified: bool = False
    spontaneous: bool = False
    modifier: int = 0

    @classmethod
    def candidates(cls, situation: Situation) -> Iterator[Choices]:
        """Each kind where the ship is, and at each body of its system."""
        bodies = [world for world in situation.chart.worlds(situation.ship.system) if world.is_body]
        for kind in Kind:
            yield {"kind": kind}
            if kind.needs_body:
                yield from ({"kind": kind, "body": body} for body in bodies)

    def prepare(self, situation: Situation) -> Step:
        """A figure that would count for nothing is refused."""
        leg = Leg(self.kind, self.body, self.velocity_kms, self.days, self.simulations, self.nimble)
        leg.require_sense()
        found = approach(situation, leg)
        if self.days is not None:
            if not situation.stock:
                situation.require_trust("say how long a coast takes")
            if not found.coast_days:
                raise Refusal(f"{situation.name} has no coast to make for this. Leave out days:.")
        if self.velocity_kms is not None and not (found.coast_days or self.kind is Kind.INSERTION):
            raise Refusal("Only an insertion, or a coast to another world, has a velocity:. Leave it out.")
        spontaneous = self.spontaneous or PILOT.key in situation.skills
        return ready(found, verified=self.verified, modifier=self.modifier, spontaneous=spontaneous)

    def carry_out(self, plan: Step, situation: Situation, dice: Dice) -> Maneuvered:
        """The ship coasts and spends its thrust, however the rolls go."""
        minutes = plan.approach.maneuver.simulation_minutes(situation.rules(FlightRules), self.simulations)
        return Maneuvered(flown=(plan.fly(dice),), sim_minutes=minutes).again(situation, dice, Ruling())

    def expected(self, plan: Step, situation: Situation) -> Result | None:
        """A maneuver that needs no correction, after any simulations."""
        minutes = plan.approach.maneuver.simulation_minutes(situation.rules(FlightRules), self.simulations)
        return Result(effects=(Elapse(minutes / 60), *flown)) if (flown := plan.expected()) else None

    def chances(self, plan: Step) -> Odds[Prospect]:
        """Of each way that it can end."""
        return plan.odds()
