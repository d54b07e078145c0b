from bot.cogs.roll import commands as c
from bot.engine.cards import Card, banded, chances, faces, section
from bot.engine.table import Table
from bot.play.playing import play
from bot.play.ships import no_ship
from bot.play.showing import previews, shows
from data.models.ship import Ship
from rules import units
from rules.errors import Refusal
from rules.expressions import bounds, written
from rules.rolls import RollText, Thrown
from rules.space.situation import Situation


@play(no_ship)
def roll(table: Table, command: c.Roll, ship: Ship) -> RollText:
    return RollText(command.text, command.reason)


def _title(result: Thrown) -> str:
    return f"{result.reason or 'Rolled'}: {units.figure(result.total)}"


@shows("roll", story=lambda table, ship, result: f"{_title(result)} ({written(result.terms)})", foot=False)
def roll_card(table: Table, ship: Ship, result: Thrown) -> Card:
    lines = [f"{term}: {faces(dice)}" for term, dice in zip(result.terms, result.faces, strict=True) if dice]
    formula = [written(result.terms)] if len(result.terms) > 1 else []
    return Card(_title(result), [*formula, *lines])


@previews
def preview_card(table: Table, ship: Ship, move: RollText, situation: Situation) -> Card:
    terms = move.plan(situation)
    low, high = bounds(terms)
    average = units.figure((low + high) / 2, digits=15)
    card = Card(written(terms), [f"From {units.figure(low)} to {units.figure(high)}, averaging {average}."])
    try:
        card.fields.append(section("Odds", chances(banded(move.chances(terms)))))
    except Refusal as too_many:
        card.lines.append(str(too_many))
    return card
