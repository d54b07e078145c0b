"""Where a trip within a system leads, and how far that is."""

import math
from typing import NamedTuple

from bot.cogs.books.astrogation.places import find_place
from bot.cogs.books.astrogation.transit.commands import Going
from bot.cogs.books.astrogation.transit.windows import way_to_window
from bot.engine.markup import named
from bot.engine.table import Table
from bot.play.positions import known_system
from data.models.chart import Place, System
from data.models.ship import Position, Ship
from rules import units
from rules.astrogation.checks import Task
from rules.astrogation.transit import Orbit, between_orbits_au
from rules.errors import Refusal
from rules.names import fold
from rules.space import sky


class Trip(NamedTuple):
    distance_au: float
    after: Position  # if all of it is flown
    label: str = ""
    bodies: tuple[str, str] | None = None  # real ones, at both ends


class Flight(NamedTuple):
    """A torch trip, before the dice."""

    ship: Ship
    trip: Trip
    clock: float  # the date of its sky
    accel_g: float
    base_hours: float
    plot_hours: float
    cf_per_hour: float
    range_mod: int
    navigator: Task
    pilot: Task


def sky_days(clock: float) -> float:
    return clock / 24 - 0.5


def plan_trip(
    table: Table,
    ship: Ship,
    command: Going,
    distance: float | None,
    start: str | None = None,
    clock: float | None = None,
) -> Trip:
    """`distance` is one that was given, which wins over the chart's."""
    position = ship.position
    if command.window and command.to:
        raise Refusal("Give either to: for a place or window: for a jump window, not both.")
    if command.window:
        system, toward = known_system(table, ship), table.find(System, command.window)
        window_au, left = way_to_window(table, ship, system, toward)
        if not (left or distance):
            raise Refusal(f"{ship.name} is already at that window. Use /jump.")
        after = Position(system=system.id, window=toward.id, window_au=window_au)
        return Trip(distance or left, after, f"to the window for {named(toward)}")
    if command.to:
        return _to_place(table, ship, command.to, distance, start, ship.clock if clock is None else clock)
    if start and not distance:
        raise Refusal("Say where the trip ends with to:, or how far it is with distance:.")
    left = position.remaining_au if table.sees(ship, "position") else 0
    if left and (distance or 0) <= left * 1.001:
        rest = left - distance if distance and distance < left * 0.999 else 0
        return Trip(distance or left, position.model_copy(update={"remaining_au": rest, "in_space": False}))
    if not distance:
        raise Refusal("Say where to: give to: for a place, window: for a jump window, or distance: in AU.")
    return Trip(distance, Position(system=position.system, in_space=True))


def _to_place(
    table: Table, ship: Ship, text: str, distance: float | None, start: str | None, clock: float
) -> Trip:
    system, position = known_system(table, ship), ship.position
    if distance and not system.places and fold(text):
        return Trip(distance, Position(system=system.id, place=text), f"to {text}")
    if ship.stock and not system.places:
        system = next((other for other in table.all(System) if other.solar), system)
    goal = find_place(system, text)
    after = Position(system=system.id, place=goal.name)
    if not start and (distance := distance or _known_gap_au(position, goal)):
        return Trip(distance, after, f"to {goal.name}")
    here = next((place for place in system.places if place.name == position.place), None)
    origin = find_place(system, start) if start else here or system.places[0]
    if here and origin is not here:
        table.require_trust(f"start from {origin.name} a ship that is at {here.name}")
    if origin is goal and not distance:
        raise Refusal(f"The trip starts and ends at {goal.name}. Give another to:, or a from: or distance:.")
    label, real = f"{origin.name} → {goal.name}", system.solar and {origin.name, goal.name} <= sky.BODIES
    approach_au = position.remaining_au if here and not start else 0  # it has yet to reach the origin
    if approach_au:
        label = f"to {goal.name}, by way of {origin.name}"
    if real and not distance:
        gap = approach_au + math.dist(
            *(sky.position_au(place.name, sky_days(clock)) for place in (origin, goal))
        )
        return Trip(gap, after, f"{label}, as they lie on {units.date(clock)}", (origin.name, goal.name))
    return Trip(distance or approach_au + _between_au(origin, goal), after, label)


def _known_gap_au(position: Position, goal: Place) -> float | None:
    """From a window, the way in is as long as the way out."""
    if position.window and position.window_au:
        return abs(position.window_au - position.remaining_au) or None
    return position.remaining_au if position.place == goal.name else None


def _between_au(origin: Place, goal: Place) -> float:
    if origin.orbit_au is None or goal.orbit_au is None:
        raise Refusal(
            f"The chart does not say how far {goal.name} is from {origin.name}. "
            "Add distance: in AU, or a GM can give both an orbit with /chart place."
        )
    return max(
        1e-6,
        between_orbits_au(Orbit(origin.orbit_au, origin.angle_deg), Orbit(goal.orbit_au, goal.angle_deg)),
    )
