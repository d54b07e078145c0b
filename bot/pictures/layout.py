"""Where each system goes on a map, in units where the farthest placed one is at distance 1."""

import math
import statistics
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Sequence

XY = tuple[float, float]
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))  # the turn that spreads any number of points most evenly


def radial_scale(distances: Sequence[float]) -> tuple[Callable[[float], float], bool]:
    """A function from distances to map units, and whether it is logarithmic so that near and far both fit."""
    away = sorted(distance for distance in distances if distance) or [1]
    if away[-1] <= 5 * statistics.median(away):
        return lambda distance: distance / away[-1], False
    knee = away[len(away) // 20] / 1.5
    return lambda distance: math.asinh(distance / knee) / math.asinh(away[-1] / knee), True


def ring_distances(farthest: float, scale: Callable[[float], float], compressed: bool) -> list[float]:
    """The round distances to draw rings at, far enough apart to label."""
    top = math.floor(math.log10(farthest))
    steps = (1,) if compressed else (5, 2, 1)
    rings: list[float] = []
    for distance in (step * 10.0**power for power in range(top, top - 6, -1) for step in steps):
        if distance <= farthest * 1.05 and 0.15 < scale(distance) < (scale(rings[-1]) - 0.2 if rings else 2):
            rings.append(distance)
    return rings


def fill_in(placed: dict[int, XY], count: int, links: Iterable[tuple[int, int]]) -> None:
    """Put each system that has no coordinates beside one that it is linked to, where it is emptiest."""
    if len(placed) == count:
        return
    neighbours = defaultdict(list)
    for first, second in links:
        neighbours[first].append(second)
        neighbours[second].append(first)
    step = min(0.3, 2 / math.sqrt(count))
    cell = step * 0.6
    crowd = Counter((round(x / cell), round(y / cell)) for x, y in placed.values())
    outskirts = 1.1 if len(placed) > 1 else step

    def crowding(at: XY) -> float:
        column, row = round(at[0] / cell), round(at[1] / cell)
        nearby = sum(crowd[column + i, row + j] for i in (-1, 0, 1) for j in (-1, 0, 1))
        return 4 * crowd[column, row] + nearby

    def settle(system: int, choices: Iterable[XY]) -> None:
        placed[system] = x, y = min(choices, key=crowding)
        crowd[round(x / cell), round(y / cell)] += 1
        frontier.append(system)

    frontier = deque(placed)
    for number, loose in enumerate([None, *range(count)]):
        if loose is not None and loose not in placed:  # linked to nothing that is placed
            radius = (outskirts + step * math.sqrt(number) / 2) * bool(placed)
            settle(loose, (toward((0, 0), number * GOLDEN_ANGLE + turn, radius) for turn in range(6)))
        while frontier:
            at = placed[system := frontier.popleft()]
            outward = math.atan2(at[1], at[0])
            for other in neighbours[system]:
                if other not in placed:
                    spots = (toward(at, outward + n * GOLDEN_ANGLE, step * (1 + n // 8)) for n in range(16))
                    settle(other, spots)


def toward(start: XY, angle: float, distance: float) -> XY:
    """The point at this distance and angle from `start`."""
    return start[0] + distance * math.cos(angle), start[1] + distance * math.sin(angle)
