"""The 3d6 check, its grades, assists and time spent."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from rules.astrogation.house import STANDARD, AstrogationRules
from rules.dice import Dice
from rules.errors import Refusal
from rules.modifiers import Modifier, total
from rules.odds import Odds, totals

LOWEST_TARGET = 3
EXTRA_TIME = {1: 2, 2: 4, 3: 8, 4: 15, 5: 30}


class Grade(StrEnum):
    CRITICAL_SUCCESS = "critical_success"
    EXCEPTIONAL_SUCCESS = "exceptional_success"
    SUCCESS = "success"
    MARGINAL_FAILURE = "marginal_failure"
    FAILURE = "failure"
    CRITICAL_FAILURE = "critical_failure"


class Result(NamedTuple):
    margin: int
    grade: Grade

    @property
    def success(self) -> bool:
        return self.margin >= 0


def judge(target: int, roll: int, rules: AstrogationRules = STANDARD) -> Result:
    margin = target - roll
    if roll <= 4 or (roll == 5 and target >= 15) or (roll == 6 and target >= 16):
        return Result(max(margin, 0), Grade.CRITICAL_SUCCESS)
    if roll <= min(target, 16):
        return Result(
            margin, Grade.EXCEPTIONAL_SUCCESS if margin >= rules.exceptional_margin else Grade.SUCCESS
        )
    margin = min(margin, -1)
    if roll == 18 or (roll == 17 and target <= 15) or margin <= -10:
        return Result(margin, Grade.CRITICAL_FAILURE)
    return Result(margin, Grade.MARGINAL_FAILURE if -margin <= rules.marginal_failure else Grade.FAILURE)


@dataclass(frozen=True, slots=True)
class Task:
    """A skill and its modifiers, before the dice."""

    label: str
    skill: int
    modifiers: tuple[Modifier, ...] = ()

    @property
    def target(self) -> int:
        return self.skill + total(self.modifiers)

    def plus(self, modifiers: Sequence[Modifier]) -> "Task":
        return Task(self.label, self.skill, (*self.modifiers, *modifiers)) if modifiers else self

    def require_possible(self, remedy: str) -> "Task":
        if self.target < LOWEST_TARGET:
            named = "".join(f", {value:+} {name}" for name, value in self.modifiers)
            raise Refusal(
                f"The target would be {self.target} ({self.label} {self.skill}{named}), "
                f"and nothing under {LOWEST_TARGET} can be tried. Raise it with {remedy}."
            )
        return self

    def roll(self, dice: Dice, rules: AstrogationRules = STANDARD) -> "Check":
        return self.rolled(dice.roll(3), rules)

    def rolled(self, faces: tuple[int, ...], rules: AstrogationRules = STANDARD) -> "Check":
        return Check(self, faces, judge(self.target, sum(faces), rules))

    def odds(self, rules: AstrogationRules = STANDARD) -> Odds[Result]:
        target = self.target
        return totals(3).map(lambda roll: judge(target, roll, rules))


@dataclass(frozen=True, slots=True)
class Check:
    task: Task
    faces: tuple[int, ...]
    result: Result

    @property
    def roll(self) -> int:
        return sum(self.faces)


def assist(result: Result) -> int:
    if result.success:
        return 2 if result.grade is Grade.CRITICAL_SUCCESS else 1
    return -2 if result.grade is Grade.CRITICAL_FAILURE else -1


def time_factor(time: int) -> float:
    """How long a task takes at this time modifier, as a multiple of its base time."""
    return EXTRA_TIME[time] if time > 0 else (10 + time) / 10
