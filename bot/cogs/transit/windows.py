"""Jump windows, and how far a ship is from one."""

from bot.cogs.transit.commands import FindWindow, Transit
from bot.core import units
from bot.core.books import carry_skills
from bot.core.cards import Card, button, chances, faces, roll_it, section
from bot.core.commands import action, look_up
from bot.core.outcome import Outcome
from bot.core.ships import fitted, known_system, pick_ship, pin, ready, whereabouts
from bot.core.table import Table
from data.clock import LATEST
from data.models.astrogation import Window
from data.models.chart import System
from data.models.ship import Ship
from data.view import tag
from rules.astrogation import windows
from rules.astrogation.house import AstrogationRules
from rules.astrogation.ship import Torch
from rules.astrogation.travel import travel_hours
from rules.errors import Refusal

_BRACKETS = (5, 10, 15, 20, 30)


def _record(table: Table, system: System, toward: System) -> Window | None:
    found = table.documents.keyed(Window, f"{system.id} {toward.id}")
    return table.get(Window, found[-1].id) if found else None


def _set_out(table: Table, ship: Ship, system: System, toward: System) -> bool:
    position = ship.position
    return table.sees(ship, "position") and (position.system, position.window) == (system.id, toward.id)


def standing_au(table: Table, ship: Ship, system: System, toward: System) -> float | None:
    """The window that holds for this ship: the one it set out for, or that of its week."""
    if _set_out(table, ship, system, toward):
        return ship.position.window_au
    record = _record(table, system, toward)
    rolls = reversed(record.rolls) if record else ()
    return next((au for rolled, au in rolls if 0 <= ship.clock - rolled < windows.WEEK_HOURS), None)


def way_to_window(table: Table, ship: Ship, system: System, toward: System) -> tuple[float, float]:
    """The window's distance, and how much of that the ship has still to fly."""
    distance = standing_au(table, ship, system, toward)
    if distance is None:
        raise Refusal(
            f"Nobody has found this week's window for {toward.name}. Use /window to:{toward.name} first."
        )
    return distance, ship.position.remaining_au if _set_out(table, ship, system, toward) else distance


def hours_off_window(table: Table, ship: Ship, system: System, toward: System, typed: float | None) -> float:
    if ship.stock or system.status == "deep space" or not table.rules(AstrogationRules).track_windows:
        return typed or 0
    if typed is not None:
        table.require_trust("overrule the tracked distance to the window")
        return typed
    return travel_hours(way_to_window(table, ship, system, toward)[1], fitted(ship, Torch).accel)


def _pair(table: Table, command: FindWindow) -> tuple[Ship, System, System]:
    ship = pick_ship(table, command.ship)
    system = table.find(System, command.system) if command.system else known_system(table, ship)
    toward = table.find(System, command.to)
    if system.id == toward.id:
        raise Refusal(f"A window leads out of {system.name}. Name another system with to:.")
    return ship, system, toward


def _card(table: Table, ship: Ship, system: System, toward: System, distance: float, *lines: str) -> Card:
    accel = fitted(ship, Torch).accel
    flight = f"{units.duration(travel_hours(distance, accel))} away at {units.figure(accel)} G"
    card = Card(f"The window is {units.au(distance)} out", [f"{system.name} → {toward.name}", flight, *lines])
    here = whereabouts(table, ship)
    if (
        here
        and here.id == system.id
        and not (_set_out(table, ship, system, toward) and not ship.position.remaining_au)
    ):
        transit = Transit.read({"ship": pin(ship), "window": tag(toward)})
        card.buttons = carry_skills(table, [button("Fly to the window", transit, ship, "primary")])
    return card


@action
def find_window(table: Table, command: FindWindow) -> Outcome | Card:
    ship, system, toward = _pair(table, command)
    if (standing := standing_au(table, ship, system, toward)) is not None:
        return _card(table, ship, system, toward, standing, "It was already found, so nothing is rolled.")
    ready(table, ship)
    roll = windows.roll_window(system.radius_suns, table.dice)
    record = _record(table, system, toward) or table.add(Window(system=system.id, toward=toward.id))
    record.rolls = [*record.rolls[-19:], (ship.clock, roll.distance_au)]
    table.save(record)
    dice = f"1d6 gave {roll.selector}, so 2d{windows.SIDES[roll.selector - 1]} + 1: {faces(roll.faces)} + 1"
    floor = "The star keeps it from being nearer." * (roll.distance_au > sum(roll.faces) + 1)
    until = f"It stands until {units.date(min(ship.clock + windows.WEEK_HOURS, LATEST))}."
    card = _card(table, ship, system, toward, roll.distance_au, dice, floor, until)
    story = f"The window from {system.name} to {toward.name} is {units.au(roll.distance_au)} out."
    return Outcome(card, {"distance_au": roll.distance_au}, story, craft=[ship], about=[system, toward])


@look_up
def window_odds(table: Table, command: FindWindow) -> Card:
    ship, system, toward = _pair(table, command)
    if (standing := standing_au(table, ship, system, toward)) is not None:
        return _card(
            table, ship, system, toward, standing, "It was already found, so there is nothing to roll."
        )
    odds = windows.window_odds(system.radius_suns)
    brackets = odds.map(lambda distance: next((top for top in _BRACKETS if distance <= top), None))
    rows = [
        (f"over {low}, up to {top} AU", brackets.of(top))
        for low, top in zip((3, *_BRACKETS), _BRACKETS, strict=False)
    ]
    fields = [section("Odds", chances([*rows, (f"over {_BRACKETS[-1]} AU", brackets.of(None))]))]
    title = f"On average {units.au(odds.mean(float))} out"
    return Card(
        title, [f"{system.name} → {toward.name}"], fields, buttons=[roll_it(command, ship, ship=pin(ship))]
    )
