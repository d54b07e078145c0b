"""`/chart map`: what goes on the picture, from only what its reader knows."""

import math
from collections import defaultdict
from functools import cache

from bot.cogs.books.astrogation.route import commands as c
from bot.cogs.books.astrogation.route.actions import plan_between
from bot.engine.cards import Card, Picture
from bot.engine.commands import look_up
from bot.engine.table import Table
from bot.pictures.scenes import Link, Star
from bot.play.ships import pick_ship
from bot.play.worlds import whereabouts
from data.models.chart import Course, System
from data.models.ship import Ship
from rules import units
from rules.astrogation.checks import judge
from rules.astrogation.jump import Fate, fate
from rules.astrogation.routes import reachable
from rules.errors import Refusal
from rules.odds import totals

_TYPICAL_SKILL = 14
_AROUND_A_ROUTE = 60  # on a bigger chart, a route's map closes in on about this many systems
_KEY = f"Courses are rated for Astrogation {_TYPICAL_SKILL}: safe from 90%, risky from 75%"


@cache
def _risk(difficulty: int, malf: int) -> str:
    fates = totals(3).map(
        lambda roll: fate(judge(_TYPICAL_SKILL + difficulty, roll), roll >= malf, anywhere=False)
    )
    chance = fates.of(Fate.ARRIVED)
    return "safe" if chance >= 0.9 else "risky" if chance >= 0.75 else "dangerous"


def _polar(centre: System, system: System) -> tuple[float, float] | None:
    if centre.hex and system.hex and centre.sector == system.sector:
        (x, y), (x0, y0) = system.hex.centre, centre.hex.centre
        return math.hypot(x - x0, y - y0), math.atan2(y - y0, x - x0)
    if centre.coordinates and system.coordinates:
        (x, y, _), (x0, y0, _) = system.coordinates, centre.coordinates
        return math.dist(system.coordinates, centre.coordinates), math.atan2(y - y0, x - x0)
    return None


def _centre(table: Table, command: c.Map, systems: dict[str, System], route: list[System]) -> System:
    if command.around:
        return table.find(System, command.around)
    if route:
        return route[0]
    try:
        here = whereabouts(table, pick_ship(table, command.ship))
    except Refusal:
        if command.ship:
            raise
        here = None
    if not systems:
        raise Refusal("The chart is empty. A GM can add to it with /chart add or /chart import.")
    return here or systems.get(table.setting.home or "") or next(iter(systems.values()))


def _in_view(
    centre: System,
    systems: dict[str, System],
    neighbours: dict[str, list[str]],
    radius: float | None,
    route: list[System],
) -> dict[str, tuple[float, float] | None]:
    """Each system to draw, with its distance and bearing if it has them. A route is always drawn whole."""
    nearest_first = (systems[id] for id in reachable([centre.id], neighbours, systems))
    anchor = next((system for system in nearest_first if system.hex or system.coordinates), centre)
    polars = {id: _polar(anchor, system) for id, system in systems.items()}
    if route and radius is None and len(away := sorted(p[0] for p in polars.values() if p)) > _AROUND_A_ROUTE:
        radius = max(
            away[_AROUND_A_ROUTE], *(polar[0] for system in route if (polar := polars[system.id])), 0
        )
    placed = [id for id, polar in polars.items() if polar and polar[0] <= (radius or math.inf) * (1 + 1e-9)]
    loose = [id for id, system in systems.items() if not (system.hex or system.coordinates)]
    shown = reachable([centre.id, *(system.id for system in route), *placed], neighbours, set(loose))
    return {id: polars[id] for id in (*shown, *(loose if radius is None else ()))}


def _refuse_what_needs_a_route(command: c.Map) -> None:
    idle = command.given("from_", "skill", "school", "pilot", "engineer")
    if command.around:
        idle |= command.given("ship")
    if idle:
        names = " ".join(f"{name.removesuffix('_')}:" for name in idle)
        raise Refusal(f"The map has no use for {names} unless it marks a route. Add to:, or leave that out.")


@look_up
def draw_map(table: Table, command: c.Map) -> Card:
    way = None
    if command.to:
        _, start, goal, planner = plan_between(table, command, command.to)
        systems, courses, way = planner.systems, planner.courses, planner.way(start, goal)
    else:
        _refuse_what_needs_a_route(command)
        systems, courses = {system.id: system for system in table.all(System)}, table.all(Course)
    route = [way[0].start, *(stage.end for stage in way)] if way else []
    centre, ships, neighbours = _centre(table, command, systems, route), defaultdict(list), defaultdict(list)
    for ship in table.all(Ship):
        if ship.state.system and not ship.retired:
            ships[ship.state.system].append(ship.name)
    for course in courses:
        neighbours[course.origin].append(course.destination)
        neighbours[course.destination].append(course.origin)
    wanted = {system.id for system in (centre, *route)} | ships.keys()
    charted = {id: s for id, s in systems.items() if s.status != "deep space" or id in wanted}
    polars = _in_view(centre, charted, neighbours, command.radius, route)
    order = sorted(
        polars, key=lambda id: (id != centre.id, id not in wanted, -len(neighbours[id]), systems[id].key)
    )
    number, chosen = {id: index for index, id in enumerate(order)}, {stage.course.id for stage in way or ()}
    stars = [Star(systems[id].name, polars[id], ships.get(id, ())) for id in order]
    links = [
        Link(number[course.origin], number[course.destination], _rating(table, course), course.id in chosen)
        for course in courses
        if course.origin in number and course.destination in number
    ]
    return _card(command, centre, stars, links, route)


def _rating(table: Table, course: Course) -> str:
    return "unknown" if course.untested and not table.audience.gm else _risk(course.difficulty, course.malf)


def _card(command: c.Map, centre: System, stars: list[Star], links: list[Link], route: list[System]) -> Card:
    title = f"{f'Within {units.pc(command.radius)} of' if command.radius else 'Around'} {centre.name}"
    lines = [f"{units.count(len(stars), 'system')} and {units.count(len(links), 'course')}."]
    if command.to:
        lines.append(
            f"Route: {units.listing((system.name for system in route), 12)}."
            if route
            else "There is no route: see /route."
        )
    aboard = units.listing(f"{name} at {star.name}" for star in stars for name in star.ships)
    names = units.listing((star.name for star in stars), 12)
    ships = f"Ships: {aboard}. " if aboard else ""
    alt = f"A star map. {title}: {' '.join(lines)} {ships}Systems: {names}."
    notes = [_KEY, "Zoom in with radius: and around:"]
    return Card(
        title,
        lines,
        notes=notes,
        picture=Picture("star_map", {"title": title, "stars": stars, "links": links}, alt),
    )
