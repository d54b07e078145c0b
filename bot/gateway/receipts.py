"""Tells the store which replies have left, many at a time, so that no command waits for it."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from data.store import owed
from data.store.store import Store

log = logging.getLogger(__name__)

_GATHER_SECONDS = 0.02


class Receipts:
    """One that is lost costs nothing but a needless notice after the next restart."""

    def __init__(self, store: Store, track: Callable[[asyncio.Task[None]], None]) -> None:
        self._store, self._track = store, track
        self._waiting: list[tuple[owed.Owed, bool]] = []
        self._saving: asyncio.Task[None] | None = None

    def note(self, reply: owed.Owed, *, delivered: bool) -> None:
        self._waiting.append((reply, delivered))
        if self._saving is None:
            self._saving = asyncio.create_task(self._save())
            self._track(self._saving)

    async def _save(self) -> None:
        while batch := self._waiting:
            self._waiting = []
            try:
                await self._store.write(partial(owed.acknowledge, replies=batch))
            except Exception as error:
                log.warning("Could not note which replies have left: %s", type(error).__name__)
            if self._waiting:  # the bot is busy, so let more come
                await asyncio.sleep(_GATHER_SECONDS)
        self._saving = None
