"""How fast one server, with all its campaigns, or one user's own campaign may send commands."""

from collections.abc import Callable

from rules.errors import Refusal

BURST = 10_000
PER_SECOND = 20
HEAVY_COST = 10


class Rates:
    """A token bucket for each server, and for each user who plays alone."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._buckets: dict[int, tuple[float, float]] = {}

    def spend(self, server: int, *, heavy: bool = False) -> None:
        now, cost = self._clock(), HEAVY_COST if heavy else 1
        left, then = self._buckets.get(server, (BURST, now))
        left = min(BURST, left + max(0, now - then) * PER_SECOND)
        if left < cost:
            raise Refusal(
                f"This server or user is over its rate of {PER_SECOND} commands a second. Wait a moment."
            )
        self._buckets[server] = left - cost, now
