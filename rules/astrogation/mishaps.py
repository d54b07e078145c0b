"""Where a jump ends: the arrival, or a diversion, a wrong system or a hazard."""

import math
from dataclasses import dataclass, replace

from rules.astrogation.checks import Check, Grade, Score
from rules.astrogation.jump import Fate, JumpRoll, Plan, blunder, fate, miss_au
from rules.astrogation.travel import LIGHT_HOURS_PER_AU, travel_hours
from rules.dice import Dice

CAUSES = ("dust cloud", "dust cloud", "dust cloud", "dark nebula", "uncharted object", "gravity anomaly")
HAZARDS = (
    "close to a planetoid",
    "close to a comet",
    "in an asteroid field",
    "in a meteor shower",
    "in a planet's gravity well",
    "in a black hole's gravity well",
)
SAFE, ASTRAY = "no mishap", "wrong system"
RULINGS = (*dict.fromkeys(CAUSES), ASTRAY, *HAZARDS, SAFE)


@dataclass(frozen=True, slots=True)
class Arrival:
    """How far off its mark the ship comes out."""

    miss_au: float
    eta_hours: float
    direction: tuple[int, ...]  # two clock faces: around the ecliptic, then across it

    @property
    def wave_hours(self) -> float:
        """When the drive's wave reaches the destination."""
        return self.miss_au * LIGHT_HOURS_PER_AU


@dataclass(frozen=True, slots=True)
class Ending:
    """Everything that the dice say after the checks."""

    fate: Fate
    sevenths: int | None = None  # of the way flown, if diverted
    cause: str | None = None
    hazard: str | None = None
    direction: int = 1  # of the scatter: 1 is straight on, and each pip is 60° clockwise
    scatter_pc: float | None = None
    position: Check | None = None  # the second check, for where in the wrong system
    arrival: Arrival | None = None

    @property
    def in_cloud(self) -> bool:
        """Whether what diverted the ship also blinds it."""
        return any(word in (self.cause or "").casefold() for word in ("cloud", "nebula"))


def end_jump(jump: JumpRoll, dice: Dice, ruling: str | None = None) -> Ending:
    """Roll the rest of the jump's dice. `ruling`, one of RULINGS, overrides the kind of mishap."""
    if jump.tuning and not jump.tuning.result.success:
        return Ending(Fate.BURNOUT)
    plan, result = jump.plan, jump.check.result
    ending = _ruled(jump, dice, ruling) if ruling else _rolled(jump, dice)
    if plan.anywhere:
        ending = _somewhere(jump, ending, dice, endanger=not ruling)
    if ending.sevenths:
        return ending
    error_pc = plan.error_pc
    if plan.anywhere:
        error_pc += ending.scatter_pc or 0
    miss = miss_au(error_pc, ending.position.result if ending.position else result)
    return replace(ending, arrival=Arrival(miss, travel_hours(miss, plan.accel_g), dice.roll(2, 12)))


def _rolled(jump: JumpRoll, dice: Dice) -> Ending:
    met_malf = jump.check.roll >= jump.malf
    known = fate(jump.check.result, met_malf, jump.plan.anywhere) or blunder(dice.die())
    if known is Fate.DIVERTED:
        return Ending(known, dice.die(), jump.plan.own_hazard or CAUSES[dice.die() - 1])
    if known is Fate.WRONG_SYSTEM:
        return _astray(jump, dice)
    if known is Fate.HAZARD:
        hazard = roll_hazard(dice)
        return Ending(known, dice.die() if met_malf else None, hazard=hazard)
    return Ending(known)


def _ruled(jump: JumpRoll, dice: Dice, ruling: str) -> Ending:
    if ruling in CAUSES:
        return Ending(Fate.DIVERTED, dice.die(), ruling)
    if ruling in HAZARDS:
        return Ending(Fate.HAZARD, hazard=ruling)
    return _astray(jump, dice) if ruling == ASTRAY else Ending(Fate.ARRIVED)


def _astray(jump: JumpRoll, dice: Dice) -> Ending:
    direction, position = dice.die(), jump.check.task.roll(dice, jump.plan.rules)
    scatter = scatter_pc(jump.plan, jump.check.result)
    return Ending(Fate.WRONG_SYSTEM, direction=direction, scatter_pc=scatter, position=position)


def _somewhere(jump: JumpRoll, ending: Ending, dice: Dice, *, endanger: bool) -> Ending:
    """Anywhere but here: the spot lies d100 percent of Reach away."""
    critical = endanger and jump.check.result.grade is Grade.CRITICAL_FAILURE
    hazard = roll_hazard(dice) if critical else ending.hazard
    direction = ending.direction if ending.position else dice.die()
    return replace(
        ending, hazard=hazard, direction=direction, scatter_pc=jump.plan.reach_pc * dice.die(100) / 100
    )


def roll_hazard(dice: Dice) -> str:
    """One of the six hazards."""
    return HAZARDS[dice.die() - 1]


def scatter_pc(plan: Plan, result: Score) -> float:
    """How far a wrong system lies from the right one."""
    unit = plan.rules.scatter_unit
    half_way = math.ceil(round(plan.distance_pc / 2 / unit, 9)) * unit
    return min(max(1, -result.margin) * unit, max(half_way, unit), plan.reach_pc)
