"""Single burns, which change the velocity or the heading and cover no distance."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rules.burns.drive import Gauges, fire, require_fuel, slowed_recovery, working_thrust
from rules.burns.ship import BURN_HOURS, Disabled, OffHeading, Rocket
from rules.burns.trips import Firing, accelerate, brake, falling_dice
from rules.dice import Dice
from rules.errors import Refusal, ShortOfFuel
from rules.exact import tidy
from rules.odds import Odds, totals
from rules.space.crew import Injuries
from rules.space.effects import Add, Drop, Effect, Put
from rules.space.moves import Choices, Facts, Move, Result
from rules.space.parts import Activity
from rules.space.situation import Situation


@dataclass(frozen=True, kw_only=True)
class Burned(Result):
    """`fall` is the damage dice for a crew who had no warning."""

    placeless = True
    hours: float
    thrust: float
    gauges: Gauges
    fall: tuple[int, ...] = ()

    @property
    def facts(self) -> Facts:
        """Velocity, fuel, and any damage."""
        return self.gauges.facts | ({"damage": sum(self.fall)} if self.fall else {})


class ThrustPlan(NamedTuple):
    """`fall_dice` is 0 if the crew were warned."""

    hours: float
    thrust: float
    fall_dice: int
    effects: tuple[Effect, ...]
    gauges: Gauges


@dataclass(frozen=True)
class Thrust(Move[ThrustPlan, Burned]):
    """Speed up or brake, a combat round at a time. It may spend the fuel that stopping would take."""

    activity = Activity.THRUST
    burns: int = 1
    brake: bool = False
    thrust: float | None = None
    warned: bool = True

    @classmethod
    def candidates(cls, situation: Situation) -> Iterator[Choices]:
        """One burn, or as much of one as there is fuel for."""
        yield {}
        if left := situation.ship.fuel(Rocket):
            yield {"thrust": left}

    def prepare(self, situation: Situation) -> ThrustPlan:
        """Braking stops at rest."""
        thrust, velocity_kms = working_thrust(situation, self.thrust), situation.ship.velocity_kms
        if self.burns < 1:
            raise Refusal("That needs at least one burn.")
        if self.brake and not velocity_kms:
            raise Refusal(f"{situation.name} is already at rest, so there is nothing to brake.")
        firing = (brake if self.brake else accelerate)(velocity_kms, self.burns, thrust)
        require_fuel(situation, firing.points, "That", "Use fewer burns:, a lower thrust:, or /ship refuel.")
        effects, fall_dice = fire(situation, firing, velocity_kms), 0 if self.warned else falling_dice(thrust)
        return ThrustPlan(firing.hours, thrust, fall_dice, effects, Gauges.of(situation.ship, effects))

    def carry_out(self, plan: ThrustPlan, situation: Situation, dice: Dice) -> Burned:
        """With no warning, everyone aboard takes one roll of damage."""
        fall, others = dice.roll(plan.fall_dice), slowed_recovery(situation, plan.thrust, (0, plan.hours))
        if fall:
            for member in situation.crew:
                others[member.ref] = (*others.get(member.ref, ()), Add(Injuries(damage=sum(fall))))
        return Burned(
            effects=plan.effects,
            others=others,
            hours=plan.hours,
            thrust=plan.thrust,
            gauges=plan.gauges,
            fall=fall,
        )

    def chances(self, plan: ThrustPlan) -> Odds[int]:
        """Of each amount of damage."""
        return totals(plan.fall_dice)


class Correction(NamedTuple):
    """As many correction burns as the tank can pay for, and those that are still `owed`."""

    hours: float
    owed: float
    effects: tuple[Effect, ...]


def correction(situation: Situation, burns: float) -> Correction:
    """Burns at full Thrust that turn the ship and leave its speed as it was."""
    ship, rocket = situation.ship, situation.ship.fitted(Rocket)
    points = 0 if ship.has(Disabled) else min(tidy(burns * rocket.thrust), ship.fuel(Rocket))
    hours, owed = rocket.burns(points) * BURN_HOURS, tidy(burns - rocket.burns(points))
    debt = Put(OffHeading(burns=owed)) if owed > 0 else Drop(OffHeading.key)
    firing = Firing(ship.velocity_kms, points, hours)
    return Correction(hours, owed, (*fire(situation, firing, ship.velocity_kms), debt))


@dataclass(frozen=True, kw_only=True)
class Corrected(Burned):
    """`owed` is the burns that are still to make."""

    owed: float

    @property
    def facts(self) -> Facts:
        """Velocity, fuel, and what is owed."""
        return self.gauges.facts | {"burns_owed": self.owed}


@dataclass(frozen=True)
class Correct(Move[Correction, Corrected]):
    """Make the correction burns that are owed from a jump, as far as the fuel goes."""

    activity = Activity.THRUST

    def prepare(self, situation: Situation) -> Correction:
        """It needs a debt, a drive and some fuel."""
        debt = situation.ship.part(OffHeading)
        if debt is None:
            raise Refusal(
                f"{situation.name} owes no correction burns. To change speed, use /burn thrust.",
                mended_by=["burn thrust"],
            )
        working_thrust(situation)
        if not situation.ship.fuel(Rocket):
            message = f"{situation.name} has no fuel to correct with. Use /ship refuel."
            raise ShortOfFuel(message, Rocket.key, debt.burns * situation.ship.fitted(Rocket).thrust, 0)
        return correction(situation, debt.burns)

    def carry_out(self, plan: Correction, situation: Situation, dice: Dice) -> Corrected:
        """Nothing is rolled."""
        thrust = situation.ship.fitted(Rocket).thrust
        return Corrected(
            effects=plan.effects,
            others=slowed_recovery(situation, thrust, (0, plan.hours)),
            hours=plan.hours,
            thrust=thrust,
            gauges=Gauges.of(situation.ship, plan.effects),
            owed=plan.owed,
        )
