from bot.cogs.roll import cards
from bot.cogs.roll.commands import Roll
from bot.engine.cards import Card, roll_it
from bot.engine.commands import action, look_up
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from rules.expressions import read_expression, roll_expression


@action
def roll(table: Table, command: Roll) -> Outcome:
    terms = read_expression(command.text)
    rolled = roll_expression(terms, table.dice)
    total = sum(term.value(faces) for term, faces in zip(terms, rolled, strict=True))
    card = cards.roll_card(terms, rolled, total, command.reason)
    return Outcome(
        card, {"total": total, "text": cards.written(terms)}, f"{card.title} ({cards.written(terms)})"
    )


@look_up
def roll_odds(table: Table, command: Roll) -> Card:
    card = cards.preview_card(read_expression(command.text))
    card.buttons.append(roll_it(command))
    return card
