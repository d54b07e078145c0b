"""Keeps panels up to date, in tasks of its own, so that no reply waits for an edit or fails with one."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import aiohttp
import discord

from bot.engine import live
from bot.engine.catalog import Catalog
from bot.engine.request import Reply, Request
from bot.gateway.replies import Sender
from data.store import panels
from data.store.panels import Panel
from data.store.store import Store
from rules.errors import Refusal

log = logging.getLogger(__name__)

RETRY_SECONDS = 60
_PATIENCE_SECONDS = 20  # before the other panels go on, since discord.py sleeps out a rate limit however long
_GATHER_SECONDS = 1
_ARCHIVED_THREAD = 50083
_NOT_TAKEN = (discord.DiscordException, aiohttp.ClientError, OSError)


class Gone(Exception):
    """The message can be edited no more."""


class Home(NamedTuple):
    server: int
    campaign: int


class Edit(NamedTuple):
    digest: bytes
    task: asyncio.Task[None]


class Panels:
    """A campaign has one task at most, so its edits are in order, and a burst of changes makes few of them."""

    def __init__(
        self,
        store: Store,
        sender: Sender,
        catalog: Catalog,
        clock: Callable[[], float],
        track: Callable[[asyncio.Task[None]], None],
    ) -> None:
        self._store, self._sender, self._catalog = store, sender, catalog
        self._clock, self._track = clock, track
        self._changed: set[Home] = set()
        self._new: defaultdict[Home, list[Panel]] = defaultdict(list)
        self._orphans: defaultdict[Home, list[Panel]] = defaultdict(list)
        self._retry_at: dict[Home, float] = {}
        self._tasks: dict[Home, asyncio.Task[None]] = {}
        self._slow: defaultdict[Home, dict[int, Edit]] = defaultdict(dict)  # by message
        self._stopped = False

    def follow(self, server: int, reply: Reply, posted_at: tuple[int, int] | None = None) -> None:
        """Take note of a reply that has left: it may be a panel, or may have changed some."""
        if (drawn := reply.panel) and posted_at:
            home = Home(server, drawn.campaign)
            self._new[home].append(Panel(drawn.verb, drawn.subject, *posted_at, drawn.digest, drawn.parent))
            self._wake(home)
        if reply.redraw:
            home = Home(server, reply.redraw)
            self._orphans[home] += reply.orphans
            self._wake(home)

    def retry(self) -> None:
        """Try again the edits that Discord put off."""
        for home in [home for home, due in self._retry_at.items() if due <= self._clock()]:
            self._wake(home)

    def stop(self) -> None:
        """An edit that is dropped here is made after the campaign's next change."""
        self._stopped = True
        edits = [edit.task for slow in self._slow.values() for edit in slow.values()]
        for task in (*self._tasks.values(), *edits):
            task.cancel()

    def _wake(self, home: Home) -> None:
        self._changed.add(home)
        if home not in self._tasks and not self._stopped:
            self._tasks[home] = asyncio.create_task(self._serve(home))
            self._track(self._tasks[home])

    async def _serve(self, home: Home) -> None:
        try:
            while home in self._changed:
                self._changed.remove(home)
                self._retry_at.pop(home, None)
                await self._update(home)
                if home in self._changed:  # it is busy, so let more changes gather
                    await asyncio.sleep(_GATHER_SECONDS)
        except Refusal:  # the database is busy or full
            self._put_off(home)
        except Exception:
            log.exception("A panel could not be drawn")
        finally:
            del self._tasks[home]
            if all(edit.task.done() for edit in self._slow[home].values()):
                del self._slow[home]

    async def _update(self, home: Home) -> None:
        while new := self._new.get(home):
            await self._store.write(partial(panels.put, campaign=home.campaign, panel=new[0]))
            del new[0]
        self._new.pop(home, None)
        for orphan in self._orphans.pop(home, ()):
            await self._close(home, orphan)
        request = Request(
            home.server,
            0,
            0,
            user=None,
            now=self._clock(),
            rng=None,
            catalog=self._catalog,
            campaign=home.campaign,
        )
        for panel, reply in await self._store.read(partial(live.outdated, request=request), home.server):
            await self._redraw(home, panel, reply)

    async def _close(self, home: Home, orphan: Panel) -> None:
        with suppress(Gone):
            if not await self._edit(home, orphan, Reply(live.closed())):
                self._orphans[home].append(orphan)

    async def _redraw(self, home: Home, panel: Panel, reply: Reply) -> None:
        assert reply.panel is not None
        campaign, message = reply.panel.campaign, panel.message
        try:
            # After a failure, nobody knows what the message says.
            digest = reply.panel.digest if await self._edit(home, panel, reply) else b""
        except Gone:
            await self._store.write(partial(panels.forget, campaign=campaign, message=message))
        else:
            await self._store.write(partial(panels.note, campaign=campaign, message=message, digest=digest))

    async def _edit(self, home: Home, panel: Panel, reply: Reply) -> bool:
        """Whether Discord has taken it. If not, it is tried again later."""
        digest, slow = reply.panel.digest if reply.panel else b"", self._slow[home]
        if (earlier := slow.get(panel.message)) and not earlier.task.done():
            return False
        slow.pop(panel.message, None)
        if earlier and earlier.digest == digest:
            return self._taken(home, earlier.task)
        task = asyncio.create_task(self._sender.edit(home.server, reply, panel.channel, panel.message))
        self._track(task)
        slow[panel.message] = Edit(digest, task)
        # It is left to run: if cancelled while it sleeps out a global limit, discord.py never lifts that limit.
        await asyncio.wait([task], timeout=_PATIENCE_SECONDS)
        if not task.done():
            task.add_done_callback(partial(self._ended, home))
            return False
        return self._taken(home, slow.pop(panel.message).task)

    def _ended(self, home: Home, task: asyncio.Task[None]) -> None:
        if not task.cancelled():
            task.exception()  # else asyncio would log it, if the panel is gone by now
            self._wake(home)

    def _taken(self, home: Home, edit: asyncio.Task[None]) -> bool:
        try:
            edit.result()
        except (discord.NotFound, discord.Forbidden):
            raise Gone from None
        except _NOT_TAKEN as error:
            # A thread archives itself between sessions and opens with its next message, so that waits for a change.
            if getattr(error, "code", None) != _ARCHIVED_THREAD:
                log.warning("Discord did not take a panel's edit: %s", type(error).__name__)
                self._put_off(home)
            return False
        return True

    def _put_off(self, home: Home) -> None:
        self._retry_at[home] = self._clock() + RETRY_SECONDS
