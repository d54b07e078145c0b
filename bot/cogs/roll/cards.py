import math
from fractions import Fraction

from bot.core import units
from bot.core.cards import Card, chances, faces, section
from rules.expressions import Term, bounds, expression_odds
from rules.odds import Odds

_ROWS = 16


def written(terms: tuple[Term, ...]) -> str:
    return "".join(f"{'−' if term.factor < 0 else '+'}{term}" for term in terms).removeprefix("+")


def roll_card(terms: tuple[Term, ...], rolled: list[tuple[int, ...]], total: int, reason: str | None) -> Card:
    lines = [f"{term}: {faces(dice)}" for term, dice in zip(terms, rolled, strict=True) if dice]
    formula = [written(terms)] if len(terms) > 1 else []
    return Card(f"{reason or 'Rolled'}: {units.figure(total)}", [*formula, *lines])


def banded(odds: Odds[int]) -> list[tuple[str, Fraction]]:
    """Each total with its chance, or runs of totals if they are too many for a card."""
    totals = sorted(total for total, _ in odds)
    size = math.ceil(len(totals) / _ROWS)
    runs = [totals[start : start + size] for start in range(0, len(totals), size)]
    return [(f"for {_span(run[0], run[-1])}", sum(map(odds.of, run), Fraction(0))) for run in runs]


def _span(low: int, high: int) -> str:
    return units.figure(low) if low == high else f"{units.figure(low)} to {units.figure(high)}"


def preview_card(terms: tuple[Term, ...]) -> Card:
    (low, high), odds = bounds(terms), expression_odds(terms)
    average = units.figure((low + high) / 2, digits=15)
    card = Card(written(terms), [f"From {units.figure(low)} to {units.figure(high)}, averaging {average}."])
    if odds is None:
        card.lines.append("There are too many results to list.")
    else:
        card.fields.append(section("Odds", chances(banded(odds))))
    return card
