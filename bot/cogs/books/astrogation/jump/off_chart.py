"""The positions that mishaps make: points in deep space and uncharted systems."""

import math
from itertools import count
from typing import Literal

from bot.engine.table import Table
from data.models.base import TABLE
from data.models.chart import System
from data.models.ship import Ship
from rules.astrogation.jump import Plan
from rules.astrogation.mishaps import Ending, Point, point_along, scattered_from_origin_pc, scattered_point
from rules.names import fold


def unnamed_system(
    table: Table,
    ship: Ship,
    status: Literal["uncharted", "deep space"],
    bearings: list[tuple[System | None, float]],
    coordinates: Point | None = None,
) -> System:
    """A stock ship's is only shown. A lost or hidden ship's is hidden."""
    public = table.sees(ship, "position", TABLE)
    sectors = {end.sector for end, _ in bearings if end}
    system = System(
        name=_free_name(table, status.title(), public),
        status=status,
        hidden=not public,
        sector=sectors.pop() if len(sectors) == 1 and status == "deep space" else None,
        coordinates=coordinates,
        bearings={end.id: max(round(pc, 6), 0.001) for end, pc in bearings if end and end.id},
    )
    return system if ship.stock else table.add(system)


def _free_name(table: Table, stem: str, public: bool) -> str:
    """Numbered among what the table sees, so that the number tells nothing."""
    stem = stem if public else f"Hidden {stem}"
    taken = {
        system.key
        for system in table.documents.parse(System, table.rows.prefixed("system", fold(stem)))
        if not (public and system.hidden)
    }
    return next(name for number in count(1) if fold(name := f"{stem} {number}") not in taken)


def partway(
    table: Table,
    ship: Ship,
    origin: System | None,
    aim: System,
    behind: System | None,
    whole_pc: float,
    sevenths: int,
) -> System:
    flown = whole_pc * sevenths / 7
    ends = origin.coordinates if origin else None, aim.coordinates
    point = point_along(ends[0], ends[1], sevenths / 7) if ends[0] and ends[1] else None
    already = origin.bearings.get(behind.id, 0) if origin and behind and behind is not origin else 0
    return unnamed_system(
        table, ship, "deep space", [(aim, whole_pc - flown), (behind, already + flown)], point
    )


def scattered(
    table: Table, ship: Ship, origin: System | None, aim: System | None, plan: Plan, ending: Ending
) -> System:
    """The charted system within half a unit of the scattered point, or else a new uncharted one."""
    scatter, point = ending.scatter_pc or 0, None
    centre = origin if plan.anywhere else aim
    if origin and origin.coordinates and centre and centre.coordinates:
        point = scattered_point(origin.coordinates, centre.coordinates, scatter, ending.direction)
        ends = {origin.id, centre.id}
        charted = [s for s in table.documents.everything(System) if s.status == "charted" and not s.hidden]
        near = [(math.dist(point, s.coordinates), s) for s in charted if s.coordinates and s.id not in ends]
        if plan.anywhere:
            near = [(gap, s) for gap, s in near if (origin.distance_to(s) or 0) <= plan.reach_pc]
        gap, nearest = min(near, key=lambda pair: pair[0], default=(math.inf, None))
        if nearest and gap <= plan.rules.scatter_unit / 2:
            table.documents.reads.add(nearest.ref)
            return nearest
    bearings = [
        (aim, scatter),
        (origin, scattered_from_origin_pc(plan.distance_pc, scatter, ending.direction)),
    ]
    return unnamed_system(table, ship, "uncharted", bearings, point)
