from bot.cogs.books.astrogation.drives import fuel_left_cf, set_fuel
from bot.cogs.books.astrogation.options import NAVIGATION, PILOTING
from bot.cogs.books.astrogation.transit import cards
from bot.cogs.books.astrogation.transit.commands import FlyIn, Transit
from bot.cogs.books.astrogation.transit.trips import Flight, plan_trip
from bot.engine.cards import Card, roll_it
from bot.engine.commands import action, look_up
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from bot.play.crew import need_hand
from bot.play.dates import read_clock
from bot.play.fittings import fitted, use_fitting
from bot.play.offers import status
from bot.play.ships import pin, ready_ship
from data.models.pending import Facts
from data.models.ship import Ship
from rules import units
from rules.astrogation import transit as rules
from rules.astrogation.checks import Task, time_factor
from rules.astrogation.house import AstrogationRules
from rules.astrogation.ship import Torch
from rules.astrogation.travel import distance_covered_au, fuel_cf, travel_hours
from rules.errors import Refusal
from rules.modifiers import applying
from rules.space.parts import Activity, Adrift


def _plan(table: Table, command: Transit) -> Flight:
    ship = ready_ship(table, command.ship, Activity.TRAVEL)
    torch = use_fitting(table, ship, Torch)
    accel = command.accel or torch.accel
    if accel > torch.accel:
        raise Refusal(
            f"{ship.name}'s torch gives {units.figure(torch.accel)} G at most. Refit it with /ship torch."
        )
    if command.hours:
        table.require_trust("set a trip's hours")
    distance, clock = command.distance, read_clock(command.date) if command.date else ship.clock
    try:
        trip = plan_trip(table, ship, command, distance, command.from_, clock)
    except Refusal:
        if not command.hours or distance:
            raise
        trip = plan_trip(
            table, ship, command, distance_covered_au(command.hours, accel), command.from_, clock
        )
    base_hours, cf_per_hour = command.hours or travel_hours(trip.distance_au, accel), fuel_cf(1, torch, accel)
    _require_fuel(ship, base_hours * cf_per_hour)
    navigator, pilot = (
        need_hand(table, ship, NAVIGATION, command.skill),
        need_hand(table, ship, PILOTING, command.pilot, "pilot"),
    )
    one_person = command.solo or (navigator.character is not None and navigator.character is pilot.character)
    solo = ("alone on a capital ship", rules.SOLO * (one_person and torch.capital))
    range_mod = rules.range_modifier(trip.distance_au, table.rules(AstrogationRules))
    plotting = Task(
        navigator.label,
        navigator.level,
        applying((f"for {units.au(trip.distance_au)}", range_mod), *command.plain(), solo),
    )
    plotting.require_possible("more time:, better equipment: or shorter legs")
    flying = Task(pilot.label, pilot.level, applying(solo)).require_possible("a second crew member")
    plot_hours = rules.PLOT_MINUTES / 60 * time_factor(command.time)
    return Flight(ship, trip, clock, accel, base_hours, plot_hours, cf_per_hour, range_mod, plotting, flying)


def _require_fuel(ship: Ship, needed_cf: float) -> None:
    if needed_cf > (left := fuel_left_cf(ship)) + 1e-9:
        fits = needed_cf <= fitted(ship, Torch).tank_cf
        raise Refusal(
            f"That takes {units.figure(needed_cf)} cf of fuel, and {ship.name} has {units.figure(left)}. "
            + ("Use /ship refuel, or " if fits else "Even full tanks are too small. Use /microjump, or ")
            + "/transit with a lower accel: (a quarter of the G burns half the fuel)."
        )


@action
def transit(table: Table, command: Transit) -> Outcome:
    flight, house = _plan(table, command), table.rules(AstrogationRules)
    ship, trip = flight.ship, flight.trip
    checks = flight.navigator.roll(table.dice, house), flight.pilot.roll(table.dice, house)
    margin = min(check.result.margin for check in checks)
    hours = rules.delayed_hours(flight.base_hours, margin)
    burnt = min(hours * flight.cf_per_hour, fuel_left_cf(ship))
    flown = burnt / (hours * flight.cf_per_hour)
    ship.advance(flight.plot_hours + hours * flown)
    set_fuel(ship, fuel_left_cf(ship) - burnt)
    ship.position, ship.velocity_kms = trip.after, 0
    if dry := flown < 1 - 1e-9:
        ship.position.remaining_au += trip.distance_au * (1 - flown)
        ship.put(Adrift())
    facts: Facts = {
        "distance_au": trip.distance_au,
        "range_mod": flight.range_mod,
        "target": flight.navigator.target,
        "pilot_target": flight.pilot.target,
        "margin": margin,
        "base_hours": flight.base_hours,
        "delay_pct": rules.delay_percent(margin),
        "hours": hours,
        "fuel_cf": burnt,
        "adrift": dry,
    }
    card = cards.transit_card(flight, checks, margin, burnt, dry)
    return Outcome(status(table, ship, card), facts, f"{cards.heading(flight)}. {card.title}.", craft=[ship])


@look_up
def transit_odds(table: Table, command: Transit) -> Card:
    flight = _plan(table, command)
    card = cards.preview_card(flight)
    card.buttons.append(roll_it(command, flight.ship, ship=pin(flight.ship)))
    return card


@action
def fly_in(table: Table, command: FlyIn) -> Outcome:
    ship = ready_ship(table, command.ship, Activity.TRAVEL)
    torch, position = use_fitting(table, ship, Torch), ship.position
    if not (position.remaining_au and table.sees(ship, "position")):
        raise Refusal(f"{ship.name} has no approach to fly that it knows of. /transit makes a new trip.")
    hours = travel_hours(position.remaining_au, torch.accel)
    _require_fuel(ship, burnt := fuel_cf(hours, torch, torch.accel))
    facts: Facts = {"distance_au": position.remaining_au, "hours": hours, "fuel_cf": burnt}
    ship.advance(hours)
    set_fuel(ship, fuel_left_cf(ship) - burnt)
    position.remaining_au, position.in_space, ship.velocity_kms = 0, False, 0
    return Outcome(status(table, ship, cards.approach_card(ship, hours)), facts, craft=[ship])
