from bot.cogs.gm import commands as c
from bot.cogs.gm.events import event_card
from bot.engine.cards import Card, Field, section, turners
from bot.engine.commands import look_up
from bot.engine.context import CommandContext
from bot.engine.holding import unapplied
from bot.engine.markup import bold
from bot.play import held
from bot.play.events import scheduled, trigger_text
from data.models.events import Event
from data.models.pending import Pending

_LISTED = 8


@look_up
def queue(ctx: CommandContext, command: c.Queue) -> Card:
    """One item a page, in full and with its buttons, above a list of the rest. Events come last."""
    items: list[Pending | Event] = [*ctx.pending(), *scheduled(ctx)]
    if not items:
        return Card(
            "Nothing is waiting", ["Secret rolls, mishaps, approvals, requests and events wait here."]
        )
    page = min(command.page, len(items))
    item, others = items[page - 1], [*items[page:], *items[: page - 1]]
    card = event_card(ctx, item) if isinstance(item, Event) else held.waiting_card(ctx, item)
    card.fields += [_listed(ctx, other) for other in others[:_LISTED]]
    card.notes.append(f"Item {page} of {len(items)}")
    card.buttons += turners(command, page, page < len(items))
    return card


def _listed(ctx: CommandContext, item: Pending | Event) -> Field:
    if isinstance(item, Event):
        return section("Scheduled", f"{bold(item.name)}: {trigger_text(ctx, item)}")
    return section(f"Also waiting: entry {item.entries[0]}", unapplied(item))
