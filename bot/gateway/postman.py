"""Delivers what follows a reply: its posts, the letters that have waited, and word of replies that were lost."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from weakref import WeakValueDictionary

from bot.engine import backlog, letters
from bot.engine.cards import Card
from bot.engine.context import FirstUse
from bot.engine.letters import Bag, Mail
from bot.engine.request import Post, Reply, Request
from bot.gateway.replies import Answer, Courier, Setback
from data.store import outbox, owed
from data.store.outbox import ANYWHERE
from data.store.store import Store
from rules.errors import Refusal

MOST_AT_ONCE = 5  # late letters after one reply
_MOST_REMEMBERED = 10_000
_NOWHERE_YET = "The bot knows no channel of the table's yet. Its news goes where the table next plays."


class Postman:
    def __init__(self, store: Store, courier: Courier, clock: Callable[[], float]) -> None:
        self._store, self._courier, self._clock = store, courier, clock
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # by server or user
        self._arrived: set[int] = set()  # letters that the store has yet to hear of
        self._looked: set[tuple[int, int, int]] = (
            set()
        )  # runs, channels and users whose refusal has led to a look

    async def follow(self, request: Request, reply: Reply, answer: Answer) -> None:
        """After a reply, which may or may not have arrived."""
        if not answer.delivered:
            self._looked.clear()
        behind = answer.delivered and (reply.backlog or (reply.refused and self._first_look(request)))
        if behind:
            await self._retell(request, reply, answer)
            await self._catch_up(request, reply, answer)
        if request.personal:
            await answer.follow_with(reply, reply.posts)
            return
        if not (answer.delivered or reply.private) and isinstance(reply.card, Card):
            await self._post_instead(request, reply, reply.card)
        setbacks = await self.post(request.server, reply, answer)
        if any(setback.gone for setback in setbacks):
            await self._catch_up(request, reply, answer)
        if answer.delivered and (behind or setbacks):
            await self._warn_actor(request, answer)

    async def post(self, server: int, reply: Reply, answer: Answer | None = None) -> list[Setback]:
        """The first try of each of a reply's posts."""
        setbacks = []
        for post in reply.posts:
            if setback := await self._try(server, reply, post, answer):
                setbacks.append(setback)
            with suppress(Refusal):  # a sweep comes back to it
                await self._note(reply.campaign, post, setback)
        return setbacks

    async def retry(self, request: Request) -> None:
        """Try a campaign's letters again, each channel's in order, and tell its GM channel of new obstacles."""
        assert request.campaign is not None
        await self._store.write(partial(outbox.postpone, campaign=request.campaign, now=request.now))
        async with self._turn(request):
            shut, bag = {ANYWHERE}, await self._gather(request)
            while mail := next((each for each in bag.mail if each.post.channel not in shut), None):
                setback = await self._resend(request, bag, mail, mail.post)
                if setback and (mail.post.for_gm or not setback.gone):
                    shut.add(mail.post.channel)
                bag = await self._gather(request)
            if bag.gm_channel and (card := letters.warning(bag.mail)):
                post = Post(bag.gm_channel, card, for_gm=True)
                if await self._courier.post(request.server, bag.mail[0].reply, post) is None:
                    await self._mark_told(bag)

    @asynccontextmanager
    async def _turn(self, request: Request) -> AsyncIterator[None]:
        """So that nothing is picked up twice. If the database is busy, what is left waits for the next turn."""
        async with self._turns.setdefault(request.tenant, asyncio.Lock()):
            with suppress(Refusal, FirstUse):
                yield

    def _first_look(self, request: Request) -> bool:
        """A refusal brings no word of a backlog. One look is enough, so a flood of them costs nothing."""
        assert request.user is not None
        if (who := (request.run, request.channel, request.user.id)) in self._looked:
            return False
        if len(self._looked) >= _MOST_REMEMBERED:
            self._looked.clear()
        self._looked.add(who)
        return True

    async def _retell(self, request: Request, reply: Reply, answer: Answer) -> None:
        besides = reply.owed.entries if reply.owed else ()
        async with self._turn(request):
            lost = await self._store.read(partial(backlog.lost_replies, request=request, besides=besides))
            if lost and lost.owed and await answer.tell(lost):
                await self._store.write(partial(owed.acknowledge, replies=[(lost.owed, True)]))

    async def _catch_up(self, request: Request, reply: Reply, answer: Answer) -> None:
        """Send the letters for this channel. A GM's look-up does not show that the table plays here."""
        async with self._turn(request):
            for _ in range(MOST_AT_ONCE):
                bag, here = await self._gather(request), {request.channel}
                looking = bag.gm and reply.private and not reply.entry
                if not (looking or bag.gm_channel in (request.channel, request.parent)):
                    here.add(ANYWHERE)
                mail = next((each for each in bag.mail if each.post.channel in here), None)
                if not mail or await self._resend(
                    request, bag, mail, mail.post._replace(channel=request.channel), answer
                ):
                    return

    async def _gather(self, request: Request) -> Bag:
        """Afresh for each letter, since a GM may hide or undo something while the last is on its way."""
        bag = await self._store.read(partial(letters.gather, request=request))
        if bag.stale:
            await self._store.write(partial(outbox.remove, campaign=bag.campaign, nonces=bag.stale))
        if moved := {
            letter.nonce: post.channel for letter, _, post in bag.mail if post.channel != letter.channel
        }:
            await self._store.write(partial(outbox.readdress, campaign=bag.campaign, channels=moved))
            return await self._gather(request)
        return bag

    async def _resend(
        self, request: Request, bag: Bag, mail: Mail, post: Post, answer: Answer | None = None
    ) -> Setback | None:
        arrived = post.nonce in self._arrived
        setback = None if arrived else await self._try(request.server, mail.reply, post, answer)
        if setback != Setback(mail.letter.obstacle):  # else nothing has changed
            await self._note(bag.campaign, post, setback)
        return setback

    async def _try(self, server: int, reply: Reply, post: Post, answer: Answer | None) -> Setback | None:
        """A follow-up needs no permission, but it can reach only the channel of its reply."""
        if post.channel == ANYWHERE:
            return Setback(_NOWHERE_YET, gone=True)
        setback = await self._courier.post(server, reply, post)
        if setback and not setback.gone and answer and await answer.follow_here(reply, post):
            return None
        return setback

    async def _note(self, campaign: int, post: Post, setback: Setback | None) -> None:
        assert post.nonce is not None
        if setback is None:
            self._arrived.add(post.nonce)
            await self._store.write(partial(outbox.remove, campaign=campaign, nonces=[post.nonce]))
            self._arrived.discard(post.nonce)
            return
        channel = ANYWHERE if setback.gone and not post.for_gm else post.channel
        await self._store.write(
            partial(
                outbox.hold, campaign=campaign, nonce=post.nonce, channel=channel, obstacle=setback.obstacle
            )
        )

    async def _post_instead(self, request: Request, reply: Reply, card: Card) -> None:
        post = Post(request.channel, card)
        if await self._courier.post(request.server, reply, post) and reply.entry:
            with suppress(Refusal):
                await self._store.write(partial(letters.keep_late, reply=reply, post=post, now=self._clock()))

    async def _warn_actor(self, request: Request, answer: Answer) -> None:
        """A player is told nothing: that there is a post for the GM at all may be a secret."""
        async with self._turn(request):
            bag = await self._gather(request)
            if bag.gm and (card := letters.warning(bag.mail)) and await answer.tell(Reply(card)):
                await self._mark_told(bag)

    async def _mark_told(self, bag: Bag) -> None:
        nonces = [each.letter.nonce for each in bag.mail]
        await self._store.write(partial(outbox.mark_told, campaign=bag.campaign, nonces=nonces))
