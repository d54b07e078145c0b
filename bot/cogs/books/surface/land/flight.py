"""What the landing actions share."""

from bot.cogs.books.surface.cards import airframe_notes
from bot.cogs.books.surface.ground.commands import Brace
from bot.cogs.books.surface.land.cards import wear_lines
from bot.cogs.books.surface.options import PILOT, Piloted
from bot.cogs.books.surface.rolling import Checks, Who, needing, own_extras
from bot.engine.cards import Card, button, section
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from bot.play.crew import hand
from bot.play.fittings import fitted
from bot.play.offers import status
from bot.play.ships import ready_ship
from data.models.pending import Facts
from data.models.ship import Ship
from data.store.view import tag
from rules.modifiers import Modifier, applying
from rules.space.parts import Activity
from rules.surface.ship import Airframe, Scene
from rules.surface.tables import Weather


def pilot_of(table: Table, ship: Ship, command: Piloted) -> Who:
    return needing(hand(table, ship, PILOT, command.pilot), PILOT, "pilot")


def handling(ship: Ship) -> tuple[Modifier, ...]:
    return applying(("Handling", fitted(ship, Airframe).handling))


def approach_extras(ship: Ship, command: Piloted, sky: tuple[str, Weather] | None) -> tuple[Modifier, ...]:
    lasting = applying(("a rough entry", -(ship.part(Scene) or Scene()).banes))
    weather = applying((sky[0], -sky[1].ship)) if sky else ()
    return (*handling(ship), *lasting, *weather, *own_extras(command))


def flown(checks: Checks, ship: Ship, card: Card, facts: Facts) -> Outcome:
    card.fields += [*checks.fields, section("Hull", *wear_lines(ship))]
    card.notes += [*checks.notes(), *airframe_notes(ship)]
    if facts.get("crashed") and not ship.stock:
        card.buttons.append(button("Occupant's check", Brace(ship=tag(ship)), style="primary"))
    return Outcome(status(checks.table, ship, card), facts, f"{ship.name}: {card.title}.", craft=[ship])


def ship_in_orbit(table: Table, text: str | None, activity: Activity) -> Ship:
    """Going down ends any approach and any velocity, which strict trust does not give away."""
    ship = ready_ship(table, text, activity)
    if ship.velocity_kms or (ship.position.remaining_au and table.sees(ship, "position")):
        table.require_trust("take a ship down before it has flown in and come to rest")
    return ship
