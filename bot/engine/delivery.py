"""Who is sent what: one public reply if all would read the same, else a private one and a public notice."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine import details, verdicts
from bot.engine.cards import Button, Card, Form, Tone
from bot.engine.context import CommandContext
from bot.engine.markup import channel_link
from bot.engine.outcome import Outcome
from bot.engine.reading import Reader
from bot.engine.request import Post, Reply
from bot.engine.routing import table_channel
from bot.engine.shortening import as_lines
from data.models.base import GM, PUBLIC
from data.models.ship import Craft
from data.store.outbox import ANYWHERE
from rules.house import TableRules


def _turns(ctx: CommandContext, cards: list[Card]) -> dict[str, int]:
    refs = {button.craft for card in cards for button in card.buttons if button.craft}
    return {ref: craft.turn for ref in refs if isinstance(craft := ctx.documents.peek(ref), Craft)}


def reply_with(ctx: CommandContext, shown: Card | Form) -> Reply:
    """A private reply that is not logged."""
    if isinstance(shown, Form):
        return Reply(shown, epoch=ctx.opening.epoch)
    card = Reader(ctx).card(shown) or Card("Nothing to show")
    return Reply(card.in_full(), epoch=ctx.opening.epoch, turns=_turns(ctx, [card]))


def refusal(text: str, buttons: Sequence[Button] = ()) -> Card:
    return Card("That did not go ahead", [text], tone=Tone.POOR, buttons=list(buttons))


def deliver(
    ctx: CommandContext, outcome: Outcome, everyone: Reader, extras: Sequence[Button]
) -> tuple[Reply, dict[str, Card]]:
    """The reply, and the whole cards to keep if it was cut short. `extras` go on the result's own card."""
    subjects, actor = outcome.subjects, ctx.reply_to or ctx.audience
    mine = theirs = everyone.card(outcome.notice or outcome.card, subjects)
    copies = {PUBLIC.key: theirs}
    if outcome.notice or not everyone.missed_nothing:
        mine = Reader(ctx.seen_by(actor)).card(outcome.card, subjects) or theirs
        gms = mine if actor.gm else Reader(ctx.seen_by(GM)).card(outcome.card)
        copies |= {GM.key: gms, actor.key: mine}
    alike = mine is theirs or mine == theirs
    shown = _as_sent(ctx, mine, extras)
    cut = [shown, shown if alike else _as_sent(ctx, theirs, [] if outcome.notice else extras)]
    any_cut = any(was_cut for _, was_cut in cut)
    kept = {
        key: details.text_of(as_lines(card).in_full()) for key, card in copies.items() if card and any_cut
    }
    (mine, _), (theirs, _) = cut

    channel = table_channel(ctx, outcome)
    posts = [
        post._replace(card=card.in_full())
        for post in outcome.posts
        if (card := (Reader(ctx.seen_by(GM)) if post.for_gm else everyone).card(post.card))
    ]
    here = channel != ANYWHERE and channel == ctx.request.channel
    secretive = outcome.discreet or outcome.ping_users or ctx.named_a_secret or not here
    public = theirs is not None and alike and not secretive
    if theirs and not public:
        posts.insert(0, Post(channel, theirs, ping_users=outcome.ping_users))
    if mine is None or (alike and not public):
        where = "follows" if here else f"is for {channel_link(channel)}" if channel else "waits"
        mine = Card("Done", [f"The table's card {where}."] if theirs else [])
    turns = _turns(ctx, [mine, *(post.card for post in posts)])
    reply = Reply(mine, not public, posts, ctx.opening.epoch, turns, scrub=ctx.erased)
    handed = ctx.disclosed - ctx.secrets  # a plain card may tell of any of these
    reply.keys = everyone.disclosed.union(filter(everyone.sees, handed) if posts else handed)
    return reply, kept


def _as_sent(ctx: CommandContext, card: Card | None, extras: Sequence[Button]) -> tuple[Card | None, bool]:
    """The card, and whether it was cut."""
    if card is None:
        return None, False
    card = as_lines(card)
    if cut := card.has_details and ctx.rules(TableRules).cards == "short":
        extras = [Button("Details", verdicts.Details.verb, {"entry": ctx.documents.n}), *extras]
    return replace(card.short() if cut else card.in_full(), buttons=[*card.buttons, *extras]), cut
