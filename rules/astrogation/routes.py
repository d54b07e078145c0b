"""The safest way and the shortest way across a chart, and the gap to plot when there is none."""

import heapq
import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

C = TypeVar("C")
_ONE_JUMP = 1e6  # outweighs any sum of risks
_TIE = 1e-9  # among equally safe ways, the fewer jumps the better
_GAP_CANDIDATES = 60


class Hop(NamedTuple, Generic[C]):
    start: str
    end: str
    course: C


class Chart(Generic[C]):
    def __init__(self, courses: Iterable[tuple[str, str, C]], chance: Callable[[str, C], float]) -> None:
        """`chance` is that of flying a course from one end with no mishap, or 0 if it cannot be tried."""
        import networkx

        self._chance = chance
        self._between: dict[tuple[str, str], list[C]] = {}
        self._best: dict[tuple[str, str], tuple[float | None, C]] = {}
        for first, second, course in courses:
            self._between.setdefault((first, second) if first < second else (second, first), []).append(
                course
            )
        self._graph = networkx.Graph()
        self._graph.add_edges_from(self._between)

    def _safest(self, start: str, end: str) -> tuple[float | None, C]:
        """The best course's risk, which adds up along a way as chances multiply. None if none can be tried."""
        if known := self._best.get((start, end)):
            return known
        courses = self._between[(start, end) if start < end else (end, start)]
        course = max(courses, key=partial(self._chance, start)) if len(courses) > 1 else courses[0]
        chance = self._chance(start, course)
        self._best[start, end] = known = (_TIE - math.log(chance) if chance else None), course
        return known

    def way(self, start: str, goal: str, *, fewest_jumps: bool = False) -> list[Hop[C]] | None:
        import networkx

        def cost(first: str, second: str, _: object) -> float | None:
            risk = self._safest(first, second)[0]
            return risk + _ONE_JUMP if risk and fewest_jumps else risk

        try:
            _, systems = networkx.bidirectional_dijkstra(self._graph, start, goal, cost)
        except (networkx.NetworkXNoPath, networkx.NodeNotFound):
            return None
        return [Hop(first, second, self._safest(first, second)[1]) for first, second in pairwise(systems)]

    def around(self, system: str, *, outward: bool) -> list[str]:
        """Every system that can be reached from this one, or from which it can be reached."""
        found, seen = [system], {system}
        for near in found if system in self._graph else ():
            for other in self._graph.adj[near]:
                if other not in seen and self._safest(*((near, other) if outward else (other, near)))[0]:
                    seen.add(other)
                    found.append(other)
        return found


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
