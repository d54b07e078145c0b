"""How much one server, with all its campaigns, or one user's own campaign may send."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rules.errors import Refusal

BURST = 10_000
PER_SECOND = 20
MOST_AT_ONCE = 200


class OverLimit(Refusal):
    """The command was turned away before it began."""


class Rates:
    """A token bucket for each server, and for each user who plays alone."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._buckets: dict[int, tuple[float, float]] = {}
        self._in_hand: Counter[int] = Counter()

    @contextmanager
    def admitted(self, tenant: int) -> Iterator[None]:
        """Count one command for as long as it runs, or raise OverLimit."""
        if self._in_hand[tenant] >= MOST_AT_ONCE:
            raise OverLimit(
                f"This server or user already has {MOST_AT_ONCE} commands waiting. Wait a moment."
            )
        self._spend(tenant)
        self._in_hand[tenant] += 1
        try:
            yield
        finally:
            self._in_hand[tenant] -= 1
            if not self._in_hand[tenant]:
                del self._in_hand[tenant]

    def _spend(self, tenant: int) -> None:
        now = self._clock()
        left, then = self._buckets.get(tenant, (BURST, now))
        left = min(BURST, left + max(0, now - then) * PER_SECOND)
        if left < 1:
            raise OverLimit(
                f"This server or user is over its rate of {PER_SECOND} commands a second. Wait a moment."
            )
        self._buckets[tenant] = left - 1, now
