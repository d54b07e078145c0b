"""The safest way and the shortest way across a chart, and the gap to plot when there is none."""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import count, pairwise
from operator import itemgetter
from typing import Generic, NamedTuple, TypeVar

C = TypeVar("C")
_ONE_JUMP = 1e6  # outweighs any sum of risks
_TIE = 1e-9  # among equally safe ways, the fewer jumps the better
_GAP_CANDIDATES = 60
_RISK = itemgetter(0)


class Hop(NamedTuple, Generic[C]):
    start: str
    end: str
    course: C


class Chart(Generic[C]):
    def __init__(self, courses: Iterable[tuple[str, str, float, float, C]]) -> None:
        """Each course's ends, then its chance of no mishap from each, which is 0 if it cannot be tried."""
        import rustworkx

        number: defaultdict[str, int] = defaultdict(count().__next__)
        edges = []
        for first, second, out, back, course in courses:
            a, b = number[first], number[second]
            if out:  # risks add up along a way as chances multiply
                edges.append((a, b, (_TIE - math.log(out), course)))
            if back:
                edges.append((b, a, (_TIE - math.log(back), course)))
        self._number, self._graph = dict(number), rustworkx.PyDiGraph[str, tuple[float, C]]()
        self._graph.add_nodes_from(list(number))
        self._graph.add_edges_from(edges)

    def way(self, start: str, goal: str, *, fewest_jumps: bool = False) -> list[Hop[C]] | None:
        import rustworkx

        graph, first, last = self._graph, self._number.get(start), self._number.get(goal)
        if first is None or last is None:
            return None
        cost = (lambda edge: edge[0] + _ONE_JUMP) if fewest_jumps else _RISK
        ways = rustworkx.digraph_dijkstra_shortest_paths(graph, first, last, cost)
        if last not in ways:
            return None
        return [
            Hop(graph[a], graph[b], min(graph.get_all_edge_data(a, b), key=_RISK)[1])
            for a, b in pairwise(ways[last])
        ]

    def around(self, system: str, *, outward: bool) -> list[str]:
        """This system, then every one that can be reached from it, or from which it can be reached."""
        import rustworkx

        search, node = rustworkx.descendants if outward else rustworkx.ancestors, self._number.get(system)
        return [
            system,
            *(self._graph[other] for other in sorted(() if node is None else search(self._graph, node))),
        ]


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
