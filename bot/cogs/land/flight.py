"""What the landing actions share."""

from bot.cogs.ground.commands import Brace
from bot.cogs.land.cards import wear_lines
from bot.cogs.surface.options import PILOT, Piloted
from bot.cogs.surface.rolling import Who, needing, own_extras
from bot.cogs.surface.tables import row, tables_of
from bot.core.books import status
from bot.core.cards import Card, button, section
from bot.core.crew import hand
from bot.core.outcome import Outcome
from bot.core.ships import fitted, stock_notes
from bot.core.table import Table
from data.models.pending import Facts
from data.models.ship import Ship
from data.view import tag
from rules.modifiers import Modifier, applying
from rules.surface.ship import Airframe, Scene


def pilot_of(table: Table, ship: Ship, command: Piloted) -> Who:
    return needing(hand(table, ship, PILOT, command.pilot), PILOT, "pilot")


def handling(ship: Ship) -> tuple[Modifier, ...]:
    return applying(("Handling", fitted(ship, Airframe).handling))


def approach_extras(table: Table, ship: Ship, command: Piloted, weather: str | None) -> tuple[Modifier, ...]:
    sky = row("kind of weather", weather, tables_of(table).weather) if weather else None
    lasting = ("a rough entry", -(ship.part(Scene) or Scene()).banes)
    return (
        *handling(ship),
        *applying(lasting, (sky[0], -sky[1].ship) if sky else ("", 0)),
        *own_extras(command),
    )


def flown(table: Table, ship: Ship, card: Card, facts: Facts, *, crashed: bool = False) -> Outcome:
    card.fields.append(section("Hull", *wear_lines(ship)))
    card.notes += [] if ship.stock else stock_notes(ship, Airframe)
    if crashed and not ship.stock:
        card.buttons.append(button("Occupant's check", Brace(ship=tag(ship)), style="primary"))
    return Outcome(status(table, ship, card), facts, f"{ship.name}: {card.title}.", craft=[ship])
