"""What goes on the hex map, from only what its reader knows."""

from collections.abc import Sequence

from bot.cogs.navigation.stars import course_links, course_rating, route_lines, ships_by_system
from bot.engine.cards import Card, Picture
from bot.engine.context import CommandContext
from bot.pictures.scenes import HexStar
from data.models.chart import Course, System
from data.models.ship import Ship
from rules import units
from rules.space.hexes import SECTOR_COLUMNS, SECTOR_ROWS, Cell, steps_between

NEAR_HEXES = 3  # each way from the centre, which leaves room for every name
_WIDEST = 2 * SECTOR_ROWS + 1  # hexes; any more would be specks


def fits_hexes(centre: System, route: Sequence[System], radius: float | None) -> bool:
    """Whether to draw a hex map. A centre that also has coordinates gets the star map."""
    cells = [cell for system in (centre, *route) if (cell := system.cell_from(centre))]
    if centre.coordinates or len(cells) <= len(route):
        return False
    first, last = _corners(cells, 0)
    return max(last[0] - first[0], last[1] - first[1], 2 * int(radius or 0)) < _WIDEST


def _corners(cells: Sequence[Cell], margin: int) -> tuple[Cell, Cell]:
    columns, rows = [column for column, _ in cells], [row for _, row in cells]
    return (min(columns) - margin, min(rows) - margin), (max(columns) + margin, max(rows) + margin)


def _frame(here: Cell, route: list[Cell], sector: list[Cell], hexes: int | None) -> tuple[Cell, Cell]:
    """The map's corners: `hexes` each way and the whole route, or with neither, the known sector."""
    if hexes is not None:
        return _corners([*_corners([here], hexes), *route], 0)
    if route:
        return _corners([*_corners([here], 2), *_corners(route, 1)], 0)
    first, last = _corners([*_corners([here], NEAR_HEXES), *sector], 0)
    if last[0] - first[0] < SECTOR_COLUMNS / 2:
        return first, last
    return _corners(sector, 0)


def hex_card(
    ctx: CommandContext,
    centre: System,
    route: list[System],
    radius: float | None,
    *,
    close: bool,
    ship: Ship | None,
    jump: int,
) -> Card:
    """The hex map. With no `radius`, it stays `close` to the centre, or else shows the whole sector."""
    systems = {system.id: system for system in ctx.all(System)}
    cells = {id: cell for id, system in systems.items() if (cell := system.cell_from(centre))}
    here, ships = cells[centre.id], ships_by_system(ctx)
    sector = [cell for id, cell in cells.items() if systems[id].sector == centre.sector]
    hexes = max(1, int(radius)) if radius else min(max(NEAR_HEXES, jump), SECTOR_ROWS) if close else None
    first, last = _frame(here, [cells[system.id] for system in route], sector, hexes)
    wanted = {system.id for system in route} | ships.keys()

    def importance(id: str) -> tuple[object, ...]:
        is_goal = bool(route) and id == route[-1].id
        return id != centre.id, not is_goal, id not in wanted, steps_between(here, cells[id]), systems[id].key

    inside = [id for id, (x, y) in cells.items() if first[0] <= x <= last[0] and first[1] <= y <= last[1]]
    number = {id: index for index, id in enumerate(sorted(inside, key=importance))}
    stars = [_star(systems[id], cells[id], ships.get(id, [])) for id in number]
    rating = course_rating(ctx)
    links = course_links(ctx, ctx.all(Course), rating, number)
    lines, reach = [f"{units.count(len(stars), 'system')}."], None
    if ship and jump and ship.state.system in number:
        reach = cells[ship.state.system], jump
        away = {id: steps_between(reach[0], cell) for id, cell in cells.items()}
        near = sorted((steps, systems[id].name) for id, steps in away.items() if 0 < steps <= jump)
        lines.append(
            f"Within Jump-{jump} of {ship.name}: {units.listing(name for _, name in near) or 'none'}."
        )
    lines += route_lines(route)
    title = f"Around {centre.name}, {centre.sector or 'hex'} {centre.hex}"
    scene = {
        "title": title,
        "corners": (first, last),
        "stars": stars,
        "links": links,
        "route": [number[system.id] for system in route],
        "reach": reach,
    }
    picture = Picture("hex_map", scene, _alt_text(title, lines, stars))
    return Card(title, lines, notes=[rating.key] if rating and links else [], picture=picture)


def _star(system: System, cell: Cell, ships: list[str]) -> HexStar:
    """On the map, namesakes need no hex after their names."""
    name = system.name.removesuffix(f" ({system.hex})")
    return HexStar(name, cell, system.zone, bool(system.gas_giants), ships)


def _alt_text(title: str, lines: list[str], stars: list[HexStar]) -> str:
    lists = {
        "Ships": [f"{name} at {star.name}" for star in stars for name in star.ships],
        "Red zones": [star.name for star in stars if star.zone == "red"],
        "Amber zones": [star.name for star in stars if star.zone == "amber"],
        "Systems": [star.name for star in stars],
    }
    told = (f"{heading}: {units.listing(names)}." for heading, names in lists.items() if names)
    return " ".join([f"A hex map. {title}:", *lines, *told])
