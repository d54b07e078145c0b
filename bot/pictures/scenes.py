"""What the maps are drawn from. This module loads without Pillow."""

from collections.abc import Sequence
from typing import NamedTuple

Polar = tuple[float, float]  # a distance and radians from the centre


class Star(NamedTuple):
    name: str
    polar: Polar | None  # in parsecs, if known
    ships: Sequence[str] = ()


class Link(NamedTuple):
    first: int
    second: int
    risk: str


class Body(NamedTuple):
    name: str
    polar: Polar | None  # in AU, if known


class Track(NamedTuple):
    """A ship that is `share` of the way between two bodies, or `away_au` from the only one that is given."""

    ship: str
    origin: int | None
    goal: int | None
    share: float = 0
    away_au: float = 0


class HexStar(NamedTuple):
    name: str
    cell: tuple[int, int]  # its column and row, counted on past the edges of the centre's sector
    zone: str | None = None
    gas_giant: bool = False
    ships: Sequence[str] = ()
