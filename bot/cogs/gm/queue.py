from bot.cogs.gm import commands as c
from bot.engine.cards import Card, section, turners
from bot.engine.commands import look_up
from bot.engine.markup import bold
from bot.engine.table import Table
from bot.play import held

_LISTED = 8


@look_up
def queue(table: Table, command: c.Queue) -> Card:
    """One item a page, in full and with its buttons, above a list of the rest."""
    items = table.pending()
    if not items:
        return Card("Nothing is waiting", ["Secret rolls, mishaps, approvals and requests wait here."])
    page = min(command.page, len(items))
    card = held.waiting_card(table, items[page - 1])
    others = [*items[page:], *items[: page - 1]]
    card.fields += [
        section(f"Also waiting: entry {item.entries[0]}", f"{bold(item.sort)}: {item.story}")
        for item in others[:_LISTED]
    ]
    card.notes.append(f"Item {page} of {len(items)}")
    card.buttons += turners(command, page, page < len(items))
    return card
