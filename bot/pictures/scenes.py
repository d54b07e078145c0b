"""What a star map is drawn from. This module loads without Pillow."""

from collections.abc import Sequence
from typing import NamedTuple


class Star(NamedTuple):
    name: str
    polar: tuple[float, float] | None  # parsecs and radians from the centre, if known
    ships: Sequence[str] = ()


class Link(NamedTuple):
    first: int
    second: int
    risk: str
    chosen: bool = False
