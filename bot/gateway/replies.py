"""The one reply path."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import aiohttp
import discord

from bot import pictures
from bot.engine import custom_ids
from bot.engine.cards import Button, Card, Form, Menu, Picture
from bot.engine.request import NO_SERVER, Post, Reply
from bot.gateway import embeds, values
from data.store import stash
from data.store.bindings import Where, would_cross
from data.store.store import Store
from rules.errors import Refusal

log = logging.getLogger(__name__)

DEFER_AFTER_SECONDS = 2
MOST_FOLLOW_UPS = 5  # where only a user has installed the app
_UNDELIVERED = (discord.HTTPException, discord.InvalidData, aiohttp.ClientError, OSError)
Message = Callable[[], dict[str, Any]]  # sending uses up a message's files, so each try builds anew


class Courier:
    """Turns cards into messages, and posts those that are not replies."""

    def __init__(self, client: discord.Client, store: Store, clock: Callable[[], float]) -> None:
        self._client, self._store, self._clock = client, store, clock

    async def prepare(self, server: int, reply: Reply, card: Card) -> Message:
        ids: dict[int, str] = {}
        for item in list[Button | Menu]([*card.buttons, *card.menus]):
            turn = reply.turns.get(item.craft) if isinstance(item, Button) else None
            ids[id(item)] = await self.identify(server, item, reply.epoch, turn)
        picture = await self._paint(card.picture) if card.picture else None
        return lambda: embeds.message(card, lambda item: ids[id(item)], picture)

    async def identify(self, server: int, item: Button | Menu, epoch: int, turn: int | None = None) -> str:
        custom_id, overflow = custom_ids.encode(item.verb, epoch, turn, item.options)
        if overflow:
            await self._stash(server, epoch, *overflow)
        return custom_id

    async def edit(self, server: int, reply: Reply, channel: int, message_id: int) -> None:
        """Through the channel, since an interaction's token lasts only 15 minutes."""
        assert isinstance(reply.card, Card)
        message = await self.prepare(server, reply, reply.card)
        target = self._client.get_partial_messageable(channel, guild_id=server).get_partial_message(
            message_id
        )
        await target.edit(**_as_edit(message()))

    async def _paint(self, picture: Picture) -> pictures.Painting | None:
        try:
            return await self._store.draw(partial(pictures.paint, picture.painter, picture.scene))
        except Exception:  # the result is committed, so the card must go out all the same
            log.exception("A picture could not be drawn")
            return None

    async def _stash(self, server: int, epoch: int, key: str, value: bytes) -> None:
        # On a locked or full disk the card still goes out, and its button says to type the command.
        with suppress(Refusal):
            await self._store.write(
                partial(stash.put, server=server, epoch=epoch, key=key, value=value, now=self._clock())
            )

    async def post(self, server: int, reply: Reply, post: Post) -> bool:
        """Whether it arrived. A channel of another server or campaign counts as gone."""
        message = await self.prepare(server, reply, post.card)
        pings: dict[str, Any] = {}
        if post.ping_role:
            mentions = discord.AllowedMentions(
                everyone=False, users=False, roles=[discord.Object(post.ping_role)]
            )
            pings = {"content": f"<@&{post.ping_role}>", "allowed_mentions": mentions}
        elif post.ping_users:
            mentions = discord.AllowedMentions(
                everyone=False, roles=False, users=[discord.Object(user) for user in post.ping_users]
            )
            pings = {
                "content": " ".join(f"<@{user}>" for user in post.ping_users),
                "allowed_mentions": mentions,
            }
        try:
            channel = self._client.get_channel(post.channel) or await self._client.fetch_channel(post.channel)
            guild = getattr(channel, "guild", None)
            if not isinstance(channel, discord.abc.Messageable) or not guild or guild.id != server:
                return False
            where = Where(server, post.channel, getattr(channel, "parent_id", None))
            if await self._store.read(partial(would_cross, where=where, epoch=reply.epoch)):
                return False
            await channel.send(**message(), **pings)
        except (*_UNDELIVERED, Refusal) as error:
            log.warning("Could not post in channel %s: %s", post.channel, type(error).__name__)
            return False
        return True


