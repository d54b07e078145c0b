"""The d100 test. Dice read 0 to 99."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from rules.dice import Dice
from rules.modifiers import Modifier, total
from rules.odds import Odds

D100 = Odds.among(range(100))
LOWEST_PILOT_ROLL = 10


class Verdict(StrEnum):
    SUCCESS = "success"
    FAILURE = "failure"
    FUMBLE = "fumble"


class Score(NamedTuple):
    margin: int
    verdict: Verdict

    @property
    def success(self) -> bool:
        return self.verdict is Verdict.SUCCESS


@dataclass(frozen=True, slots=True)
class Trial:
    label: str
    skill: int
    threshold: int
    modifiers: tuple[Modifier, ...]
    cap: int
    verified: bool = False

    @property
    def capped(self) -> int:
        return max(-self.cap, min(self.cap, total(self.modifiers)))

    @property
    def target(self) -> int:
        return self.skill - self.threshold + self.capped

    def odds(self) -> Odds[Score]:
        target = self.target
        return D100.map(lambda roll: judge(target, roll, self.verified))


def roll_d100(dice: Dice) -> int:
    return dice.die(100, lowest=0)


def judge(target: int, roll: int, verified: bool = False) -> Score:
    if roll == 0 or roll <= min(target, 98):
        return Score(max(0, target - roll), Verdict.SUCCESS)
    if roll % 11:
        return Score(min(-1, target - roll), Verdict.FAILURE)
    return Score(0, Verdict.SUCCESS) if verified else Score(min(-1, target - roll), Verdict.FUMBLE)


def pilot_roll(die: int, navigator_margin: int) -> int:
    return max(LOWEST_PILOT_ROLL, die - navigator_margin)
