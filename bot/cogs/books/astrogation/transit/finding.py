"""Rolling for a jump window."""

from bot.cogs.books.astrogation.transit import cards
from bot.cogs.books.astrogation.transit.commands import FindWindow, Transit
from bot.cogs.books.astrogation.transit.windows import set_out, standing_au, window_record
from bot.engine.cards import Card, button, roll_it
from bot.engine.commands import action, look_up
from bot.engine.markup import aspect
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from bot.play.offers import carry_skills
from bot.play.positions import known_system, whereabouts
from bot.play.rights import ready
from bot.play.ships import pick_ship, pin
from data.models.astrogation import Window
from data.models.chart import System
from data.models.ship import Ship
from data.store.view import tag
from rules import units
from rules.astrogation import windows
from rules.errors import Refusal


def _pair(table: Table, command: FindWindow) -> tuple[Ship, System, System]:
    ship = pick_ship(table, command.ship)
    system = table.find(System, command.system) if command.system else known_system(table, ship)
    toward = table.find(System, command.to)
    if system.id == toward.id:
        raise Refusal(f"A window leads out of {system.name}. Name another system with to:.")
    return ship, system, toward


def _found(table: Table, ship: Ship, system: System, toward: System, distance: float, *lines: str) -> Card:
    card, here = cards.window_card(ship, system, toward, distance, lines), whereabouts(table, ship)
    if table.gm and not ship.stock:  # for a lost ship, the card would say where it is
        card.veils.append(aspect(ship, "position"))
    there_already = set_out(table, ship, system, toward) and not ship.position.remaining_au
    if here and here.id == system.id and not there_already:
        transit = Transit.read({"ship": pin(ship), "window": tag(toward)})
        card.buttons = carry_skills(table, [button("Fly to the window", transit, ship, "primary")])
    return card


@action
def find_window(table: Table, command: FindWindow) -> Outcome | Card:
    ship, system, toward = _pair(table, command)
    if (standing := standing_au(table, ship, system, toward)) is not None:
        return _found(table, ship, system, toward, standing, cards.ALREADY_FOUND)
    ready(table, ship)
    roll = windows.roll_window(system.radius_suns, table.dice)
    record = window_record(table, system, toward) or table.add(Window(system=system.id, toward=toward.id))
    record.rolls = [*record.rolls[-19:], (ship.clock, roll.distance_au)]
    table.save(record)
    card = _found(table, ship, system, toward, roll.distance_au, *cards.window_roll_lines(roll, ship.clock))
    story = f"The window from {system.name} to {toward.name} is {units.au(roll.distance_au)} out."
    return Outcome(card, {"distance_au": roll.distance_au}, story, craft=[ship], about=[system, toward])


@look_up
def window_odds(table: Table, command: FindWindow) -> Card:
    ship, system, toward = _pair(table, command)
    if (standing := standing_au(table, ship, system, toward)) is not None:
        return _found(table, ship, system, toward, standing, cards.ALREADY_FOUND)
    card = cards.window_preview(system, toward)
    card.buttons.append(roll_it(command, ship, ship=pin(ship)))
    return card
