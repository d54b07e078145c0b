"""The d100 test. Dice read 0 to 99."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from rules.dice import Dice
from rules.modifiers import Modifier, total
from rules.odds import Odds
from rules.space.crew import Hand
from rules.space.moves import Facts

D100 = Odds.among(range(100))
LOWEST_PILOT_ROLL = 10
POINT = 10  # percent


class Verdict(StrEnum):
    """How a test went."""

    SUCCESS = "success"
    FAILURE = "failure"
    FUMBLE = "fumble"


class Score(NamedTuple):
    """The margin is at least 0 on a success, and at most −1 otherwise."""

    margin: int
    verdict: Verdict

    @property
    def success(self) -> bool:
        """Whether the test passed."""
        return self.verdict is Verdict.SUCCESS


@dataclass(frozen=True, slots=True)
class Trial:
    """A test before its roll. `verified` turns a Fumble into a success."""

    label: str
    skill: int
    threshold: int
    modifiers: tuple[Modifier, ...]
    cap: int
    verified: bool = False

    @property
    def capped(self) -> int:
        """The sum of the modifiers, held within the cap."""
        return max(-self.cap, min(self.cap, total(self.modifiers)))

    @property
    def target(self) -> int:
        """The highest roll that passes."""
        return self.skill - self.threshold + self.capped

    def score(self, roll: int) -> Score:
        """What this roll makes of it."""
        return judge(self.target, roll, self.verified)

    def odds(self) -> Odds[Score]:
        """Over the hundred faces."""
        return D100.map(self.score)

    def facts(self, roll: int) -> Facts:
        """What the log records of this roll."""
        margin, verdict = self.score(roll)
        return {
            "threshold": self.threshold,
            "target": self.target,
            "roll": roll,
            "margin": margin,
            "outcome": verdict.value,
        }


def hindrances(hand: Hand) -> tuple[Modifier, ...]:
    """Whatever hinders the one who rolls, in percent."""
    return tuple(Modifier(name, points * POINT) for name, points in hand.hindrances)


def roll_d100(dice: Dice) -> int:
    """0 to 99."""
    return dice.die(100, lowest=0)


def judge(target: int, roll: int, verified: bool = False) -> Score:
    """0 always passes and 99 always fails. A failed double is a Fumble, unless it was verified."""
    if roll == 0 or roll <= min(target, 98):
        return Score(max(0, target - roll), Verdict.SUCCESS)
    if roll % 11:
        return Score(min(-1, target - roll), Verdict.FAILURE)
    return Score(0, Verdict.SUCCESS) if verified else Score(min(-1, target - roll), Verdict.FUMBLE)


def pilot_roll(die: int, navigator_margin: int) -> int:
    """The pilot's die, as the navigator's plot helps or hinders it."""
    return max(LOWEST_PILOT_ROLL, die - navigator_margin)


def cleanliness(score: Score) -> str:
    """A margin in words."""
    if score.verdict is Verdict.FUMBLE:
        return "fumbled"
    bands = (
        (40, "flawless"),
        (20, "clean, with a couple of trims"),
        (0, "ragged, but done"),
        (-20, "not quite there"),
    )
    return next((words for least, words in bands if score.margin >= least), "well wide")


@cache
def average_chance(level: int) -> Fraction:
    """Of passing with no Threshold and no modifier."""
    return D100.chance(lambda roll: judge(level, roll).success)
