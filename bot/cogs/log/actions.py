from collections.abc import Iterator
from itertools import islice

from bot.cogs.log import cards
from bot.cogs.log.commands import Log
from bot.engine import verdicts
from bot.engine.cards import Card, turners
from bot.engine.commands import look_up
from bot.engine.history import History, Told
from bot.engine.shortening import whole_for
from bot.engine.table import Table
from bot.play.ships import find_craft
from data.files import export
from data.models.ship import Craft
from data.store import log
from rules.errors import Refusal

PAGE_SIZE = 8


@look_up
def read_log(table: Table, command: Log) -> Card:
    ship = find_craft(table, command.ship) if command.ship else None
    title = (f"{ship.name}'s log" if ship else "The log") + (
        f": {command.player.name}" if command.player else ""
    )
    told = _told(table, command, ship)
    if command.download:
        return Card(
            title,
            ["The whole log, oldest first."],
            files=export.attachments("log.md", cards.markdown(table, title, told)),
        )
    page = list(islice(told, PAGE_SIZE + 1))
    card = cards.page(table, title, page[:PAGE_SIZE][::-1])
    card.buttons = turners(command, command.page, len(page) > PAGE_SIZE, ("Newer", "Older"))
    return card


def _told(table: Table, command: Log, ship: Craft | None) -> Iterator[Told]:
    """From the start of the page, or of the file."""
    person = table.person_for(command.player) if command.player else None
    if command.player and person is None:
        return iter(())
    history = History(table, ship.ref if ship else None, person.id if person else None)
    if command.download:
        return history.oldest_first(0, table.opening.newest)
    return history.newest_first(0, table.opening.newest, skip=(command.page - 1) * PAGE_SIZE)


@look_up
def show_details(table: Table, command: verdicts.Details) -> Card:
    kept = log.details(table.rows, command.entry)
    if card := kept and whole_for(table, kept):
        return card
    raise Refusal("The details of that are no longer kept. /log has its story.")
