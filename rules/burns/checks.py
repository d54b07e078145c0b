"""The 2d6 check."""

from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Literal

from rules.dice import Dice
from rules.modifiers import Modifier, total
from rules.odds import Odds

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


def kept(faces: tuple[int, ...], edge: Edge | None) -> int:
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

    @property
    def dm(self) -> int:
        return self.skill + total(self.modifiers)

    def effect(self, roll: int) -> int:
        return roll + self.dm - self.target

    def roll(self, dice: Dice) -> "Thrown":
        return Thrown(self, dice.roll(3 if self.edge else 2))

    def odds(self) -> Odds[int]:
        """Of each Effect."""
        return _rolls(self.edge).map(self.effect)


@dataclass(frozen=True, slots=True)
class Thrown:
    throw: Throw
    faces: tuple[int, ...]

    @property
    def roll(self) -> int:
        return kept(self.faces, self.throw.edge)

    @property
    def effect(self) -> int:
        return self.throw.effect(self.roll)
