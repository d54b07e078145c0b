"""Whole trips and single burns."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.cogs.books.burns.cards import drive_notes, high_g_warning, stopping, tank_field, tone
from bot.cogs.books.burns.drive import points_left
from bot.engine.cards import Card, Field, Picture, Tone, banded, chances, faces, section
from bot.engine.markup import bold
from bot.play.fittings import fitted
from data.models.ship import Ship
from rules import units
from rules.burns.ship import Rocket
from rules.burns.trips import Burn, Trip, points_to_stop
from rules.odds import totals
from rules.space.parts import Adrift

ADVICE = (
    "Most crews use 3. In a secure system some risk 4 or 5; in a wild one, 1 or 2 keeps fuel for trouble."
)


class Planned(NamedTuple):
    ship: Ship
    distance_km: float
    thrust: float
    asked: int
    trip: Trip
    others: list[Trip]
    points: float  # in the tank beforehand


def _trip_lines(planned: Planned) -> list[str]:
    trip = planned.trip
    legs = [
        (trip.up_hours, "burning"),
        (trip.coast_hours, "coasting in microgravity"),
        (trip.down_hours, "braking"),
    ]
    distance, top = units.figure(planned.distance_km), units.figure(trip.top_kms)
    shortened = f"Too short for {units.count(planned.asked, 'burn')}: the most that fit is {trip.burns}."
    return [
        f"{bold(planned.ship.name)}: {distance} km, at up to {top} km/s",
        ", ".join(f"{units.duration(hours)} {what}" for hours, what in legs if hours),
        shortened * (trip.burns < planned.asked),
    ]


def _comparison(planned: Planned) -> Field:
    def line(trip: Trip) -> str:
        spare = (planned.points - trip.points_to_rest) / fitted(planned.ship, Rocket).thrust
        reserve = f"{units.figure(spare)} spare" if spare >= 0 else "cannot stop"
        text = f"{units.count(trip.burns, 'burn')}: {units.duration(trip.hours)}, {reserve}"
        return bold(text) if trip.burns == planned.trip.burns else text

    return section("Burns compared, with the reserve once stopped", *map(line, planned.others), ADVICE)


def _profile(planned: Planned) -> Picture:
    trip, top = planned.trip, f"{units.figure(planned.trip.top_kms)} km/s"
    legs = [
        ("burn", trip.up_hours, trip.start_kms, trip.top_kms),
        ("coast", trip.coast_hours, trip.top_kms, trip.top_kms),
        ("brake", trip.down_hours, trip.top_kms, 0),
    ]
    phases = [(name, units.duration(hours), first, last) for name, hours, first, last in legs if hours]
    alt = f"Speed over time, up to {top}: {', '.join(f'{name} for {lasts}' for name, lasts, _, _ in phases)}."
    title = f"{units.figure(planned.distance_km)} km in {units.duration(trip.hours)}"
    return Picture("profile", {"title": title, "top_speed": top, "phases": phases}, alt)


def trip_card(planned: Planned) -> Card:
    arrival = "There" if planned.trip.down_hours else "Passing there"
    title = f"{arrival} in {units.duration(planned.trip.hours)}"
    fields = [tank_field(planned.ship, planned.thrust), _comparison(planned)]
    return Card(
        title,
        _trip_lines(planned),
        fields,
        Tone.GOOD,
        notes=drive_notes(planned.ship),
        picture=_profile(planned),
    )


def trip_preview(planned: Planned) -> Card:
    title = f"{units.duration(planned.trip.hours)} with {units.count(planned.trip.burns, 'burn')}"
    return Card(
        title,
        _trip_lines(planned),
        [_comparison(planned), tank_field(planned.ship, planned.thrust)],
        picture=_profile(planned),
    )


def _speed(velocity_kms: float) -> str:
    return f"{units.figure(velocity_kms)} km/s" if velocity_kms else "rest"


def burn_card(ship: Ship, burn: Burn, thrust: float, fall: Sequence[int]) -> Card:
    title = f"{'Adrift' if ship.has(Adrift) else 'Now'} at {_speed(ship.velocity_kms)}"
    lines = [f"{bold(ship.name)} burns for {units.duration(burn.hours)} at Thrust {units.figure(thrust)}"]
    fields = [tank_field(ship, thrust)]
    if fall:
        hurt = f"Rolled {faces(fall)}, for anyone who was not secured"
        fields.append(section(f"No warning: {sum(fall)} damage", hurt))
    short = points_to_stop(ship.velocity_kms) > points_left(ship)
    return Card(title, lines, fields, tone(ship.has(Adrift), short or bool(fall)), notes=drive_notes(ship))


def burn_preview(ship: Ship, burn: Burn, thrust: float, fall_dice: int) -> Card:
    left = points_left(ship) - burn.points
    lines = [
        f"{bold(ship.name)} would have {units.count(left / fitted(ship, Rocket).thrust, 'burn')} left.",
        stopping(ship, burn.velocity_kms, left),
        high_g_warning(thrust),
    ]
    card = Card(f"At {_speed(burn.velocity_kms)} after {units.duration(burn.hours)}", lines)
    if fall_dice:
        card.fields.append(section(f"No warning: {fall_dice}D damage", chances(banded(totals(fall_dice)))))
    return card
