"""Asks before a move that may have been typed twice by accident. A second jump would fly the ship straight back."""

import hashlib
from dataclasses import replace

import orjson

from bot.engine.cards import Button, Card, Tone
from bot.engine.context import CommandContext
from bot.engine.delivery import reply_with
from bot.engine.markup import stamp, who
from bot.engine.options import Options
from bot.engine.reading import line_for
from bot.engine.request import Reply
from bot.play.offers import status
from data.models.ship import Craft, Ship
from data.store import outbox
from data.store.outbox import Earlier

AT_ONCE_SECONDS = 30


def digest_of(ctx: CommandContext, command: Options, craft: Craft) -> bytes:
    """A hash of the command that ignores how its names were spelt, and whether it named the craft."""
    meant = {
        text: document.key
        for (kind, text), tag in ctx.chosen.items()
        if (document := ctx.documents.peek(f"{kind}:{tag.removeprefix('#')}"))
    }
    options = {name: meant.get(value, value) for name, value in command.given().items() if name != craft.kind}
    order = [command.verb, craft.ref, sorted(options.items())]
    return hashlib.blake2s(orjson.dumps(order), digest_size=8).digest()


def repeated(ctx: CommandContext, craft: Craft, digest: bytes) -> Earlier | None:
    """The craft's last action, if this command repeats it and may not be meant to. A button is always meant."""
    if ctx.request.pressed:
        return None
    earlier = outbox.unheard(ctx.rows, craft.turn, digest, ctx.me, ctx.request.run)
    if not (earlier and line_for(ctx.audience, earlier.entry)):  # what they missed stays missed
        return None
    return earlier if earlier.unanswered or ctx.now - earlier.entry.at <= AT_ONCE_SECONDS else None


def question(ctx: CommandContext, craft: Craft, earlier: Earlier, again: Button) -> Reply:
    """Show the earlier result, and ask. If its reply to this user was lost, this one makes up for it."""
    reader, entry, user = ctx.seen_by(ctx.audience), earlier.entry, ctx.request.user
    given = f"{who(entry.person)} gave the same /{entry.command} {stamp(entry.at)}"
    lines = [
        f"{given}, and its reply may never have arrived." if earlier.unanswered else f"{given}.",
        line_for(ctx.audience, entry),
        "Nothing more has happened. Press the button if you meant a second one.",
    ]
    again.label, again.style = "Do it again", "danger"
    card = Card(f"{craft.name} has already done that", lines, tone=Tone.POOR, buttons=[again])
    reply = reply_with(ctx, status(reader, craft, card) if isinstance(craft, Ship) else card)
    lost = outbox.lost_replies(ctx.rows, user.id, ctx.request.run) if user else {}
    return replace(reply, outbox_ids=[id for id, each in lost.items() if each.n == entry.n])
