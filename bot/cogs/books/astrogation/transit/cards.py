from collections.abc import Iterable

from bot.cogs.books.astrogation.cards import check_fields, side_check, target_field
from bot.cogs.books.astrogation.drives import fuel_gauge, fuel_left_cf
from bot.cogs.books.astrogation.transit.trips import Flight, sky_days
from bot.engine.cards import Card, Picture, Tone, chances, faces, section
from bot.engine.markup import aspect, bold, veil
from bot.play.fittings import fitted, stock_notes
from data.models.chart import System
from data.models.ship import Ship
from rules import units
from rules.astrogation import windows
from rules.astrogation.checks import Check
from rules.astrogation.ship import Torch
from rules.astrogation.transit import delay_percent, delayed_hours, margin_odds
from rules.astrogation.travel import travel_hours
from rules.calendar import LATEST

_WORST_LISTED = -6
_BRACKETS_AU = (5, 10, 15, 20, 30)
ALREADY_FOUND = "It was already found, so nothing is rolled."


def heading(flight: Flight) -> str:
    where = veil(aspect(flight.ship, "position"), f", {flight.trip.label}") if flight.trip.label else ""
    return f"{bold(flight.ship.name)} flies {units.au(flight.trip.distance_au)} at {units.figure(flight.accel_g)} G{where}"


def _sky(flight: Flight) -> Picture | None:
    if flight.trip.bodies is None:
        return None
    origin, goal = flight.trip.bodies
    title = f"{origin} to {goal}, {units.date(flight.clock).partition(',')[0]}"
    alt = f"The Solar System from above, with a straight track of {units.au(flight.trip.distance_au)} from {title}."
    scene = {"title": title, "origin": origin, "goal": goal, "days": sky_days(flight.clock)}
    return Picture("orrery", scene, alt, aspect(flight.ship, "position"))


def transit_card(
    flight: Flight, checks: tuple[Check, Check], margin: int, burnt_cf: float, dry: bool
) -> Card:
    hours = delayed_hours(flight.base_hours, margin)
    timing = section(
        "Time and fuel",
        f"{units.duration(flight.base_hours)} at best",
        f"+{units.figure(delay_percent(margin))}% for the worse margin, {units.signed(margin)}",
        f"{units.duration(flight.plot_hours)} to plot it first",
        f"Burnt {units.figure(burnt_cf)} cf",
        f"Fuel {fuel_gauge(flight.ship)}",
    )
    return Card(
        "Out of fuel, and adrift" if dry else f"There in {units.duration(hours)}",
        [heading(flight)],
        [*check_fields(checks[0]), section("Pilot", side_check(checks[1])), timing],
        Tone.BAD if dry else Tone.GOOD if margin >= 0 else Tone.POOR,
        notes=[] if flight.ship.stock else stock_notes(flight.ship, Torch),
        picture=_sky(flight),
    )


def preview_card(flight: Flight) -> Card:
    odds = margin_odds(flight.navigator, flight.pilot)
    listed = sorted(odds.map(lambda margin: max(margin, _WORST_LISTED)), reverse=True)
    rows = [
        (
            f"{units.duration(delayed_hours(flight.base_hours, margin))} (+{units.figure(delay_percent(margin))}%)"
            + " or more" * (margin == _WORST_LISTED),
            chance,
        )
        for margin, chance in listed
    ]
    dry = odds.chance(
        lambda m: delayed_hours(flight.base_hours, m) * flight.cf_per_hour > fuel_left_cf(flight.ship)
    )
    fields = [
        section("Odds", chances(rows)),
        section(
            "Fuel",
            f"{units.figure(flight.base_hours * flight.cf_per_hour)} cf at best",
            chances([("runs dry", dry)]),
        ),
        target_field(flight.navigator, f"The pilot's target is {flight.pilot.target}"),
    ]
    title = f"{units.percent(odds.chance(lambda margin: margin >= 0))} that both succeed"
    return Card(
        title, [heading(flight), f"{units.duration(flight.base_hours)} at best"], fields, picture=_sky(flight)
    )


def approach_card(ship: Ship, hours: float) -> Card:
    goal = "the window" if ship.position.window else ship.position.place or "port"
    title = (
        f"{ship.name} reaches {veil(aspect(ship, 'position'), goal, 'its goal')} in {units.duration(hours)}"
    )
    return Card(title, [f"Fuel {fuel_gauge(ship)}"], tone=Tone.GOOD)


def window_card(ship: Ship, system: System, toward: System, distance_au: float, lines: Iterable[str]) -> Card:
    accel = fitted(ship, Torch).accel
    flight = f"{units.duration(travel_hours(distance_au, accel))} away at {units.figure(accel)} G"
    return Card(
        f"The window is {units.au(distance_au)} out", [f"{system.name} → {toward.name}", flight, *lines]
    )


def window_roll_lines(roll: windows.WindowRoll, clock: float) -> list[str]:
    return [
        f"1d6 gave {roll.selector}, so 2d{windows.SIDES[roll.selector - 1]} + 1: {faces(roll.faces)} + 1",
        "The star keeps it from being nearer." * (roll.distance_au > sum(roll.faces) + 1),
        f"It stands until {units.date(min(clock + windows.WEEK_HOURS, LATEST))}.",
    ]


def window_preview(system: System, toward: System) -> Card:
    odds = windows.window_odds(system.radius_suns)
    brackets = odds.map(lambda distance: next((top for top in _BRACKETS_AU if distance <= top), None))
    rows = [
        (f"over {low}, up to {top} AU", brackets.of(top))
        for low, top in zip((3, *_BRACKETS_AU), _BRACKETS_AU, strict=False)
    ]
    fields = [section("Odds", chances([*rows, (f"over {_BRACKETS_AU[-1]} AU", brackets.of(None))]))]
    return Card(f"On average {units.au(odds.mean(float))} out", [f"{system.name} → {toward.name}"], fields)
