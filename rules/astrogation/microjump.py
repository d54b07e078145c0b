"""Jumps within a system."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from rules.astrogation.checks import Grade, Score, Task, task_for
from rules.astrogation.house import AstrogationRules
from rules.astrogation.schools import Astrogator, Technique
from rules.astrogation.ship import Stardrive
from rules.exact import exact
from rules.modifiers import Modifier, applying
from rules.odds import Odds
from rules.space.crew import Hand

RETOOLING_MINUTES = 30


class Skip(NamedTuple):
    """What the checks come to together."""

    margin: int
    hazard: bool

    @property
    def time_share(self) -> Fraction:
        """The travel time that is left, as a share of the normal one."""
        return Fraction(1, max(1, self.margin)) if self.margin >= 0 else Fraction(-self.margin)

    @property
    def share_covered(self) -> float:
        """Of the distance, which goes as the square of the time. Below 0, the ship is farther off."""
        return float(1 - self.time_share**2)

    def worse(self, other: "Skip") -> "Skip":
        """The lower margin, and a hazard if either has one."""
        return Skip(min(self.margin, other.margin), self.hazard or other.hazard)


def skip_for(*scores: Score) -> Skip:
    """The astrogator's score, with any engineer's."""
    return reduce(Skip.worse, (Skip(score.margin, score.grade is Grade.CRITICAL_FAILURE) for score in scores))


def drive_penalty(drive: Stardrive) -> int:
    """One point for each 500 pc of Reach, rounding halves up."""
    return 0 if drive.microjump_only else -math.floor(exact(drive.reach) / 500 + Fraction(1, 2))


def astrogator_task(astrogator: Astrogator, drive: Stardrive, others: Iterable[Modifier]) -> Task:
    """With the drive's penalty, less any technique, and the school's bonus if the drive suits it."""
    make = astrogator.school.microjump_make
    suited = make is None or make.casefold() in (drive.make or "").casefold()
    return astrogator.task(
        *astrogator.penalty("drive Reach", drive_penalty(drive), Technique.MICROJUMP),
        *astrogator.quirk("microjump", astrogator.school.microjump if suited else 0),
        *others,
    )


def engineer_task(engineer: Hand, drive: Stardrive) -> Task:
    """Retooling the aperture."""
    return task_for(engineer, *applying(("drive Reach", drive_penalty(drive))))


def microjump_odds(tasks: Sequence[Task], rules: AstrogationRules) -> Odds[Skip]:
    """Of each worse margin, with and without a hazard."""
    first, *rest = (task.odds(rules).map(skip_for) for task in tasks)
    return first.combine(rest[0], Skip.worse) if rest else first
