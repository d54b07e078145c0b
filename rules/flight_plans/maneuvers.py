"""Each maneuver's Threshold, thrust and rolls."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from rules.bodies import Body
from rules.dice import Dice
from rules.errors import Refusal
from rules.exact import exact
from rules.flight_plans.house import FlightRules
from rules.flight_plans.percentile import Score, Trial, Verdict, judge, pilot_roll, roll_d100
from rules.flight_plans.ship import DANGERS, Thrusters
from rules.modifiers import Modifier, applying
from rules.odds import Odds, totals

SIMULATION_BONUS, MOST_SIMULATIONS = 10, 20


class Kind(StrEnum):
    INSERTION = "insertion"
    TRANSFER = "transfer"
    RAISE = "raise"
    LOWER = "lower"
    INCLINE = "incline"
    RAISE_INCLINE = "raise-incline"
    LOWER_INCLINE = "lower-incline"
    GRAVITY_ASSIST = "gravity-assist"
    AEROBRAKE = "aerobrake"
    CORRECTION = "correction"

    @property
    def needs_body(self) -> bool:
        return self in (Kind.INSERTION, Kind.TRANSFER, Kind.RAISE, Kind.RAISE_INCLINE)


@dataclass(frozen=True, slots=True)
class Maneuver:
    kind: Kind
    body: Body | None = None
    velocity_kms: float = 0
    simulations: int = 0
    nimble: bool = False

    @property
    def about(self) -> Body:
        if self.body is None:
            raise Refusal(f"The {self.kind} maneuver needs a planet or moon. Add body:, or see /body list.")
        return self.body

    def threshold(self, rules: FlightRules) -> int:
        if self.kind is Kind.INSERTION:
            velocity, orbital = exact(self.velocity_kms), exact(self.about.orbital_velocity_kms)
            mismatched = velocity >= 2 * orbital or 2 * velocity <= orbital
            return math.ceil((10 + velocity) / 10) * 10 + 20 * mismatched
        if self.kind is Kind.GRAVITY_ASSIST:
            return rules.gravity_assist
        return 30 if self.kind in (Kind.TRANSFER, Kind.AEROBRAKE) else 20

    def simulation_minutes(self, rules: FlightRules, runs: int) -> float:
        return runs * 15 * self.threshold(rules) / 10

    def thrust_per_pip(self, thrusters: Thrusters) -> list[Fraction]:
        """What each thrust die is multiplied by, altitude first."""
        size = exact(thrusters.size)
        match self.kind:
            case Kind.INSERTION:
                return [abs(exact(self.about.orbital_velocity_kms) - exact(self.velocity_kms))]
            case Kind.TRANSFER:
                return [exact(self.about.orbital_velocity_kms) * exact(self.about.gravity_g)]
            case Kind.RAISE:
                return [exact(self.about.gravity_g) * size]
            case Kind.RAISE_INCLINE:
                return [exact(self.about.gravity_g) * size, size]
            case Kind.LOWER | Kind.INCLINE:
                return [size]
            case Kind.LOWER_INCLINE:
                return [size, size]
        return []

    def thrust(self, thrusters: Thrusters, faces: Iterable[int]) -> int:
        pips = zip(self.thrust_per_pip(thrusters), faces, strict=True)
        rolled = math.ceil(sum(factor * face for factor, face in pips))
        if self.kind is Kind.TRANSFER:
            return rolled + 20
        return max(1, rolled) if self.kind is Kind.INSERTION else rolled

    def trial(
        self,
        label: str,
        skill: int,
        thrusters: Thrusters,
        rules: FlightRules,
        verified: bool,
        others: Iterable[Modifier] = (),
    ) -> Trial:
        modifiers = applying(
            ("verified by traffic control", rules.verified_bonus * verified),
            ("simulated", SIMULATION_BONUS * self.simulations),
            ("Maneuver rating", math.trunc(thrusters.maneuver / 2) * 10 * self.nimble),
            ("engine damage", -10 * thrusters.engine_damage),
            *others,
        )
        return Trial(label, skill, self.threshold(rules), modifiers, rules.modifier_cap, verified)


@dataclass(frozen=True, slots=True)
class Flown:
    maneuver: Maneuver
    trial: Trial
    roll: int
    score: Score
    thrust_faces: tuple[int, ...]
    thrust: int
    turns: int
    pilot: int | None = None  # the skill, if Piloting was rolled
    pilot_die: int = 0

    @property
    def pilot_roll(self) -> int:
        return pilot_roll(self.pilot_die, self.score.margin)

    @property
    def pilot_success(self) -> bool:
        return self.pilot is None or self.pilot_roll <= self.pilot

    @property
    def clean(self) -> bool:
        """Whether it needs no correction."""
        return self.score.success and self.pilot_success


def turns(thrust: int, thrusters: Thrusters) -> int:
    return math.ceil(thrust / exact(thrusters.thrust))


def fly(maneuver: Maneuver, trial: Trial, thrusters: Thrusters, pilot: int | None, dice: Dice) -> Flown:
    roll = roll_d100(dice)
    faces = dice.roll(len(maneuver.thrust_per_pip(thrusters)))
    thrust, score = maneuver.thrust(thrusters, faces), judge(trial.target, roll, trial.verified)
    pilot_die = 0 if pilot is None else roll_d100(dice)
    return Flown(maneuver, trial, roll, score, faces, thrust, turns(thrust, thrusters), pilot, pilot_die)


def roll_danger(dice: Dice) -> str:
    return DANGERS[(dice.die() - 1) // 2]


class Prospect(NamedTuple):
    verdict: Verdict
    pilot_success: bool = True


def maneuver_odds(trial: Trial, pilot: int | None) -> Odds[Prospect]:
    def piloted(score: Score) -> Odds[Prospect]:
        if pilot is None or not score.success:  # then the pilot's die cannot spare the ship a correction
            return Odds.certain(Prospect(score.verdict))
        passes = Counter(pilot_roll(die, score.margin) <= pilot for die in range(100))
        return Odds({Prospect(score.verdict, passed): count for passed, count in passes.items()})

    return trial.odds().then(piloted)


def thrust_odds(maneuver: Maneuver, thrusters: Thrusters) -> Odds[int]:
    faces: Odds[tuple[int, ...]] = Odds.certain(())
    for _ in maneuver.thrust_per_pip(thrusters):
        faces = faces.then(lambda earlier: totals(1).map(lambda face: (*earlier, face)))
    return faces.map(lambda rolled: maneuver.thrust(thrusters, rolled))


def cleanliness(score: Score) -> str:
    if score.verdict is Verdict.FUMBLE:
        return "fumbled"
    bands = (
        (40, "flawless"),
        (20, "clean, with a couple of trims"),
        (0, "ragged, but done"),
        (-20, "not quite there"),
    )
    return next((words for least, words in bands if score.margin >= least), "well wide")
