"""Jumps within a system."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from rules.astrogation.checks import Check, Grade, Result, Task
from rules.astrogation.house import AstrogationRules
from rules.astrogation.schools import Astrogator, Technique
from rules.astrogation.ship import Stardrive
from rules.exact import exact
from rules.modifiers import Modifier, applying
from rules.odds import Odds

RETOOLING_MINUTES = 30


class Skip(NamedTuple):
    """What the checks come to together."""

    margin: int
    hazard: bool

    @property
    def time_share(self) -> Fraction:
        """The travel time that is left, as a share of the normal one."""
        return Fraction(1, max(1, self.margin)) if self.margin >= 0 else Fraction(-self.margin)

    def worse(self, other: "Skip") -> "Skip":
        return Skip(min(self.margin, other.margin), self.hazard or other.hazard)


@dataclass(frozen=True, slots=True)
class Microjump:
    checks: tuple[Check, ...]  # the astrogator's, then any engineer's

    @property
    def skip(self) -> Skip:
        skips = [_skip(check.result) for check in self.checks]
        return skips[0].worse(skips[-1])


def drive_penalty(drive: Stardrive) -> int:
    return 0 if drive.microjump_only else -math.floor(exact(drive.reach) / 500 + Fraction(1, 2))


def astrogator_task(astrogator: Astrogator, drive: Stardrive, others: Iterable[Modifier]) -> Task:
    make = astrogator.school.microjump_make
    suited = make is None or make.casefold() in (drive.make or "").casefold()
    modifiers = (
        *astrogator.penalty("for the drive's Reach", drive_penalty(drive), Technique.MICROJUMP),
        *astrogator.quirk("microjump", astrogator.school.microjump * suited),
        *astrogator.home,
        *others,
    )
    return Task(astrogator.label, astrogator.skill, modifiers)


def engineer_task(label: str, skill: int, drive: Stardrive) -> Task:
    return Task(label, skill, applying(("for the drive's Reach", drive_penalty(drive))))


def _skip(result: Result) -> Skip:
    return Skip(result.margin, result.grade is Grade.CRITICAL_FAILURE)


def microjump_odds(tasks: tuple[Task, ...], rules: AstrogationRules) -> Odds[Skip]:
    first, *rest = (task.odds(rules).map(_skip) for task in tasks)
    return first.then(lambda skip: rest[0].map(skip.worse)) if rest else first
