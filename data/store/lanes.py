"""Taking turns between servers."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

HALF_LIFE_SECONDS = 10
_NOT_WORTH_KEEPING = 0.001  # seconds
_MOST_CHARGES = 1_000  # before the spent ones are cleared out


class Lane:
    """Room for a few tenants at once, each with one piece of work. A tenant is a server, or a user who plays alone.

    A tenant is charged for as long as it holds a place, and a free place goes to whoever has had least of late.
    """

    def __init__(self, width: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._width, self._clock = width, clock
        self._running: set[int] = set()
        self._waiting: dict[int, deque[asyncio.Future[None]]] = {}
        self._charges: dict[int, tuple[float, float]] = {}  # seconds, and as of when
        self._clear_at = _MOST_CHARGES

    def charge(self, tenant: int) -> float:
        """The seconds for which a tenant has held a place, which count for less as they age."""
        seconds, then = self._charges.get(tenant, (0.0, 0.0))
        return float(seconds and seconds * 0.5 ** ((self._clock() - then) / HALF_LIFE_SECONDS))

    @asynccontextmanager
    async def turn(self, tenant: int) -> AsyncIterator[None]:
        if tenant in self._running or len(self._running) >= self._width:
            await self._wait(tenant)
        self._running.add(tenant)
        began = self._clock()
        try:
            yield
        finally:
            self._bill(tenant, began)
            self._leave(tenant)

    async def _wait(self, tenant: int) -> None:
        place: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(tenant, deque()).append(place)
        try:
            await place
        except asyncio.CancelledError:
            if not place.cancelled():  # it had just been given its place
                self._leave(tenant)
            raise

    def _bill(self, tenant: int, began: float) -> None:
        now = self._clock()
        self._charges[tenant] = self.charge(tenant) + now - began, now
        if len(self._charges) > self._clear_at:
            self._charges = {t: c for t, c in self._charges.items() if self.charge(t) > _NOT_WORTH_KEEPING}
            self._clear_at = max(_MOST_CHARGES, 2 * len(self._charges))

    def _leave(self, tenant: int) -> None:
        self._running.remove(tenant)
        while len(self._running) < self._width and (
            ready := [t for t in self._waiting if t not in self._running]
        ):
            chosen = min(ready, key=self.charge)
            line = self._waiting.pop(chosen)
            place = line.popleft()
            if line:
                self._waiting[chosen] = line  # behind the others, in case of a tie
            if not place.cancelled():
                self._running.add(chosen)
                place.set_result(None)
