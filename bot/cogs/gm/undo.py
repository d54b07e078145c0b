from dataclasses import replace
from typing import cast

from bot.cogs.gm import commands as c
from bot.engine import verdicts
from bot.engine.cards import Card
from bot.engine.commands import action
from bot.engine.context import CommandContext
from bot.engine.markup import GM_ONLY, who
from bot.engine.outcome import Outcome, public
from bot.engine.reading import line_for
from bot.play.ships import find_craft
from data.models.base import PUBLIC
from data.store import log
from data.store.log import Entry
from data.store.undo import undo_newest
from rules.errors import Refusal


@action
def undo(ctx: CommandContext, command: c.Undo) -> Outcome:
    craft = find_craft(ctx, command.ship).ref if command.ship else None
    undone = undo_newest(ctx.documents, craft)
    numbers = " and ".join(str(entry.n) for entry in reversed(undone))
    outcome = _undone(ctx, undone[0], "The GM", f"Undone (entry {numbers})")
    return replace(
        outcome, card=Card("Undone", [undone[0].story], notes=[f"Log entry {numbers}"], veils=[GM_ONLY])
    )


@action
def take_back(ctx: CommandContext, command: verdicts.TakeBack) -> Outcome:
    ctx.require_trust("undo")
    newest = log.newest_undoable(ctx.rows, person=ctx.me)
    if newest is None or command.entry not in (None, newest[0].n):
        raise Refusal("You can take back only your own last action. A GM can go further, with /gm undo.")
    if not newest[0].retractable:
        raise Refusal(
            "Your last action rolled dice, or went through the GM, or met an event, so it stands. "
            "A GM can use /gm undo."
        )
    try:
        (entry,) = undo_newest(ctx.documents, person=ctx.me)
    except Refusal:  # its own words may name an entry that is secret
        raise Refusal("Something since depends on that, so it stands. A GM can use /gm undo.") from None
    outcome = _undone(ctx, entry, who(ctx.me), f"{who(ctx.me)} took back entry {entry.n}")
    if isinstance(outcome.notice, Card) and outcome.notice.veils:  # the table never heard of it
        return replace(outcome, card=Card("Undone"))
    return replace(outcome, card=public(cast("Card", outcome.notice)), notice=None)


def _undone(ctx: CommandContext, entry: Entry, actor: str, heading: str) -> Outcome:
    """Whoever was told of the entry is told that it is undone, in the words that they had."""

    def story(reader: CommandContext) -> str:
        opening = heading if reader.learns(GM_ONLY) else f"{actor} took back"
        return f"{opening}: {line}" if (line := line_for(reader.audience, entry)) else ""

    told, heard = line_for(PUBLIC, entry), f"{actor} took something back"
    return Outcome(
        Card(heard),
        {"entry": entry.n, "undid": entry.command},
        story,
        involves=[document for ref in entry.craft if (document := ctx.documents.peek(ref))],
        notice=Card(heard, [told], veils=[] if told else [GM_ONLY]),
        final=True,
    )
