"""What goes on the star map, from only what its reader knows."""

import math
from collections import defaultdict

from bot.engine.cards import Card, Picture
from bot.engine.context import CommandContext
from bot.pictures.scenes import Link, Star
from bot.play.books import CourseRating, in_use
from data.models.chart import Course, System
from data.models.ship import Ship
from rules import units
from rules.space.hexes import centre_of
from rules.space.links import reachable


def _polar(centre: System, system: System) -> tuple[float, float] | None:
    if centre.hex and (cell := system.cell_from(centre)):
        (x, y), (x0, y0) = centre_of(cell), centre.hex.centre
        return math.hypot(x - x0, y - y0), math.atan2(y - y0, x - x0)
    if centre.coordinates and system.coordinates:
        (x, y, _), (x0, y0, _) = system.coordinates, centre.coordinates
        return math.dist(system.coordinates, centre.coordinates), math.atan2(y - y0, x - x0)
    return None


def _in_view(
    centre: System,
    systems: dict[str, System],
    neighbours: dict[str, list[str]],
    radius: float | None,
    route: list[System],
    nearest: int | None,
) -> dict[str, tuple[float, float] | None]:
    """Each system to draw, with its distance and bearing if it has them. A route is always drawn whole."""
    nearest_first = (systems[id] for id in reachable([centre.id], neighbours, systems))
    anchor = next((system for system in nearest_first if system.hex or system.coordinates), centre)
    polars = {id: _polar(anchor, system) for id, system in systems.items()}
    if nearest and radius is None and len(away := sorted(p[0] for p in polars.values() if p)) > nearest:
        radius = max(away[nearest], *(polar[0] for system in route if (polar := polars[system.id])), 0)
    placed = [id for id, polar in polars.items() if polar and polar[0] <= (radius or math.inf) * (1 + 1e-9)]
    loose = [id for id, system in systems.items() if not (system.hex or system.coordinates)]
    shown = reachable([centre.id, *(system.id for system in route), *placed], neighbours, set(loose))
    return {id: polars[id] for id in (*shown, *(loose if radius is None else ()))}


def star_card(
    ctx: CommandContext, centre: System, route: list[System], radius: float | None, nearest: int | None
) -> Card:
    """The star map. With no `radius`, it shows about the `nearest` systems, or all."""
    systems = {system.id: system for system in ctx.all(System)}
    courses, rating = ctx.all(Course), course_rating(ctx)
    ships, neighbours = ships_by_system(ctx), defaultdict(list)
    for course in courses:
        neighbours[course.origin].append(course.destination)
        neighbours[course.destination].append(course.origin)
    wanted = {system.id for system in (centre, *route)} | ships.keys()
    charted = {id: s for id, s in systems.items() if s.status != "deep space" or id in wanted}
    polars = _in_view(centre, charted, neighbours, radius, route, nearest)

    def importance(id: str) -> tuple[object, ...]:
        is_goal = bool(route) and id == route[-1].id
        away = polar[0] if (polar := polars[id]) else math.inf
        return id != centre.id, not is_goal, id not in wanted, -len(neighbours[id]), away, systems[id].key

    number = {id: index for index, id in enumerate(sorted(polars, key=importance))}
    stars = [Star(systems[id].name, polars[id], ships.get(id, ())) for id in number]
    links = course_links(ctx, courses, rating, number)
    title = f"{f'Within {units.pc(radius)} of' if radius else 'Around'} {centre.name}"
    drawn = f" and {units.count(len(links), 'course')}" if links else ""
    lines = [f"{units.count(len(stars), 'system')}{drawn}.", *route_lines(route)]
    scene = {"title": title, "stars": stars, "links": links, "route": [number[system.id] for system in route]}
    picture = Picture("star_map", scene, _alt_text(title, lines, stars))
    return Card(title, lines, notes=[rating.key] if rating and links else [], picture=picture)


def route_lines(route: list[System]) -> list[str]:
    return [f"Route: {units.listing((system.name for system in route), 12)}."] if route else []


def ships_by_system(ctx: CommandContext) -> dict[str, list[str]]:
    ships = defaultdict(list)
    for ship in ctx.all(Ship):
        if ship.state.system and not ship.retired:
            ships[ship.state.system].append(ship.name)
    return dict(ships)


def course_links(
    ctx: CommandContext, courses: list[Course], rating: CourseRating | None, number: dict[str, int]
) -> list[Link]:
    """The courses to draw: those whose ends both have a `number` on the map."""
    return [
        Link(
            number[course.origin],
            number[course.destination],
            "unknown" if course.untested and not ctx.audience.gm else rating.risk(course),
        )
        for course in courses
        if rating and course.origin in number and course.destination in number
    ]


def course_rating(ctx: CommandContext) -> CourseRating | None:
    """How the book in play rates courses. If none flies them, they are not drawn."""
    return next((book.router.rating for book in in_use(ctx) if book.router and book.router.rating), None)


def _alt_text(title: str, lines: list[str], stars: list[Star]) -> str:
    aboard = units.listing(f"{name} at {star.name}" for star in stars for name in star.ships)
    ships = f"Ships: {aboard}. " if aboard else ""
    names = units.listing((star.name for star in stars), 12)
    return f"A star map. {title}: {' '.join(lines)} {ships}Systems: {names}."