class Answer:
    """One interaction's answer. It defers, privately, only if the work runs late."""

    def __init__(self, interaction: discord.Interaction, courier: Courier) -> None:
        self._interaction, self._courier = interaction, courier
        self.server = values.server(interaction)
        self._follow_ups = 0
        self.delivered = False  # whether Discord has taken the reply's card
        self.panel_at: tuple[int, int] | None = None  # the channel and message, if that card is a panel
        self._deferral: asyncio.Task[object] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._defer)

    def _defer(self) -> None:
        self._deferral = asyncio.create_task(self._interaction.response.defer(ephemeral=True, thinking=True))

    @property
    def sent(self) -> bool:
        return self._interaction.response.is_done() and not self._deferral

    async def send(self, reply: Reply) -> None:
        """Whatever Discord does now, the change stands and is in the log."""
        card, posts = reply.card, list(reply.posts)
        try:
            if isinstance(card, Form):
                await self._show_form(card, reply.epoch)
            else:
                await self._show_card(reply, replace(card, files=card.files[:1]) if card.files else card)
                self.delivered = True
                for part in card.files[1:]:  # each fills a message
                    await self._follow(reply, Card(part[0], files=[part]), private=reply.private)
        except _UNDELIVERED as error:
            log.warning("Discord did not take a reply: %s", getattr(error, "status", type(error).__name__))
            if not reply.private and isinstance(card, Card) and self._interaction.channel_id:
                posts.insert(0, Post(self._interaction.channel_id, card))
        if self.server == NO_SERVER:
            await self._follow_with(reply, posts)
            return
        for post in posts:
            if not await self._courier.post(self.server, reply, post) and not post.for_gm:
                await self._post_by_reply(reply, post)

    async def _follow_with(self, reply: Reply, posts: list[Post]) -> None:
        """Where the bot cannot post. The last card has the buttons that go on, so it is never the one left out."""
        room = MOST_FOLLOW_UPS - self._follow_ups
        if len(posts) > room >= 1:
            note = f"{len(posts) - room} more did not fit here. /log has them."
            last = posts[-1]._replace(card=replace(posts[-1].card, notes=[*posts[-1].card.notes, note]))
            posts = [*posts[: room - 1], last]
        for post in posts[:room]:
            await self._post_by_reply(reply, post)

    async def _settled(self) -> bool:
        """Stop the clock. Returns whether the interaction has been deferred."""
        self._timer.cancel()
        if self._deferral:
            await self._deferral
        return self._deferral is not None

    async def _show_form(self, form: Form, epoch: int) -> None:
        data: Any = self._interaction.data
        if form.submit:
            custom_id = await self._courier.identify(self.server, form.submit, epoch)
        else:
            custom_id = data["custom_id"]
        if await self._settled():
            await self._interaction.edit_original_response(
                content="The bot was too slow to open the form. Try again."
            )
        else:
            await self._interaction.response.send_modal(embeds.modal(form, custom_id))

    async def _show_card(self, reply: Reply, card: Card) -> None:
        interaction, sent_id = self._interaction, None
        message = (await self._courier.prepare(self.server, reply, card))()
        if await self._settled():
            if reply.private:
                await interaction.edit_original_response(**_as_edit(message))
            else:
                await interaction.edit_original_response(content="Done: the result follows.")
                self._follow_ups += 1
                sent_id = (await interaction.followup.send(**message, wait=True)).id
        elif reply.replaces and interaction.message and interaction.message.flags.ephemeral == reply.private:
            await interaction.response.edit_message(**_as_edit(message))
        else:
            sent = await interaction.response.send_message(**message, ephemeral=reply.private)
            if reply.panel:
                posted = sent.resource if isinstance(sent.resource, discord.Message) else None
                sent_id = (posted or await interaction.original_response()).id
        if reply.panel and sent_id and interaction.channel_id:
            self.panel_at = interaction.channel_id, sent_id

    async def _follow(self, reply: Reply, card: Card, *, private: bool) -> None:
        message = await self._courier.prepare(self.server, reply, card)
        self._follow_ups += 1
        await self._interaction.followup.send(**message(), ephemeral=private)

    async def _post_by_reply(self, reply: Reply, post: Post) -> None:
        """A follow-up needs no channel permissions, so the table still hears what is public."""
        try:
            await self._follow(reply, post.card, private=post.for_gm)
        except _UNDELIVERED:
            log.warning("A public card could not be delivered; its entry is in the log")


def _as_edit(message: dict[str, Any]) -> dict[str, Any]:
    return {"embed": message["embed"], "view": message.get("view"), "attachments": message.get("files", [])}
