"""Routes by jump rating, which need no courses."""

import math
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from itertools import product

from rules.space.ports import services
from rules.space.worlds import ROUNDING_PC, Chart, Frame, System

_Cells = dict[int, list[str]]  # a cell's number has a digit for each axis
_CELLS_AN_AXIS = 10**8
_ADJOINING = {
    axes: [
        sum(step * _CELLS_AN_AXIS**axis for axis, step in enumerate(steps))
        for steps in product((-1, 0, 1), repeat=axes)
    ]
    for axes in (2, 3)
}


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


def way_on(chart: Chart, start: System, goal: System, rating: int) -> list[System]:
    """The `hop_route` through a chart's systems. It is empty if there is no way."""
    return (
        hop_route(lambda centre: chart.more_near(centre, rating), start, goal, rating, fuel_on(chart)) or []
    )


def hop_route(
    more_near: Callable[[System], Iterable[System]],
    start: System,
    goal: System,
    rating: int,
    has_fuel: Callable[[System], bool] = lambda system: True,
) -> list[System] | None:
    """The systems in order, both ends included, or None if there is no way.

    It takes the fewest jumps, then the fewest stops without fuel (see `fuel_on`), then the fewest parsecs.
    Only its ends may be red zones or deep space. `more_near` gives the systems within a jump of one: it may
    give others too, and may leave out any that it has given before.
    """
    if start.id == goal.id:
        return [start]
    if rating < 1:
        return None
    grid, unreached = _Grid(rating), set[str]()
    grid.add(start)
    grid.add(goal)
    rings = [{start.id: start}]  # the systems at each number of jumps
    while not any(grid.near(goal, rings[-1])):
        ring = {}
        for centre in rings[-1].values():
            for system in more_near(centre):
                if system.id not in grid.systems and system.zone != "red" and system.status != "deep space":
                    grid.add(system)
                    unreached.add(system.id)
            for system, _ in grid.near(centre, unreached):
                unreached.remove(system.id)
                ring[system.id] = system
        if not ring:
            return None
        rings.append(ring)
    return _best_way(grid, rings, goal, has_fuel)


def _best_way(
    grid: "_Grid", rings: list[dict[str, System]], goal: System, has_fuel: Callable[[System], bool]
) -> list[System]:
    """Work back from the goal, a ring at a time. A way's cost is its dry stops, then its parsecs."""
    ways = [((0, 0), [goal])]
    for ring in reversed(rings):
        best: dict[str, tuple[tuple[int, int], list[System]]] = {}
        for (dry, parsecs), way in sorted(ways, key=lambda found: (found[1][0].name, found[1][0].id)):
            if way[0] is not goal and not has_fuel(way[0]):
                dry += 1
            for system, hop in grid.near(way[0], ring):
                cost = dry, parsecs + hop
                if system.id not in best or cost < best[system.id][0]:
                    best[system.id] = cost, [system, *way]
        ways = list(best.values())
    return ways[0][1]


class _Grid:
    """Systems in cells one jump wide, so that only those in adjoining cells need measuring."""

    def __init__(self, rating: int) -> None:
        self.systems: dict[str, System] = {}
        self._rating = rating
        self._frames: defaultdict[Frame, _Cells] = defaultdict(dict)
        self._places: dict[str, list[tuple[_Cells, int, list[int]]]] = {}  # with the steps to adjoining cells
        self._bearing_on: defaultdict[str, list[str]] = defaultdict(list)

    def add(self, system: System) -> None:
        """Put it in a cell of each frame that it is on."""
        self.systems[system.id], self._places[system.id] = system, []
        width = self._rating + ROUNDING_PC
        for frame, point in system.positions():
            cells, cell = self._frames[frame], 0
            for axis in point:
                cell = cell * _CELLS_AN_AXIS + int(axis // width)
            cells.setdefault(cell, []).append(system.id)
            self._places[system.id].append((cells, cell, _ADJOINING[len(point)]))
        for id in system.bearings:
            self._bearing_on[id].append(system.id)

    def near(self, centre: System, among: Container[str]) -> Iterator[tuple[System, int]]:
        """Each of those that is within one jump, and its parsecs."""
        ids = [*centre.bearings, *self._bearing_on.get(centre.id, ())]
        for cells, cell, steps in self._places[centre.id]:
            for step in steps:
                ids += cells.get(cell + step, ())
        for id in dict.fromkeys(filter(among.__contains__, ids)):
            if (hop := hop_parsecs(centre, self.systems[id])) and hop <= self._rating:
                yield self.systems[id], hop
