from bot.cogs.gm import commands as c
from bot.cogs.gm.events import event_card
from bot.engine.cards import Card, Field, section, turners
from bot.engine.commands import look_up
from bot.engine.holding import unapplied
from bot.engine.markup import bold
from bot.engine.table import Table
from bot.play import held
from bot.play.events import scheduled, trigger_text
from data.models.events import Event
from data.models.pending import Pending

_LISTED = 8


@look_up
def queue(table: Table, command: c.Queue) -> Card:
    """One item a page, in full and with its buttons, above a list of the rest. Events come last."""
    items: list[Pending | Event] = [*table.pending(), *scheduled(table)]
    if not items:
        return Card(
            "Nothing is waiting", ["Secret rolls, mishaps, approvals, requests and events wait here."]
        )
    page = min(command.page, len(items))
    item, others = items[page - 1], [*items[page:], *items[: page - 1]]
    card = event_card(table, item) if isinstance(item, Event) else held.waiting_card(table, item)
    card.fields += [_listed(table, other) for other in others[:_LISTED]]
    card.notes.append(f"Item {page} of {len(items)}")
    card.buttons += turners(command, page, page < len(items))
    return card


def _listed(table: Table, item: Pending | Event) -> Field:
    if isinstance(item, Event):
        return section("Scheduled", f"{bold(item.name)}: {trigger_text(table, item)}")
    return section(f"Also waiting: entry {item.entries[0]}", unapplied(item))
