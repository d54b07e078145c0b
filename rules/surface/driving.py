"""Terrain, weather, gravity and altitude."""

import math
from enum import StrEnum
from typing import NamedTuple

from rules.modifiers import Modifier, applying
from rules.surface.design import Kind
from rules.surface.pools import Net
from rules.surface.tables import Cover, Terrain, Weather

ROLLOVER_HULL, ROLLOVER_WOUNDS = 2, 3
RIGHTING_MINUTES = {"winch": 60, "crane": 10, "tow": 10}


class Gravity(StrEnum):
    LOW = "low"
    NORMAL = "normal"
    ELEVATED = "elevated"
    HIGH = "high"


def gravity_band(g: float) -> Gravity:
    if g <= 0.8:
        return Gravity.LOW
    if g < 1.2:
        return Gravity.NORMAL
    return Gravity.ELEVATED if g < 2 else Gravity.HIGH


def off_the_scale(g: float) -> bool:
    return not 0.2 <= g <= 4


class Going(NamedTuple):
    """How a vehicle is being driven. A hover vehicle on its backup wheels counts as `ground`."""

    kind: Kind
    gravity: Gravity
    sharp: bool = False
    collision: bool = False

    def speed(self, rated: int) -> int:
        lost = {Gravity.ELEVATED: 1, Gravity.HIGH: 2}.get(self.gravity, 0)
        return rated if self.kind.hovers else max(0, rated - lost)

    @property
    def gravity_banes(self) -> int:
        return int(not self.kind.hovers and self.sharp and self.gravity is Gravity.LOW)

    def extras(
        self, terrain: tuple[str, Terrain] | None, weather: tuple[str, Weather] | None
    ) -> tuple[Modifier, ...]:
        banes = [("low gravity", self.gravity_banes)]
        if terrain:
            banes.append((terrain[0], terrain[1].hover if self.kind.hovers else terrain[1].ground))
        if weather:
            name, sky = weather
            by_kind = {Kind.GROUND: sky.ground, Kind.COMMERCIAL: sky.commercial, Kind.MILITARY: sky.military}
            banes.append((name, by_kind[self.kind]))
        return applying(*((name, -count) for name, count in banes))

    def rolls_over(self, result: Net) -> bool:
        slipped = self.collision or (self.sharp and not result.passed)
        return not self.kind.hovers and bool(result.calamities) and slipped

    def loses_lift(self, result: Net) -> bool:
        return self.kind.hovers and self.gravity is Gravity.HIGH and bool(result.calamities)


def effective_band(horizontal: int, altitude: int) -> int:
    return max(horizontal, altitude)


def altitude_cost(start: int, end: int, heavy_going: bool = True) -> int:
    """In range bands of movement. Climbing costs double in an atmosphere or strong gravity."""
    return (end - start) * (2 if heavy_going else 1) if end > start else start - end


def maneuvers_needed(cost: int, speed: int) -> int:
    return math.ceil(cost / speed)


def cover_banes(cover: Cover, target_height_m: float) -> int:
    return 0 if target_height_m > cover.height_m else cover.banes
