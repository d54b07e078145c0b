"""Hex maps. Columns run eastward and rows southward, even columns sit half a hex lower, and a hex is a parsec."""

import math

SECTOR_COLUMNS, SECTOR_ROWS = 32, 40
FARTHEST_SECTOR = 1000

Cell = tuple[int, int]  # a column and a row, which may lie beyond one sector


def steps_between(first: Cell, second: Cell) -> int:
    """The distance in whole hexes."""
    across = second[0] - first[0]
    down = (second[1] - (second[0] + 1) // 2) - (first[1] - (first[0] + 1) // 2)
    return max(abs(across), abs(down), abs(across + down))


def centre_of(cell: Cell) -> tuple[float, float]:
    """On a flat map, in parsecs east and north."""
    column, row = cell
    return column * math.sqrt(3) / 2, -(row + (column + 1) % 2 / 2)


def shifted(cell: Cell, east: int, south: int) -> Cell:
    """Moved by whole sectors."""
    return cell[0] + east * SECTOR_COLUMNS, cell[1] + south * SECTOR_ROWS
