"""What dice text is made of. Each part rolls itself, knows its bounds, and is written as text that reads back."""

from __future__ import annotations

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.dice import Dice

MOST_EXPLOSIONS = 10  # of one die
COMPARISONS = {"≥": operator.ge, "≤": operator.le, ">": operator.gt, "<": operator.lt, "=": operator.eq}
D66 = 66


class Comparison(NamedTuple):
    """Such as ≥7. With no sign, it is only a number to measure against."""

    sign: str
    number: int

    def holds(self, value: int) -> bool:
        """For a comparison that has a sign."""
        return bool(COMPARISONS[self.sign](value, self.number))

    def __str__(self) -> str:
        return f"{self.sign}{self.number}".replace("-", "−")


class Selection(NamedTuple):
    """Keep or drop this many of the highest or the lowest."""

    how: str  # kh, kl, dh or dl
    number: int

    def __str__(self) -> str:
        return f"{self.how}{self.number}"


class Fall(NamedTuple):
    """How one handful fell."""

    handful: Handful
    kept: tuple[int, ...]
    dropped: tuple[int, ...] = ()
    extra: tuple[int, ...] = ()  # from explosions

    @property
    def value(self) -> int:
        """Their sum, or how many of them succeed."""
        if counting := self.handful.counting:
            return sum(map(counting.holds, self.kept))
        return sum(self.kept) + sum(self.extra)


@dataclass(frozen=True)
class Handful:
    """Dice of one kind, with at most one of the three rules."""

    count: int
    sides: int | Literal["F"]
    selection: Selection | None = None
    counting: Comparison | None = None
    exploding: bool = False

    @property
    def faces(self) -> range | list[int]:
        """What one die can show, lowest first."""
        if self.sides == D66:
            return [10 * tens + ones for tens in range(1, 7) for ones in range(1, 7)]
        return range(-1, 2) if self.sides == "F" else range(1, self.sides + 1)

    @property
    def keeps(self) -> int:
        """How many of the dice count."""
        if not self.selection:
            return self.count
        how, number = self.selection
        return number if how.startswith("k") else self.count - number

    @property
    def keeps_highest(self) -> bool:
        """Whether those that count are the highest."""
        return bool(self.selection and self.selection.how in ("kh", "dl"))

    @property
    def bounds(self) -> tuple[int, int]:
        """Its lowest value and its highest."""
        faces = self.faces
        if self.counting:
            passes = [self.counting.holds(face) for face in faces]
            return self.count * all(passes), self.count * any(passes)
        throws = 1 + MOST_EXPLOSIONS if self.exploding else 1
        return self.keeps * faces[0], self.keeps * faces[-1] * throws

    def roll(self, dice: Dice, falls: list[Fall]) -> int:
        """All the dice, then each round of explosions. How they fell is added to `falls`."""
        shown = [self._die(dice) for _ in range(self.count)]
        extra: list[int] = []
        latest = shown
        for _ in range(MOST_EXPLOSIONS if self.exploding else 0):
            latest = [self._die(dice) for face in latest if face == self.faces[-1]]
            extra += latest
        ranked = sorted(range(self.count), key=shown.__getitem__, reverse=self.keeps_highest)
        kept, dropped = (
            tuple(shown[index] for index in sorted(part))
            for part in (ranked[: self.keeps], ranked[self.keeps :])
        )
        falls.append(Fall(self, kept, dropped, tuple(extra)))
        return falls[-1].value

    def _die(self, dice: Dice) -> int:
        if self.sides == "F":
            return dice.die(3) - 2
        if self.sides == D66:
            return 10 * dice.die() + dice.die()
        return dice.percentile() if self.sides == 100 else dice.die(self.sides)

    def __str__(self) -> str:
        rule = "!" if self.exploding else self.selection or self.counting or ""
        return f"{self.count}d{self.sides}{rule}"


class Term(NamedTuple):
    """Dice or a bracket, times a factor that holds the sign. With neither, it is a plain number."""

    factor: int
    part: Handful | Sum | None = None

    @property
    def bounds(self) -> tuple[int, int]:
        """The least that it can add, and the most."""
        ends = [self.factor * end for end in (self.part.bounds if self.part else (1, 1))]
        return min(ends), max(ends)

    def __str__(self) -> str:
        sign, size = "−" if self.factor < 0 else "+", abs(self.factor)
        if self.part is None:
            return f"{sign}{size}"
        part = f"({self.part})" if isinstance(self.part, Sum) else self.part
        return f"{sign}{part}" if size == 1 else f"{sign}{part}×{size}"


@dataclass(frozen=True)
class Sum:
    """Terms that are added up."""

    terms: tuple[Term, ...]

    @property
    def bounds(self) -> tuple[int, int]:
        """The lowest total and the highest."""
        ends = [term.bounds for term in self.terms]
        return sum(low for low, _ in ends), sum(high for _, high in ends)

    def leaves(self) -> Iterator[Handful | None]:
        """Each handful, within brackets too, and None for each plain number."""
        for _, part in self.terms:
            yield from part.leaves() if isinstance(part, Sum) else [part]

    def roll(self, dice: Dice, falls: list[Fall]) -> int:
        """From left to right."""
        return sum(factor * (part.roll(dice, falls) if part else 1) for factor, part in self.terms)

    def __str__(self) -> str:
        return "".join(map(str, self.terms)).removeprefix("+")


class Throw(NamedTuple):
    """One total, and the dice that made it."""

    total: int
    falls: list[Fall]


@dataclass(frozen=True)
class Expression:
    """A whole roll: a sum, how many times it is rolled, and what each total is measured against."""

    sum: Sum
    repeats: int = 1
    against: Comparison | None = None

    @property
    def handfuls(self) -> list[Handful]:
        """Of one repeat."""
        return [handful for handful in self.sum.leaves() if handful]

    def roll(self, dice: Dice) -> list[Throw]:
        """Each repeat, in order."""
        records: list[list[Fall]] = [[] for _ in range(self.repeats)]
        return [Throw(self.sum.roll(dice, falls), falls) for falls in records]

    def __str__(self) -> str:
        text = f"{self.repeats}x {self.sum}" if self.repeats > 1 else str(self.sum)
        return f"{text} vs {self.against}" if self.against else text
