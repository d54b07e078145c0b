"""Plotting a new course, and improving one."""

import math
from collections.abc import Iterable
from typing import Literal, NamedTuple

from rules.astrogation.checks import Check, Grade, Result, Task, time_factor
from rules.astrogation.house import AstrogationRules
from rules.astrogation.jump import RANDOM_MALF
from rules.astrogation.schools import Astrogator, Technique
from rules.dice import Dice
from rules.exact import exact
from rules.modifiers import Modifier, applying

Aspect = Literal["difficulty", "malf"]
PLOTTING, ON_SITE, AFTER_MARGINAL_FAILURE = -10, 2, 2


class Work(NamedTuple):
    task: Task
    hours: float


class Plot(NamedTuple):
    check: Check
    numbers: tuple[int, int] | None  # difficulty and Malf, if a course came of it


class Gain(NamedTuple):
    difficulty: int = 0
    malf: int = 0
    barred: bool = False


def plotting_work(
    astrogator: Astrogator,
    distance_pc: float,
    others: Iterable[Modifier],
    rules: AstrogationRules,
    *,
    time: int = 0,
    on_site: bool = False,
    uncharted: bool = False,
) -> Work:
    modifiers = (
        *astrogator.penalty("plotting", PLOTTING, Technique.PLOTTING),
        *applying(
            (f"for {distance_pc:,.7g} pc", -math.ceil(exact(distance_pc) / 500)),
            ("on site", ON_SITE * on_site),
            ("uncharted", -abs(rules.uncharted_penalty) * uncharted),
        ),
        *astrogator.quirk("plotting", astrogator.school.plotting),
        *astrogator.home,
        *others,
    )
    task = Task(astrogator.label, astrogator.skill, modifiers)
    hours = max(1, 100 - 5 * task.target) * time_factor(time) * astrogator.school.time_factor
    return Work(task.plus(applying(("time", time))), hours)


def plotted_difficulty(result: Result) -> int | None:
    return None if result.grade is Grade.CRITICAL_FAILURE else math.trunc(result.margin / 3)


def roll_plot(task: Task, dice: Dice, rules: AstrogationRules) -> Plot:
    check = task.roll(dice, rules)
    difficulty = plotted_difficulty(check.result)
    return Plot(check, None if difficulty is None else (difficulty, RANDOM_MALF + dice.die()))


def improvement(aspect: Aspect, result: Result) -> Gain:
    critical = result.grade is Grade.CRITICAL_SUCCESS
    if not result.success:
        return Gain(barred=result.grade is Grade.CRITICAL_FAILURE)
    if aspect == "malf":
        return Gain(malf=2 if critical else 1)
    return Gain(difficulty=1 if result.grade is Grade.SUCCESS else 2, malf=int(critical))
