"""Posts are kept as letters until they arrive. Each is judged again, for its truth and its readers, before a late try."""

import secrets
import sqlite3
from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

from pydantic import TypeAdapter

from bot.engine import verdicts
from bot.engine.cards import Card, Tone
from bot.engine.context import CommandContext
from bot.engine.holding import gm_post
from bot.engine.request import Post, Reply, Request
from data.models.base import PUBLIC
from data.store import bindings, log, outbox, owed
from data.store.outbox import ANYWHERE, Letter
from rules import units

_ANSWERS = (verdicts.Answer.verb, verdicts.RollOwn.verb)


@dataclass
class Contents:
    card: Card
    for_gm: bool
    ping_users: tuple[int, ...]
    turns: dict[str, int]
    keys: list[str]  # it is stale once the table does not know one of these


_CONTENTS = TypeAdapter(Contents)


class Mail(NamedTuple):
    """A letter that still holds, as it would be posted now."""

    letter: Letter
    reply: Reply  # for its buttons' epoch and turns
    post: Post


class Bag(NamedTuple):
    """A campaign's letters."""

    campaign: int
    gm: bool  # whether a GM asked
    gm_channel: int | None
    mail: list[Mail]
    stale: list[int]


def keep(ctx: CommandContext, reply: Reply) -> None:
    """Nothing can be posted later in a user's own campaign."""
    reply.campaign = ctx.rows.campaign
    if reply.posts and not ctx.request.personal:
        reply.posts = [_put(ctx.rows.conn, reply, post, ctx.now, ctx.request.run) for post in reply.posts]


def keep_late(conn: sqlite3.Connection, reply: Reply, post: Post, now: float) -> None:
    """For a public reply that Discord took neither as a reply nor as a post."""
    _put(conn, reply, post, now, owed.FAILED)


def _put(conn: sqlite3.Connection, reply: Reply, post: Post, now: float, run: int) -> Post:
    assert reply.entry is not None
    card = replace(post.card, files=[])
    keys = [] if post.for_gm else sorted(reply.keys)
    contents = _CONTENTS.dump_json(Contents(card, post.for_gm, post.ping_users, reply.turns, keys))
    letter = Letter(secrets.randbits(62), reply.entry, now, post.channel, contents)
    outbox.put(conn, reply.campaign, letter, run)
    return post._replace(nonce=letter.nonce)


def gather(conn: sqlite3.Connection, request: Request) -> Bag:
    ctx = CommandContext(conn, request, writing=False)
    bag = Bag(ctx.rows.campaign, ctx.gm, ctx.gm_settings.channel, [], [])
    for letter in outbox.waiting(ctx.rows, request.run):
        contents = _CONTENTS.validate_json(letter.contents)
        if _holds(ctx, letter, contents) and (post := _addressed(ctx, letter, contents)):
            reply = Reply(post.card, epoch=ctx.opening.epoch, turns=contents.turns)
            bag.mail.append(Mail(letter, reply, post._replace(nonce=letter.nonce)))
        else:
            bag.stale.append(letter.nonce)
    return bag


def _holds(ctx: CommandContext, letter: Letter, contents: Contents) -> bool:
    """News lapses with age, since the log has it. A post that asks for an answer is kept until that is settled."""
    asks = any(contents.for_gm or button.verb in _ANSWERS for button in contents.card.buttons)
    lapsed = not asks and ctx.now - letter.at > outbox.KEPT_SECONDS
    if lapsed or not log.stands(ctx.rows, letter.n):
        return False
    if asks and not any(
        letter.n == item.entries[-1] or (item.call and letter.n in item.entries) for item in ctx.pending()
    ):
        return False
    return all(map(ctx.seen_by(PUBLIC).knows, contents.keys))


def _addressed(ctx: CommandContext, letter: Letter, contents: Contents) -> Post | None:
    """The GM's go to the GM channel as it is now, and the table's never do."""
    card = replace(contents.card, notes=[*contents.card.notes, "Delayed"])
    if contents.for_gm:
        return next(iter(gm_post(ctx, card)), None)
    ours = bindings.bound_to(ctx.rows.conn, letter.channel) in (None, ctx.rows.campaign)
    channel = letter.channel if ours and letter.channel != ctx.gm_settings.channel else ANYWHERE
    return Post(channel, card, ping_users=contents.ping_users)


def warning(mail: list[Mail]) -> Card | None:
    """For a GM, if any of these has met an obstacle that no GM has heard of."""
    if all(each.letter.told or not each.letter.obstacle for each in mail):
        return None
    obstacles = Counter(each.letter.obstacle for each in mail if each.letter.obstacle)
    lines = [f"{obstacle} Waiting: {units.count(count, 'post')}." for obstacle, count in obstacles.items()]
    lines.append("The bot keeps trying. Meanwhile, see /log and /gm queue.")
    return Card("Not posted yet", lines, tone=Tone.POOR)
