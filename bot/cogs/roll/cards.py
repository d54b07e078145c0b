from bot.engine.cards import Card, banded, chances, faces, section
from rules import units
from rules.expressions import Term, bounds, expression_odds


def written(terms: tuple[Term, ...]) -> str:
    return "".join(f"{'−' if term.factor < 0 else '+'}{term}" for term in terms).removeprefix("+")


def roll_card(terms: tuple[Term, ...], rolled: list[tuple[int, ...]], total: int, reason: str | None) -> Card:
    lines = [f"{term}: {faces(dice)}" for term, dice in zip(terms, rolled, strict=True) if dice]
    formula = [written(terms)] if len(terms) > 1 else []
    return Card(f"{reason or 'Rolled'}: {units.figure(total)}", [*formula, *lines])


def preview_card(terms: tuple[Term, ...]) -> Card:
    (low, high), odds = bounds(terms), expression_odds(terms)
    average = units.figure((low + high) / 2, digits=15)
    card = Card(written(terms), [f"From {units.figure(low)} to {units.figure(high)}, averaging {average}."])
    if odds is None:
        card.lines.append("There are too many results to list.")
    else:
        card.fields.append(section("Odds", chances(banded(odds))))
    return card
