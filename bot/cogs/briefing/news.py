"""The log since some entry, sorted by craft, in one reader's words."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from bot.engine.reading import Reader
from bot.engine.table import Table
from data.models.ship import Craft
from data.store import log

MOST_TOLD = 1_000
_MOST_READ = 5_000  # so that a briefing costs the same however long the log is
_EVERYONES = 3  # an entry about more craft than this, as when time passes for all, belongs to none of them


class Item(NamedTuple):
    entry: log.Entry
    story: str
    craft: Craft | None


def news(reader: Table, after: int, through: int) -> list[Item]:
    """The newest of it, oldest first. What was undone is left out."""
    stories, found = Reader(reader), []
    for entry in islice(log.since(reader.rows, after, through), _MOST_READ):
        if entry.undone_by or not (story := stories.story(entry)):
            continue
        known = [
            craft
            for ref in entry.craft
            if isinstance(craft := reader.copy_of(reader.documents.peek(ref)), Craft)
        ]
        found.append(Item(entry, story, known[0] if 0 < len(known) <= _EVERYONES else None))
        if len(found) == MOST_TOLD:
            break
    return found[::-1]


def by_craft(items: Iterable[Item]) -> list[list[Item]]:
    """The craft that acted last comes first, and whatever concerns none of them at the end."""
    groups: dict[str, list[Item]] = {}
    for item in items:
        groups.setdefault(item.craft.ref if item.craft else "", []).append(item)
    return sorted(groups.values(), key=lambda group: (group[0].craft is None, -group[-1].entry.n))
