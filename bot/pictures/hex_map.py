"""A sector as hexes, with its zones, its borders and a ship's jump range."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product

from bot.pictures.canvas import TOP, WIDTH, Canvas
from bot.pictures.layout import XY, toward
from bot.pictures.scenes import HexStar, Link
from bot.pictures.star_map import stroke
from bot.pictures.style import BLUE, FAINT, GREEN, GREY, ORANGE, RED, SMALL, WHITE, YELLOW
from rules.space.hexes import SECTOR_COLUMNS, SECTOR_ROWS, Cell, centre_of, steps_between

LEFT, RIGHT, RULER, KEY = 58, 10, 44, 110
WIDEST_SIDE, TALLEST = 84, 1250
NAMED_SIDE = 56  # a hex this big holds its star's name
MOST_LABELS = 40
IN_RANGE, GRID = "#17334a", "#3a4557"


class Grid:
    """The hexes from one corner to the other, as large as they will fit."""

    def __init__(self, first: Cell, last: Cell) -> None:
        self.columns, self.rows = range(first[0], last[0] + 1), range(first[1], last[1] + 1)
        across, down = 1.5 * len(self.columns) + 0.5, math.sqrt(3) * (len(self.rows) + 0.5)
        self.side = min((WIDTH - LEFT - RIGHT) / across, TALLEST / down, WIDEST_SIDE)
        self.left = LEFT + (WIDTH - LEFT - RIGHT - across * self.side) / 2
        self.bottom = round(TOP + RULER + down * self.side) + 10

    def cells(self) -> Iterator[Cell]:
        return product(self.columns, self.rows)

    def at(self, cell: Cell) -> XY:
        south = -centre_of(cell)[1] - self.rows[0] + 0.5
        return (
            self.left + self.side * (1 + 1.5 * (cell[0] - self.columns[0])),
            TOP + RULER + self.side * math.sqrt(3) * south,
        )

    def corners(self, cell: Cell) -> list[XY]:
        """A hex's corners, clockwise from the east."""
        return [toward(self.at(cell), corner * math.pi / 3, self.side) for corner in range(6)]

    def edges(self, parted: Callable[[Cell, Cell], bool]) -> Iterator[tuple[XY, XY]]:
        """Each edge between a hex and a neighbour that it is `parted` from."""
        for cell in self.cells():
            (column, row), corners = cell, self.corners(cell)
            lower = (column + 1) % 2
            steps = ((1, lower), (0, 1), (-1, lower), (-1, lower - 1), (0, -1), (1, lower - 1))
            for (east, south), edge in zip(steps, pairwise([*corners, corners[0]]), strict=True):
                if parted(cell, (column + east, row + south)):
                    yield edge

    def star_at(self, cell: Cell) -> XY:
        """Where a hex's star is drawn: above the middle, if its name is to go under it."""
        x, y = self.at(cell)
        return x, y - (self.side * 0.36 if self.side >= NAMED_SIDE else 0)


def draw(
    title: str,
    corners: tuple[Cell, Cell],
    stars: Sequence[HexStar],
    links: Sequence[Link] = (),
    route: Sequence[int] = (),
    reach: tuple[Cell, int] | None = None,
) -> Canvas:
    """`stars` come most important first, and the first is the centre. `reach` is a ship's hex and its range."""
    grid = Grid(*corners)
    canvas, at = Canvas(grid.bottom + KEY), [grid.star_at(star.cell) for star in stars]
    _hexes(canvas, grid, reach)
    for link in links:
        stroke(canvas, at[link.first], at[link.second], link.risk, 3)
    for first, second in pairwise(route):
        canvas.line([at[first], at[second]], YELLOW, 7)
    size = min(10, grid.side * 0.3)
    for number in sorted(range(len(stars)), key=lambda number: bool(stars[number].ships)):
        _marker(canvas, at[number], stars[number], size)
    canvas.frame(title, KEY)
    _key(canvas, grid, reach[1] if reach else 0, route=bool(route))
    _rulers(canvas, grid)
    _labels(canvas, grid, stars, at, {0, *route})
    return canvas


def _sector_of(cell: Cell) -> Cell:
    return (cell[0] - 1) // SECTOR_COLUMNS, (cell[1] - 1) // SECTOR_ROWS


