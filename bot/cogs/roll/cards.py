from bot.core import units
from bot.core.cards import Card, chances, faces, section
from rules.expressions import Term, bounds, expression_odds

_ROWS = 16


def written(terms: tuple[Term, ...]) -> str:
    return "".join(f"{'−' if term.factor < 0 else '+'}{term}" for term in terms).removeprefix("+")


def roll_card(terms: tuple[Term, ...], rolled: list[tuple[int, ...]], total: int, reason: str | None) -> Card:
    lines = [f"{term}: {faces(dice)}" for term, dice in zip(terms, rolled, strict=True) if dice]
    return Card(f"{reason or 'Rolled'}: {units.figure(total)}", [written(terms), *lines])


def preview_card(terms: tuple[Term, ...]) -> Card:
    (low, high), odds = bounds(terms), expression_odds(terms)
    card = Card(
        written(terms),
        [f"From {units.figure(low)} to {units.figure(high)}, averaging {units.figure((low + high) / 2)}."],
    )
    if odds is None:
        card.lines.append("There are too many results to list.")
        return card
    totals = sorted(total for total, _ in odds)
    size = -(-len(totals) // _ROWS)
    runs = [totals[start : start + size] for start in range(0, len(totals), size)]
    labels = [f"for {' to '.join(dict.fromkeys(map(units.figure, (run[0], run[-1]))))}" for run in runs]
    rows = [
        (label, sum(map(odds.of, run[1:]), odds.of(run[0]))) for label, run in zip(labels, runs, strict=True)
    ]
    card.fields.append(section("Odds", chances(rows)))
    return card
