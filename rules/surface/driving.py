"""Terrain, weather, gravity and altitude."""

import math
from enum import StrEnum
from typing import NamedTuple

from rules.surface.design import Kind
from rules.surface.pools import Net
from rules.surface.tables import Cover

ROLLOVER_HULL, ROLLOVER_WOUNDS = 2, 3


class Gravity(StrEnum):
    """The bands that the book gives effects for."""

    LOW = "low"
    NORMAL = "normal"
    ELEVATED = "elevated"
    HIGH = "high"


def gravity_band(g: float) -> Gravity:
    """Beyond the book's range, the nearest band."""
    if g <= 0.8:
        return Gravity.LOW
    if g < 1.2:
        return Gravity.NORMAL
    return Gravity.ELEVATED if g < 2 else Gravity.HIGH


def off_the_scale(g: float) -> bool:
    """Whether the book's bands stop short of this gravity."""
    return not 0.2 <= g <= 4


class Going(NamedTuple):
    """How a vehicle is being driven. A hover vehicle on its backup wheels counts as `ground`."""

    kind: Kind
    gravity: Gravity
    sharp: bool = False
    collision: bool = False

    def speed(self, rated: int) -> int:
        """Ground vehicles lose 1 in elevated gravity, and 2 in high."""
        lost = {Gravity.ELEVATED: 1, Gravity.HIGH: 2}.get(self.gravity, 0)
        return rated if self.kind.hovers else max(0, rated - lost)

    @property
    def gravity_banes(self) -> int:
        """One for a ground vehicle's sharp maneuver in low gravity."""
        return int(not self.kind.hovers and self.sharp and self.gravity is Gravity.LOW)

    @property
    def risky(self) -> bool:
        """Whether a Calamity could roll it over or kill its field."""
        return self.gravity is Gravity.HIGH if self.kind.hovers else self.sharp or self.collision

    def rolls_over(self, result: Net) -> bool:
        """On a Calamity, in a collision or in a sharp maneuver that fails."""
        slipped = self.collision or (self.sharp and not result.passed)
        return not self.kind.hovers and bool(result.calamities) and slipped

    def loses_lift(self, result: Net) -> bool:
        """On any Calamity in high gravity."""
        return self.kind.hovers and self.gravity is Gravity.HIGH and bool(result.calamities)


def altitude_cost(start: int, end: int, heavy_going: bool = True) -> int:
    """In range bands of movement. Climbing costs double in an atmosphere or strong gravity."""
    return (end - start) * (2 if heavy_going else 1) if end > start else start - end


def maneuvers_needed(cost: int, speed: int) -> int:
    """Each covers as many bands as the Speed, and at least one."""
    return math.ceil(cost / max(1, speed))


def cover_banes(cover: Cover, target_height_m: float) -> int | None:
    """None for a target that is higher than its cover."""
    return None if target_height_m > cover.height_m else cover.banes
