"""The 2d6 check."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Literal

from rules.dice import Dice
from rules.modifiers import Modifier, applying, total
from rules.odds import Odds
from rules.space.crew import Hand, Skill

Edge = Literal["boon", "bane"]
DIFFICULTIES = {
    "simple": 2,
    "easy": 4,
    "routine": 6,
    "average": 8,
    "difficult": 10,
    "very difficult": 12,
    "formidable": 14,
}


UNTRAINED = -3
ASTROGATION = Skill("astrogation-dm", "Astrogation DM", "astrogator", -10, 15, "astrogation", UNTRAINED)
PILOT = Skill("pilot-dm", "Pilot DM", "pilot", -10, 15, "piloting", UNTRAINED)
ENDURANCE = Skill("end-dm", "END DM", "", -10, 15)


def kept(faces: tuple[int, ...], edge: Edge | None) -> int:
    """The total of the two dice that count."""
    return sum(sorted(faces, reverse=edge == "boon")[:2])


@cache
def _rolls(edge: Edge | None) -> Odds[int]:
    return Odds.among(kept(faces, edge) for faces in product(range(1, 7), repeat=3 if edge else 2))


@dataclass(frozen=True, slots=True)
class Throw:
    """A check before its dice."""

    label: str
    skill: int
    target: int
    modifiers: tuple[Modifier, ...] = ()
    edge: Edge | None = None

    @staticmethod
    def by(hand: Hand, target: int, edge: Edge | None, *modifiers: tuple[str, int]) -> "Throw":
        """Someone's check, with whatever hinders them."""
        return Throw(hand.label, hand.level, target, applying(*modifiers, *hand.hindrances), edge)

    @property
    def dm(self) -> int:
        """All that is added to the dice."""
        return self.skill + total(self.modifiers)

    def effect(self, roll: int) -> int:
        """How far this roll is above the target."""
        return roll + self.dm - self.target

    def roll(self, dice: Dice) -> "Thrown":
        """Two dice, or three with a boon or bane."""
        return Thrown(self, dice.roll(3 if self.edge else 2))

    def odds(self) -> Odds[int]:
        """Of each Effect."""
        return _rolls(self.edge).map(self.effect)


@dataclass(frozen=True, slots=True)
class Thrown:
    """A check and its dice."""

    throw: Throw
    faces: tuple[int, ...]

    @property
    def roll(self) -> int:
        """The two dice that count."""
        return kept(self.faces, self.throw.edge)

    @property
    def effect(self) -> int:
        """0 or more is a success."""
        return self.throw.effect(self.roll)


@cache
def average_chance(level: int) -> Fraction:
    """Of passing an Average check."""
    return Throw("", level, DIFFICULTIES["average"]).odds().chance(lambda effect: effect >= 0)
