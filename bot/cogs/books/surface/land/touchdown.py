"""Setting down, and taking off again."""

from dataclasses import dataclass
from fractions import Fraction

from bot.cogs.books.surface import wear
from bot.cogs.books.surface.land import cards
from bot.cogs.books.surface.land import commands as c
from bot.cogs.books.surface.land.flight import approach_extras, flown, pilot_of, ship_in_orbit
from bot.cogs.books.surface.rolling import Checks, offering
from bot.cogs.books.surface.tables import by_tables, row
from bot.engine.cards import Card, Form, Tone
from bot.engine.commands import action, look_up
from bot.engine.outcome import Outcome, Ruling, mishap
from bot.engine.table import Table
from bot.play.fittings import use_fitting
from bot.play.ships import ready_ship, recall_ship
from data.models.ship import Position, Ship
from rules.errors import Refusal
from rules.space.parts import Activity
from rules.surface import landing
from rules.surface.landing import Touchdown
from rules.surface.pools import Pool, Rolled
from rules.surface.ship import (
    Airframe,
    Approaching,
    Descending,
    Destroyed,
    GearFailure,
    GearFault,
    Jolt,
    Landed,
    OutOfControl,
    Scene,
)


@dataclass(frozen=True, slots=True)
class SettingDown:
    ship: str
    surface: str
    rolled: Rolled | None  # None on a prepared surface
    notes: tuple[str, ...]


def _site(table: Table, checks: Checks, command: c.Touchdown) -> tuple[Ship, str, Pool | None]:
    ship, surfaces = ship_in_orbit(table, command.ship, Activity.LAND), checks.tables.landing.surfaces
    if not command.surface:
        raise Refusal(f"Say what it lands on with surface:. Choose from {', '.join(surfaces)}.")
    name, surface = row("landing surface", command.surface, surfaces)
    airframe = use_fitting(table, ship, Airframe)
    level = landing.touchdown_difficulty(checks.tables, surface, airframe)
    if not landing.bears(surface, airframe):
        why = f"{ship.name} is Scale {airframe.scale}, and {name} bears Scale {surface.scale} at most."
        raise by_tables(table, f"{why} Choose another surface:.", "landing")
    checks.cite("landing")
    extras = approach_extras(ship, command, checks.weather(command.weather))
    return ship, name, checks.pool(level, *extras) if level else None


@action
def touch_down(table: Table, command: c.Touchdown) -> Outcome | Form:
    checks = Checks(table, command)
    if not command.surface and table.request.pressed and not table.request.submitted:
        ready_ship(table, command.ship, Activity.LAND)
        return cards.touchdown_form(checks.tables.landing.surfaces, command.pilot)
    ship, surface, pool = _site(table, checks, command)
    rolled = checks.make("Landing", pilot_of(table, ship, command), pool) if pool else None
    return settle(table, SettingDown(ship.id, surface, rolled, tuple(checks.notes())), Ruling())


@mishap("touchdown", SettingDown, landing.PROBLEMS, "")
def settle(table: Table, down: SettingDown, ruling: Ruling) -> Outcome:
    ship = recall_ship(table, down.ship)
    result = landing.touchdown(down.rolled.net) if down.rolled else Touchdown.LANDED
    problem = (ruling.kind or landing.roll_problem(table.dice)) if result is Touchdown.PROBLEM else None
    damage = landing.touchdown_damage(result, problem)
    _come_to_rest(ship)
    wear.harm(ship, hull=damage)
    if result is Touchdown.GEAR_FAILURE:
        ship.put(GearFailure())
    elif problem == landing.GEAR_FAULT:
        ship.put(GearFault())
    card = cards.touchdown_card(ship, down.surface, down.rolled, problem, damage)
    card.notes += down.notes
    outcome = flown(Checks(table), ship, card, {"outcome": result.value, "hull_damage": damage})
    if problem:
        outcome.waiting = cards.setting_down(
            ship, down.surface, down.rolled, "Down, with a problem", Tone.POOR
        )
        outcome.waiting.notes += down.notes
    return outcome


def _come_to_rest(ship: Ship) -> None:
    ship.drop(Approaching)
    ship.put(Landed())
    ship.velocity_kms = 0
    ship.position = Position(system=ship.position.system, place=ship.position.place)


@look_up
def touchdown_odds(table: Table, command: c.Touchdown) -> Card:
    checks = Checks(table, command)
    ship, _, pool = _site(table, checks, command)
    if pool is None:
        return offering(checks.preview([("to land cleanly", Fraction(1))], {}), command, ship)
    card = checks.preview_one(
        pilot_of(table, ship, command),
        pool,
        {
            "to land cleanly": lambda result: landing.touchdown(result) is Touchdown.LANDED,
            "for one problem": lambda result: landing.touchdown(result) is Touchdown.PROBLEM,
            "for gear failure": lambda result: landing.touchdown(result) is Touchdown.GEAR_FAILURE,
        },
    )
    return offering(card, command, ship)


@action
def take_off(table: Table, command: c.TakeOff) -> Outcome:
    ship = ready_ship(table, command.ship)
    for kind in (Destroyed, Descending, GearFailure, OutOfControl):
        if ship.has(kind):
            raise Refusal(f"{ship.name} cannot take off while it is {kind.label}. {kind.remedy}")
    if not (ship.has(Landed) or ship.has(Approaching)):
        raise Refusal(f"{ship.name} is already in space. /land entry takes it down.")
    ship.drop(Landed, Approaching, Scene, Jolt)
    return flown(Checks(table), ship, Card("Back in orbit", tone=Tone.GOOD), {})
