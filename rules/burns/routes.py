"""Routes by jump rating, which need no courses."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import product

from rules.space.hexes import shifted
from rules.space.ports import services
from rules.space.worlds import Chart, System

_ROUNDING_PC = 0.01  # the chart rounds distances, so a hop can be a little longer than it says

_Cell = tuple[object, ...]


def hop_parsecs(start: System, end: System) -> int | None:
    """The jump rating that it takes, or None if the chart does not say how far it is."""
    distance = start.distance_to(end)
    return math.ceil(distance) if distance else None


def fuel_on(chart: Chart) -> Callable[[System], bool]:
    """Whether a system has a gas giant or a class A to D port. If the chart speaks of neither, it has fuel."""

    def has_fuel(system: System) -> bool:
        if system.gas_giants:
            return True
        worlds = chart.worlds(system.id)
        if any(world.is_gas_giant for world in worlds):
            return True
        return any(services(chart, system, world).fuel for world in (None, *worlds))

    return has_fuel


def hop_route(
    systems: Iterable[System],
    start: System,
    goal: System,
    rating: int,
    has_fuel: Callable[[System], bool] = lambda system: True,
) -> list[System] | None:
    """The systems in order, both ends included, or None if there is no way.

    It takes the fewest jumps, then the fewest stops without fuel (see `fuel_on`), then the fewest parsecs.
    Only its ends may be red zones or deep space.
    """
    if start.id == goal.id:
        return [start]
    if rating < 1:
        return None
    stops = (s for s in systems if s.zone != "red" and s.status != "deep space")
    unreached = _Grid([goal, *(s for s in stops if s.id not in (start.id, goal.id))], rating)
    rings = [[start]]  # the systems at each number of jumps
    while goal.id in unreached.systems:
        rings.append([found for system in rings[-1] for found in unreached.take_near(system)])
        if not rings[-1]:
            return None
    return _best_way(rings[:-1], goal, rating, has_fuel)


def _best_way(
    rings: list[list[System]], goal: System, rating: int, has_fuel: Callable[[System], bool]
) -> list[System]:
    """Work back from the goal, a ring at a time. A way's cost is its dry stops, then its parsecs."""
    ways = [((0, 0), [goal])]
    for ring in reversed(rings):
        grid, best = _Grid(ring, rating), dict[str, tuple[tuple[int, int], list[System]]]()
        for (dry, parsecs), way in sorted(ways, key=lambda found: found[1][0].name):
            if way[0] is not goal and not has_fuel(way[0]):
                dry += 1
            for system, hop in grid.near(way[0]):
                cost = dry, parsecs + hop
                if system.id not in best or cost < best[system.id][0]:
                    best[system.id] = cost, [system, *way]
        ways = list(best.values())
    return ways[0][1]


class _Grid:
    """Systems in cells one jump wide, so that only those in adjoining cells need measuring."""

    def __init__(self, systems: Iterable[System], rating: int) -> None:
        self.systems, self._rating = {system.id: system for system in systems}, rating
        self._cells: defaultdict[_Cell, list[str]] = defaultdict(list)
        for system in self.systems.values():
            for cell in (*self._cells_at(system, (0,)), *(("bearing", id) for id in system.bearings)):
                self._cells[cell].append(system.id)

    def near(self, centre: System) -> Iterator[tuple[System, int]]:
        """Each system within one jump, and its parsecs."""
        cells = (*self._cells_at(centre, (-1, 0, 1)), ("bearing", centre.id))
        ids = [*centre.bearings, *(id for cell in cells for id in self._cells.get(cell, ()))]
        for id in dict.fromkeys(ids):
            system = self.systems.get(id)
            if system and (hop := hop_parsecs(centre, system)) and hop <= self._rating:
                yield system, hop

    def take_near(self, centre: System) -> list[System]:
        """Remove and return each system within one jump."""
        return [self.systems.pop(system.id) for system, _ in self.near(centre)]

    def _cells_at(self, system: System, offsets: tuple[int, ...]) -> Iterator[_Cell]:
        width = self._rating + _ROUNDING_PC

        def around(*position: float) -> Iterator[tuple[int, ...]]:
            return product(*([int(axis // width) + offset for offset in offsets] for axis in position))

        if system.hex:
            yield from (("hex", system.sector, cell) for cell in around(system.hex.column, system.hex.row))
        if system.hex and system.sector_at:
            yield from (("joined", cell) for cell in around(*shifted(system.hex.cell, *system.sector_at)))
        if system.coordinates:
            yield from (("space", cell) for cell in around(*system.coordinates))
