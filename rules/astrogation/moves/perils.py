"""Getting out of a cloud, and dodging a hazard."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.astrogation.checks import Check, Task, task_for
from rules.astrogation.clouds import (
    HOURS_MOVING,
    HOURS_STILL,
    Weather,
    debris_after,
    visibility_after,
    weather,
)
from rules.astrogation.house import AstrogationRules
from rules.astrogation.ship import InCloud, InDanger
from rules.dice import Dice
from rules.errors import Refusal
from rules.modifiers import applying
from rules.odds import Odds, totals
from rules.space.crew import PILOTING
from rules.space.effects import Drop, Effect, Elapse, Put
from rules.space.moves import Facts, Move, Result
from rules.space.parts import Activity, Damaged
from rules.space.situation import Situation


class CloudPlan(NamedTuple):
    """The cloud, and the pilot's task if the ship moves."""

    cloud: InCloud
    piloting: Task | None


@dataclass(frozen=True, kw_only=True)
class Weathered(Result):
    """The visibility and the debris are those that follow the roll."""

    placeless = True

    face: int
    hours: int
    visibility_km: int
    debris: int
    piloting: Check | None

    @property
    def facts(self) -> Facts:
        """The weather, and any pilot's check."""
        facts: Facts = {
            "result": weather(self.face).value,
            "hours": self.hours,
            "visibility_km": self.visibility_km,
            "debris": self.debris,
        }
        if self.piloting:
            facts |= self.piloting.facts | {"collided": not self.piloting.result.success}
        return facts


@dataclass(frozen=True)
class WeatherCloud(Move[CloudPlan, Weathered]):
    """Wait a day in a cloud, or push on for four hours and risk a collision."""

    moving: bool = False
    modifier: int = 0

    def prepare(self, situation: Situation) -> CloudPlan:
        """Only a ship that can maneuver may push on."""
        cloud = InCloud() if situation.stock else situation.ship.part(InCloud)
        if cloud is None:
            raise Refusal(f"{situation.name} is not in a cloud. /ship show says what it can do.")
        if self.moving:
            situation.require(Activity.THRUST)
            return CloudPlan(cloud, cloud.piloting(situation, *applying(("modifier", self.modifier))))
        if self.modifier:
            raise Refusal("A ship that waits rolls no Piloting. Leave out modifier:, or add moving:true.")
        return CloudPlan(cloud, None)

    def carry_out(self, plan: CloudPlan, situation: Situation, dice: Dice) -> Weathered:
        """The pilot rolls for the cloud as it was when the period began."""
        before, face = plan.cloud, dice.die()
        change, hours = weather(face), HOURS_MOVING if plan.piloting else HOURS_STILL
        after = InCloud(
            visibility_km=visibility_after(before.visibility_km, change),
            debris=debris_after(before.visibility_km, before.debris, change),
            eased=change is Weather.EASES,
        )
        effects: list[Effect] = [
            Elapse(hours),
            Drop(InCloud.key) if change is Weather.THROUGH else Put(after),
        ]
        check = plan.piloting.roll(dice, situation.rules(AstrogationRules)) if plan.piloting else None
        if check and not check.result.success:
            effects.append(Put(Damaged()))
        return Weathered(
            effects=tuple(effects),
            face=face,
            hours=hours,
            visibility_km=after.visibility_km,
            debris=after.debris,
            piloting=check,
        )

    def expected(self, plan: CloudPlan, situation: Situation) -> Result:
        """The ship is through in one period."""
        return Result(effects=(Elapse(HOURS_MOVING if plan.piloting else HOURS_STILL), Drop(InCloud.key)))

    def chances(self, plan: CloudPlan) -> Odds[Weather]:
        """Of each change in the cloud."""
        return totals(1).map(weather)


@dataclass(frozen=True, kw_only=True)
class Evaded(Result):
    """`hazard` is None for a stock ship, which had none."""

    placeless = True

    check: Check
    hazard: str | None

    @property
    def facts(self) -> Facts:
        """The check, and whether the ship was hit."""
        return self.check.facts | {"collided": not self.check.result.success}


@dataclass(frozen=True)
class Evade(Move[Task, Evaded]):
    """Take evasive action after coming out of a jump in a hazard."""

    modifier: int = 0

    def prepare(self, situation: Situation) -> Task:
        """There must be a hazard."""
        if not (situation.stock or situation.ship.has(InDanger)):
            raise Refusal(f"{situation.name} has no hazard to evade. For any other piloting, use /check.")
        task = task_for(situation.need(PILOTING), *applying(("modifier", self.modifier)))
        return task.require_possible("a better pilot or a modifier:")

    def carry_out(self, plan: Task, situation: Situation, dice: Dice) -> Evaded:
        """The ship gets clear either way, but a failure damages it."""
        check, danger = plan.roll(dice, situation.rules(AstrogationRules)), situation.ship.part(InDanger)
        effects: list[Effect] = [Drop(InDanger.key)]
        if not check.result.success:
            effects.append(Put(Damaged()))
        return Evaded(effects=tuple(effects), check=check, hazard=danger.hazard if danger else None)

    def expected(self, plan: Task, situation: Situation) -> Result:
        """The ship gets clear unharmed."""
        return Result(effects=(Drop(InDanger.key),))

    def chances(self, plan: Task) -> Odds[bool]:
        """Of getting clear unharmed."""
        return plan.odds().map(lambda score: score.success)
