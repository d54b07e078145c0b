"""The hull, and whatever else happens to a ship in the air."""

from bot.cogs.books.surface import wear
from bot.cogs.books.surface.cards import climb_card
from bot.cogs.books.surface.land import cards
from bot.cogs.books.surface.land import commands as c
from bot.cogs.books.surface.land.flight import approach_extras, flown, pilot_of
from bot.cogs.books.surface.rolling import Checks, offering, passes
from bot.cogs.books.surface.tables import band, row
from bot.engine.cards import Card
from bot.engine.commands import action, look_up
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from bot.play.fittings import fitted, refit, refitted
from bot.play.rights import is_theirs, ready
from bot.play.ships import editable_ship, ready_ship, real_ship
from data.models.pending import Facts
from data.models.ship import Ship
from rules.errors import Refusal
from rules.space.parts import Activity
from rules.surface import driving
from rules.surface.pools import Pool
from rules.surface.ship import Airframe, Approaching, Descending, Destroyed, OutOfControl, Scene
from rules.surface.tables import Weather


@action
def fit_airframe(table: Table, command: c.FitAirframe) -> Outcome:
    ship = editable_ship(table, command.ship)
    refit(ship, Airframe, command.given(*Airframe.model_fields))
    wear.review(ship)
    return refitted(table, ship, cards.airframe_field(ship))


def _in_the_air(table: Table, text: str | None) -> tuple[Ship, Approaching]:
    ship = ready_ship(table, text, Activity.THRUST)
    if (approach := Approaching() if ship.stock else ship.part(Approaching)) is None:
        raise Refusal(f"{ship.name} is not in an atmosphere. Use /land entry first.")
    return ship, approach


def _fall(ship: Ship) -> None:
    if approach := Approaching() if ship.stock else ship.part(Approaching):
        ship.drop(Approaching)
        ship.put(Descending(band=max(1, approach.band)))


def _weather(table: Table, checks: Checks, command: c.Hazard) -> tuple[Ship, str, Weather, Pool]:
    ship, _ = _in_the_air(table, command.ship)
    name, sky = row("kind of weather", command.weather, checks.tables.weather)
    checks.cite("weather")
    return ship, name, sky, checks.pool("average", *approach_extras(ship, command, (name, sky)))


@action
def hazard(table: Table, command: c.Hazard) -> Outcome:
    checks = Checks(table, command)
    ship, name, sky, pool = _weather(table, checks, command)
    passed = checks.make("Pilot", pilot_of(table, ship, command), pool).net.passed
    heat, hull = (0, 0) if passed else (sky.heat, sky.hull)
    wear.harm(ship, hull=hull, heat=heat)
    if sky.descent and not passed:
        _fall(ship)
    facts: Facts = {"heat": heat, "hull_damage": hull, "descending": ship.has(Descending)}
    return flown(checks, ship, cards.hazard_card(ship, name, passed, heat, hull), facts)


@look_up
def hazard_odds(table: Table, command: c.Hazard) -> Card:
    checks = Checks(table, command)
    ship, name, sky, pool = _weather(table, checks, command)
    fate = "for Uncontrolled Descent" if sky.descent else "to be caught"
    card = checks.preview_one(
        pilot_of(table, ship, command),
        pool,
        {f"to get through the {name}": passes, fate: lambda result: not result.passed},
    )
    return offering(card, command, ship)


@action
def climb(table: Table, command: c.Climb) -> Outcome:
    checks, (ship, approach) = Checks(table), _in_the_air(table, command.ship)
    goal = band(checks.tables, command.to)
    cost = driving.altitude_cost(approach.band, goal)
    maneuvers = driving.maneuvers_needed(cost, max(1, fitted(ship, Airframe).speed))
    ship.put(Approaching(band=goal))
    checks.cite("bands")
    card = climb_card(checks.tables.bands[goal].name, cost, maneuvers)
    return flown(checks, ship, card, {"cost": cost, "maneuvers": maneuvers})


@action
def damage(table: Table, command: c.Damage) -> Outcome:
    ship = ready(table, real_ship(table, command.ship))
    if not is_theirs(table, ship):
        table.require_trust("mark damage on another player's ship")
    if not (command.hull or command.system or command.critical):
        raise Refusal("Say what it takes: hull:, system: or critical:.")
    wear.harm(ship, hull=command.hull, system=command.system)
    if command.critical or ship.has(OutOfControl):
        _fall(ship)
    facts: Facts = {
        "hull_damage": command.hull,
        "destroyed": ship.has(Destroyed),
        "descending": ship.has(Descending),
    }
    return flown(Checks(table), ship, cards.damage_card(ship), facts)


@action
def end_scene(table: Table, command: c.EndScene) -> Outcome:
    ship = ready(table, real_ship(table, command.ship))
    ship.drop(Scene)
    return flown(Checks(table), ship, Card("The scene ends"), {})
