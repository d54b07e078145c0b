"""Everyday dice text: 3d6+2, 2d-1, d100, 4d6x10."""

import re
import unicodedata
from typing import NamedTuple

from rules.dice import Dice
from rules.errors import Refusal
from rules.odds import Odds, totals

MOST_DICE, MOST_SIDES, MOST_TERMS = 100, 1000, 10
MOST_RESULTS = 1000  # for exact odds
_TERM = re.compile(r"([+-])(?:(\d{0,9})d(\d{1,9}|%)?|(\d{1,9}))(?:x(\d{1,6}))?")
_ALIKE = str.maketrans("−–—‐*×·", "----xxx")


class Term(NamedTuple):
    """Some dice, or a plain number, with its sign and any multiplier."""

    factor: int  # with the sign; a plain number is that many of no dice
    dice: int = 0
    sides: int = 0

    def value(self, faces: tuple[int, ...]) -> int:
        """What these faces add to the total."""
        return self.factor * (sum(faces) if self.dice else 1)

    def odds(self) -> Odds[int]:
        """Of each value that it can add."""
        return totals(self.dice, self.sides).map(lambda total: self.value((total,)))

    def __str__(self) -> str:
        size = abs(self.factor)
        times = "" if size == 1 else f"×{size}"
        return f"{self.dice}d{self.sides}{times}" if self.dice else str(size)


def read_expression(text: str) -> tuple[Term, ...]:
    """The terms of some dice text, or a refusal."""
    spaced = unicodedata.normalize("NFKC", text).lower().translate(_ALIKE).strip()
    packed = "".join(spaced.split())
    packed = packed if packed.startswith(("+", "-")) else f"+{packed}"
    found = list(_TERM.finditer(packed))
    if "".join(match[0] for match in found) != packed or re.search(r"\d\s+\d", spaced):
        raise Refusal(f"“{text}” is not dice text that I know. Try 3d6+2, 2d-1, d100 or 4d6x10.")
    terms = tuple(_term(*match.groups()) for match in found)
    if len(terms) > MOST_TERMS or sum(term.dice for term in terms) > MOST_DICE:
        raise Refusal(f"One roll may have {MOST_DICE} dice, in up to {MOST_TERMS} terms.")
    return terms


def _term(sign: str, count: str | None, sides: str | None, number: str | None, times: str | None) -> Term:
    factor = int(f"{sign}{times or 1}")
    if number:
        return Term(factor * int(number))
    term = Term(factor, int(count or 1), 100 if sides == "%" else int(sides or 6))
    if not term.dice or not 2 <= term.sides <= MOST_SIDES:
        raise Refusal(f"Roll at least one die, of 2 to {MOST_SIDES:,} sides.")
    return term


def roll_expression(terms: tuple[Term, ...], dice: Dice) -> list[tuple[int, ...]]:
    """Each term's faces."""
    return [dice.roll(term.dice, term.sides) for term in terms]


def bounds(terms: tuple[Term, ...]) -> tuple[int, int]:
    """The lowest total and the highest."""
    ends = [sorted((term.value((term.dice,)), term.value((term.dice * term.sides,)))) for term in terms]
    return sum(low for low, _ in ends), sum(high for _, high in ends)


def expression_odds(terms: tuple[Term, ...]) -> Odds[int] | None:
    """None if there are too many results to count quickly."""
    odds = Odds.certain(0)
    for term in terms:
        results = term.dice * (term.sides - 1) + 1
        if results > MOST_RESULTS or len(odds) * results > 20 * MOST_RESULTS:
            return None
        odds = odds.plus(term.odds())
    return odds


def written(terms: tuple[Term, ...]) -> str:
    """The terms as tidy dice text."""
    return "".join(f"{'−' if term.factor < 0 else '+'}{term}" for term in terms).removeprefix("+")
