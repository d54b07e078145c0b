"""Fitting the drive, and flying with it."""

import math

from bot.cogs.books.burns import cards, drive, refit_cards, trip_cards
from bot.cogs.books.burns import commands as c
from bot.engine.cards import Card, Tone, roll_it
from bot.engine.commands import action, look_up
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from bot.play.books import review_drift
from bot.play.fittings import refit, refitted
from bot.play.offers import status
from bot.play.positions import whereabouts
from bot.play.ships import editable_ship, pin, ready_ship
from bot.play.worlds import find_world, world_at
from data.models.ship import Position, Ship
from rules import units
from rules.bodies import KM_PER_AU
from rules.burns import trips
from rules.burns.refit import require_buildable
from rules.burns.ship import Disabled, Rocket, RocketFuel
from rules.errors import Refusal
from rules.space.parts import Activity


@action
def fit_rocket(table: Table, command: c.FitRocket) -> Outcome:
    ship = editable_ship(table, command.ship)
    require_buildable(refit(ship, Rocket, command.given(*Rocket.model_fields)))
    ship.drop(RocketFuel)
    review_drift(ship)
    return refitted(table, ship, cards.rocket_field(ship))


@look_up
def work_out_refit(table: Table, command: c.Refit) -> Card:
    rocket = require_buildable(Rocket.model_validate(command.given(*c.Built.model_fields)))
    return refit_cards.refit_card(rocket, command.drive_cost, command.drive_tons, command.rocket_tons)


@action
def disable(table: Table, command: c.Disable) -> Outcome:
    ship = editable_ship(table, command.ship)
    ship.put(Disabled())
    review_drift(ship)
    card = Card(f"{ship.name}'s reaction drive is disabled", [Disabled.remedy], tone=Tone.BAD)
    return Outcome(status(table, ship, card), drive.drive_facts(ship), craft=[ship])


def limit_km(table: Table, ship: Ship) -> float | None:
    """The 100-diameter limit of the world that the ship is at."""
    world, system = world_at(table, ship), whereabouts(table, ship)
    diameter = world.diameter_km if world else system.world_km if system else None
    return diameter * trips.LIMIT_DIAMETERS if diameter else None


def _distance_km(table: Table, ship: Ship, command: c.Trip) -> float:
    if len(command.given("distance", "body", "diameter")) > 1:
        raise Refusal("Give only one of distance:, body: and diameter:.")
    diameter = find_world(table, command.body).diameter_km if command.body else command.diameter
    remaining = ship.position.remaining_au * KM_PER_AU if table.sees(ship, "position") else 0
    distance = (
        command.distance or (diameter or 0) * trips.LIMIT_DIAMETERS or remaining or limit_km(table, ship)
    )
    if not distance:
        raise Refusal("Say how far: distance: in km, or body: or diameter: for a 100-diameter limit.")
    return distance


def _plan(table: Table, command: c.Trip) -> trip_cards.Planned:
    ship = ready_ship(table, command.ship, Activity.TRAVEL)
    thrust, distance = drive.working_thrust(table, ship, command.thrust), _distance_km(table, ship, command)
    asked = (0 if ship.velocity_kms else trips.USUAL_BURNS) if command.burns is None else command.burns
    trip = trips.best_trip(distance, ship.velocity_kms, asked, thrust, command.stop)
    compared = sorted({*range(trips.MOST_COMPARED + 1), trip.burns})
    others = [trips.trip(distance, ship.velocity_kms, burns, thrust, command.stop) for burns in compared]
    return trip_cards.Planned(
        ship, distance, thrust, asked, trip, [other for other in others if other], drive.points_left(ship)
    )


def _move(ship: Ship, command: c.Trip) -> None:
    """A ship that is on its way in arrives, unless `distance:` falls short. Any other ends in open space."""
    position = ship.position
    if not position.remaining_au:
        ship.position = Position(system=position.system, in_space=True)
        return
    short_km = position.remaining_au * KM_PER_AU - (command.distance or math.inf)
    position.remaining_au = short_km / KM_PER_AU if short_km >= 1 else 0
    position.in_space = bool(position.remaining_au) or not command.stop


@action
def fly_trip(table: Table, command: c.Trip) -> Outcome:
    planned = _plan(table, command)
    ship, trip = planned.ship, planned.trip
    if trip.points:
        drive.require_fuel(
            ship, trip.points_to_rest, "Making that trip and stopping", "Use fewer burns:, or /ship refuel."
        )
    drive.fire(table, ship, trips.Burn(trip.top_kms, 0, trip.up_hours), planned.thrust)
    ship.advance(trip.coast_hours)
    drive.fire(table, ship, trips.Burn(trip.end_kms, trip.points, trip.down_hours), planned.thrust)
    _move(ship, command)
    card = trip_cards.trip_card(planned)
    facts = drive.drive_facts(ship) | {"velocity_kms": trip.top_kms, "hours": trip.hours, "burns": trip.burns}
    return Outcome(status(table, ship, card), facts, f"{card.lines[0]}. {card.title}.", craft=[ship])


@look_up
def compare_trips(table: Table, command: c.Trip) -> Card:
    planned = _plan(table, command)
    card = trip_cards.trip_preview(planned)
    for trip in planned.others:
        if trip.points_to_rest <= planned.points:
            choice = roll_it(command, planned.ship, ship=pin(planned.ship), burns=trip.burns)
            card.buttons.append(choice)
            choice.label = f"Fly {units.count(trip.burns, 'burn')}" if trip.burns else "Coast"
            choice.style = "primary" if trip.burns == planned.trip.burns else "secondary"
    return card


def _single(table: Table, command: c.Thrust) -> tuple[Ship, trips.Burn, float]:
    ship = ready_ship(table, command.ship, Activity.THRUST)
    thrust = drive.working_thrust(table, ship, command.thrust)
    if command.direction == "brake" and not ship.velocity_kms:
        raise Refusal(f"{ship.name} is already at rest, so there is nothing to brake.")
    change = trips.brake if command.direction == "brake" else trips.accelerate
    burn = change(ship.velocity_kms, command.burns, thrust)
    drive.require_fuel(ship, burn.points, "That", "Use fewer burns:, a lower thrust:, or /ship refuel.")
    return ship, burn, thrust


@action
def burn_once(table: Table, command: c.Thrust) -> Outcome:
    ship, burn, thrust = _single(table, command)
    fall = () if command.warned else table.dice.roll(trips.falling_dice(thrust))
    drive.fire(table, ship, burn, thrust)
    card = trip_cards.burn_card(ship, burn, thrust, fall)
    facts = drive.drive_facts(ship) | ({"damage": sum(fall)} if fall else {})
    return Outcome(status(table, ship, card), facts, f"{card.lines[0]}. {card.title}.", craft=[ship])


@look_up
def burn_preview(table: Table, command: c.Thrust) -> Card:
    ship, burn, thrust = _single(table, command)
    card = trip_cards.burn_preview(ship, burn, thrust, 0 if command.warned else trips.falling_dice(thrust))
    card.buttons.append(roll_it(command, ship, ship=pin(ship)))
    return card