def _hexes(canvas: Canvas, grid: Grid, reach: tuple[Cell, int] | None) -> None:
    def in_range(cell: Cell) -> bool:
        return reach is not None and steps_between(reach[0], cell) <= reach[1]

    for cell in filter(in_range, grid.cells()):
        canvas.polygon(grid.corners(cell), IN_RANGE)
    for cell in grid.cells():
        corners = grid.corners(cell)
        canvas.line([*corners, corners[0]], GRID if grid.side > 25 else FAINT, 2)
    for edge in grid.edges(lambda cell, other: _sector_of(cell) != _sector_of(other)):
        canvas.line(edge, GREY, 4 if grid.side > 25 else 2)
    for edge in grid.edges(lambda cell, other: in_range(cell) and not in_range(other)):
        canvas.line(edge, BLUE, 5)


def _marker(canvas: Canvas, at: XY, star: HexStar, size: float) -> None:
    (x, y), ring = at, size * (2.7 if size == 10 else 2.5)
    if star.zone == "amber":
        canvas.circle(at, ring * 0.9, None, ORANGE, max(3, round(size / 2)))
    elif star.zone == "red":
        canvas.polygon([(x, y - ring), (x + ring, y), (x, y + ring), (x - ring, y)], RED)
    if star.ships:
        canvas.ship(at)
    else:
        canvas.circle(at, size, WHITE)
    if star.gas_giant and size == 10:
        canvas.circle((x + ring + 3, y - 12), 6, BLUE)


def _rulers(canvas: Canvas, grid: Grid) -> None:
    """Number the columns and rows, each counted within its own sector."""
    every = math.ceil(58 / (1.5 * grid.side))
    for column in grid.columns[::every]:
        spot = grid.at((column, 0))[0], TOP + RULER / 2
        canvas.caption(spot, f"{(column - 1) % SECTOR_COLUMNS + 1:02}", GREY, LEFT)
    for row in grid.rows[:: math.ceil(44 / (math.sqrt(3) * grid.side))]:
        spot = grid.left - LEFT / 2, grid.at((grid.columns[0], row))[1]
        canvas.caption(spot, f"{(row - 1) % SECTOR_ROWS + 1:02}", GREY, LEFT)


def _labels(canvas: Canvas, grid: Grid, stars: Sequence[HexStar], at: list[XY], foremost: set[int]) -> None:
    if grid.side >= NAMED_SIDE:
        for star, (x, y) in zip(stars, at, strict=True):
            colour = GREEN if star.ships else WHITE
            canvas.caption((x, y + 26 + SMALL * 0.6), star.name, colour, grid.side * 2.1)
        return
    first = [number for number, star in enumerate(stars) if star.ships or number in foremost]
    for number in first:
        canvas.keep_clear(at[number], 14)
    for number in first:
        colour = GREEN if stars[number].ships else WHITE
        canvas.label(at[number], stars[number].name, colour, SMALL, gap=20, insist=not number)
    # In a crowd, a name could be taken for a neighbour's, or for a stop on the route.
    if len(stars) <= MOST_LABELS and len(foremost) == 1:
        for spot in at:
            canvas.keep_clear(spot, 12)
        for number, star in enumerate(stars):
            if number not in first:
                canvas.label(at[number], star.name, size=SMALL, gap=14)


def _key(canvas: Canvas, grid: Grid, jump: int, *, route: bool) -> None:
    x, y = 44.0, grid.bottom + 30
    marks = {"ship": HexStar("", (0, 0), ships=[""])}
    marks |= {zone: HexStar("", (0, 0), zone) for zone in ("amber", "red")}
    if grid.side * 0.3 >= 10:
        marks["gas giant"] = HexStar("", (0, 0), gas_giant=True)
    for name, star in marks.items():
        _marker(canvas, (x, y), star, 10)
        x += canvas.text((x + (44 if star.gas_giant else 34), y), name, size=SMALL) + 92
    x, y = 20, y + 52
    lines = {f"Jump-{jump}": (jump, BLUE), "route": (route, YELLOW), "sector edge": (True, GREY)}
    for name, (drawn, colour) in lines.items():
        if drawn:
            canvas.line([(x, y), (x + 48, y)], colour, 6)
            x += canvas.text((x + 58, y), name, size=SMALL) + 92
