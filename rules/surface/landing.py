"""Getting down: entry, descent and touchdown."""

from enum import StrEnum
from typing import NamedTuple

from rules.dice import Dice
from rules.errors import Refusal
from rules.modifiers import Modifier, applying
from rules.odds import Odds
from rules.surface.pools import Net, Pool
from rules.surface.ship import Airframe
from rules.surface.tables import DiceFaces, Surface, Tables

GEAR_FAULT, COLLAPSE, STRESS = PROBLEMS = (
    "a landing gear fault",
    "the ground gives under a strut",
    "a strained hull",
)


class Grade(StrEnum):
    NORMAL = "normal"
    ROUGH = "rough"
    SEVERE = "severe"

    @property
    def heat(self) -> int:
        return {"normal": 0, "rough": 1, "severe": 2}[self.value]

    @property
    def hull_damage(self) -> int:
        return int(self is Grade.SEVERE)


class Touchdown(StrEnum):
    LANDED = "landed"
    PROBLEM = "problem"
    GEAR_FAILURE = "gear_failure"


class Angle(NamedTuple):
    """What the plot hands to the pilot."""

    boons: int
    banes: int

    @property
    def extras(self) -> tuple[Modifier, ...]:
        return applying(("a good plot", self.boons), ("a wrong angle", -self.banes))


def plot_difficulty(charted: bool) -> str:
    return "average" if charted else "hard"


def entry_dice(tables: Tables, atmosphere: str, airframe: Airframe) -> int:
    if airframe.atmospheric == "none":
        raise Refusal(
            "This hull's Atmospheric rating is None, so it cannot enter. Take a shuttle, or refit it with /ship airframe."
        )
    level = tables.entry.atmospheres[atmosphere]
    return tables.difficulty[level] + tables.entry.ratings[airframe.atmospheric]


def angle(plot: Net) -> Angle:
    return Angle(max(0, plot.advantages), 0) if plot.passed else Angle(0, 1)


def entry_grade(flown: Net) -> Grade:
    return Grade.SEVERE if flown.calamities else Grade.NORMAL if flown.passed else Grade.ROUGH


def entry_odds(plot: Pool, fly: Pool, recover: Pool, faces: DiceFaces) -> Odds[tuple[Grade, bool]]:
    """Of each grade, and whether it ends in Uncontrolled Descent."""
    falls = recover.odds(faces).map(lambda result: (Grade.SEVERE, not result.passed))
    angles = plot.odds(faces, advantages=True).map(angle)
    grades = angles.then(lambda given: fly.plus(*given.extras).odds(faces).map(entry_grade))
    return grades.then(lambda grade: falls if grade is Grade.SEVERE else Odds.certain((grade, False)))


def bears(surface: Surface, airframe: Airframe) -> bool:
    return airframe.scale <= surface.scale


def touchdown_difficulty(tables: Tables, surface: Surface, airframe: Airframe) -> str | None:
    """None on a prepared surface, which needs no check."""
    if not airframe.landing:
        raise Refusal(
            "This hull has no Landing Systems, so it cannot set down. Take a shuttle, or refit it with /ship airframe."
        )
    ladder = tables.landing.check_by_scale
    return ladder[max(1, min(airframe.scale, len(ladder))) - 1] if surface.unprepared else None


def touchdown(result: Net) -> Touchdown:
    if result.calamities:
        return Touchdown.GEAR_FAILURE
    return Touchdown.LANDED if result.passed else Touchdown.PROBLEM


def roll_problem(dice: Dice) -> str:
    return PROBLEMS[dice.die(len(PROBLEMS)) - 1]


def touchdown_damage(outcome: Touchdown, problem: str | None) -> int:
    return 2 if outcome is Touchdown.GEAR_FAILURE else int(problem == STRESS)
