"""The hull, and whatever else happens to a ship in the air."""

from bot.cogs.land import commands as c
from bot.cogs.land.cards import airframe_field
from bot.cogs.land.flight import flown, handling, pilot_of
from bot.cogs.surface import wear
from bot.cogs.surface.rolling import Checks, own_extras, with_skill
from bot.cogs.surface.tables import band, row, sources, tables_of
from bot.core import units
from bot.core.cards import Card, Tone, roll_it
from bot.core.commands import action, look_up
from bot.core.outcome import Outcome
from bot.core.ships import editable_ship, fitted, pin, ready, ready_ship, real_ship, refit, refitted
from bot.core.table import Table
from data.models.pending import Facts
from data.models.ship import Ship
from rules.errors import Refusal
from rules.modifiers import applying
from rules.ships import Activity
from rules.surface import driving
from rules.surface.pools import Pool
from rules.surface.ship import Airframe, Approaching, Descending, Destroyed, OutOfControl, Scene
from rules.surface.tables import Weather


@action
def fit_airframe(table: Table, command: c.FitAirframe) -> Outcome:
    ship = editable_ship(table, command.ship)
    refit(ship, Airframe, command.given(*Airframe.model_fields))
    return refitted(table, ship, airframe_field(ship))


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
    return (
        ship,
        name,
        sky,
        checks.pool("average", *handling(ship), *applying((name, -sky.ship)), *own_extras(command)),
    )


@action
def hazard(table: Table, command: c.Hazard) -> Outcome:
    checks = Checks(table, command)
    ship, name, sky, pool = _weather(table, checks, command)
    failed = not checks.make("Pilot", pilot_of(table, ship, command), pool).net.passed
    wear.harm(ship, hull=sky.hull * failed, heat=sky.heat * failed)
    if failed and sky.descent:
        _fall(ship)
    title = f"{'Caught by' if failed else 'Through'} the {name}" + ": Uncontrolled Descent" * ship.has(
        Descending
    )
    card = Card(
        title, fields=checks.fields, tone=Tone.POOR if failed else Tone.GOOD, notes=checks.notes("weather")
    )
    facts: Facts = {
        "heat": sky.heat * failed,
        "hull_damage": sky.hull * failed,
        "descending": ship.has(Descending),
    }
    return flown(table, ship, card, facts)


@look_up
def hazard_odds(table: Table, command: c.Hazard) -> Card:
    checks = Checks(table, command)
    ship, name, sky, pool = _weather(table, checks, command)
    pilot = pilot_of(table, ship, command)
    chance = checks.chance(pilot, pool)
    rows = [
        (f"to get through the {name}", chance),
        ("for Uncontrolled Descent" if sky.descent else "to be caught", 1 - chance),
    ]
    card = checks.preview(rows, {"Pilot": with_skill(pilot, pool)}, "weather")
    card.buttons.append(roll_it(command, ship, ship=pin(ship)))
    return card


@action
def climb(table: Table, command: c.Climb) -> Outcome:
    (ship, approach), tables = _in_the_air(table, command.ship), tables_of(table)
    goal = band(tables, command.to)
    cost, speed = driving.altitude_cost(approach.band, goal), max(1, fitted(ship, Airframe).speed)
    ship.put(Approaching(band=goal))
    takes = f"It costs {units.count(cost, 'band')} of movement: {units.count(driving.maneuvers_needed(cost, speed), 'maneuver')}."
    return flown(
        table,
        ship,
        Card(f"At {tables.bands[goal].name} altitude", [takes], notes=sources(table, "bands")),
        {"cost": cost},
    )


@action
def damage(table: Table, command: c.Damage) -> Outcome:
    ship = ready(table, real_ship(table, command.ship))
    if not (command.hull or command.system or command.critical):
        raise Refusal("Say what it takes: hull:, system: or critical:.")
    wear.harm(ship, hull=command.hull, system=command.system)
    if command.critical or ship.has(OutOfControl):
        _fall(ship)
    title = "Destroyed" if ship.has(Destroyed) else "Uncontrolled Descent" if ship.has(Descending) else "Hit"
    facts: Facts = {
        "hull_damage": command.hull,
        "destroyed": ship.has(Destroyed),
        "descending": ship.has(Descending),
    }
    return flown(table, ship, Card(title, tone=Tone.BAD), facts)


@action
def end_scene(table: Table, command: c.EndScene) -> Outcome:
    ship = ready(table, real_ship(table, command.ship))
    ship.drop(Scene)
    return flown(table, ship, Card("The scene ends"), {})
