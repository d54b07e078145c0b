"""The foot of a card: where the ship is now, and buttons for what it can do next."""

from functools import cache

from bot.engine.cards import Button, Card, section
from bot.engine.commands import COMMANDS
from bot.engine.options import Options, fields_of, hint_of
from bot.engine.table import Table
from bot.play.books import in_use
from bot.play.fittings import stock_notes
from bot.play.positions import state_lines
from data.models.ship import Ship
from data.store.view import tag
from rules.space.parts import Adrift, Condition


def next_steps(table: Table, ship: Ship) -> list[Button]:
    """What the ship can do next. A book's own card offers other books' steps only if the ship is stuck."""
    if ship.stock or ship.retired:
        return []
    conditions, playing = ship.every(Condition), table.command.rulebook if table.command else ""
    stuck = any(condition.blocked for condition in conditions)
    offering = [book for book in in_use(table) if book.key == playing or stuck or not playing]
    buttons = _mending(ship, conditions) if conditions else []
    for book in sorted(offering, key=lambda book: book.key != playing):
        buttons += book.steps(table, ship)
    if buttons:
        buttons[0].style = "primary"
    return carry_skills(table, buttons[:10])


def carry_skills(table: Table, buttons: list[Button]) -> list[Button]:
    """Skills that were just typed ride along on the buttons, so that nobody types them twice."""
    if table.command is None:
        return buttons
    typed, names = table.command.model_fields_set, _carried(type(table.command))
    for button in buttons:
        for key, name in _carried(COMMANDS[button.verb]).items():
            if key in names and names[key] in typed:
                button.options.setdefault(name, getattr(table.command, names[key]))
    return buttons


def _mending(ship: Ship, conditions: list[Condition]) -> list[Button]:
    needs = {"Refuel": ship.has(Adrift), "Repair": any(condition.repairable for condition in conditions)}
    return [
        Button(label, f"ship {label.lower()}", {"ship": tag(ship)}, ship.ref)
        for label in needs
        if needs[label]
    ]


@cache
def _carried(command: type[Options]) -> dict[str, str]:
    hints = {name: hint_of(field) for name, field in fields_of(command).items()}
    return {
        hint.skill.key if hint.skill else name: name
        for name, hint in hints.items()
        if hint.skill or hint.carried
    }


def status(table: Table, ship: Ship, card: Card) -> Card:
    """End a card with where the ship is now, and what it can do next."""
    if ship.stock:
        card.notes += stock_notes(ship)
    else:
        card.fields.append(section(f"{ship.name} now", *state_lines(table, ship)))
        card.buttons += next_steps(table, ship)
    return card
