"""The safest way and the shortest way across a chart, and the gap to plot when there is none."""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from rules.space.links import reachable

C = TypeVar("C")
_ONE_JUMP = 1e6  # outweighs any sum of risks
_TIE = 1e-9  # among equally safe ways, the fewer jumps the better
_GAP_CANDIDATES = 60


class Hop(NamedTuple, Generic[C]):
    """One jump of a way."""

    start: str
    end: str
    course: C


class Network(Generic[C]):
    """Searched here because networkx is too slow for 5,000 courses, and rustworkx costs 22 MiB by way of NumPy."""

    def __init__(self, courses: Iterable[tuple[str, str, float, float, C]]) -> None:
        """Each course's ends, then its chance of no mishap from each, which is 0 if it cannot be tried."""
        self._exits: defaultdict[str, list[tuple[str, float, C]]] = defaultdict(list)
        for first, second, out, back, course in courses:
            if out:  # risks add up along a way as chances multiply
                self._exits[first].append((second, _TIE - math.log(out), course))
            if back:
                self._exits[second].append((first, _TIE - math.log(back), course))

    def way(self, start: str, goal: str, *, fewest_jumps: bool = False) -> list[Hop[C]] | None:
        """The safest way, or the safest of the shortest. None if there is no way."""
        toll = _ONE_JUMP if fewest_jumps else 0
        costs, frontier = {start: 0.0}, [(0.0, start)]
        came_by: dict[str, tuple[str, str, C]] = {}
        while frontier and frontier[0][1] != goal:
            cost, here = heapq.heappop(frontier)
            for there, risk, course in self._exits[here] if cost == costs[here] else ():
                if (onward := cost + risk + toll) < costs.get(there, math.inf):
                    costs[there], came_by[there] = onward, (here, there, course)
                    heapq.heappush(frontier, (onward, there))
        hops = []
        while goal in came_by:
            hops.append(Hop(*came_by[goal]))
            goal = hops[-1].start
        return hops[::-1] if frontier else None

    def around(self, system: str, *, outward: bool) -> list[str]:
        """This system, then every one that can be reached from it, or from which it can be reached."""
        links = defaultdict(list)
        for here, exits in self._exits.items():
            for there, _, _ in exits:
                links[here if outward else there].append(there if outward else here)
        return reachable([system], links)


def narrowest_gap(
    near: Sequence[str], far: Sequence[str], distance: Callable[[str, str], float | None]
) -> tuple[str, str, float | None]:
    """The closest pair across the two sides. Each side starts with its own end of the journey."""

    def facing(side: Sequence[str], other: str) -> list[str]:
        return heapq.nsmallest(_GAP_CANDIDATES, side, key=lambda system: distance(system, other) or math.inf)

    pairs = (
        (first, second, distance(first, second))
        for first in facing(near, far[0])
        for second in facing(far, near[0])
    )
    return min(pairs, key=lambda pair: pair[2] or math.inf)
