"""The log since some entry, sorted by craft, in one reader's words."""

from collections.abc import Iterable
from functools import cache, partial
from itertools import islice
from typing import NamedTuple

from bot.engine.context import CommandContext
from bot.engine.history import History
from data.models.ship import Craft
from data.store import log

MOST_TOLD = 1_000
_MOST_READ = 5_000  # with those that were undone, so that a briefing costs the same however long the log is
_EVERYONES = 3  # an entry about more craft than this, as when time passes for all, belongs to none of them


class Item(NamedTuple):
    entry: log.Line
    story: str
    craft: Craft | None


def news(reader: CommandContext, after: int, through: int) -> list[Item]:
    """The newest of it, oldest first. What was undone is left out."""
    told, whose = (
        islice(History(reader).newest_first(after, through), _MOST_READ),
        cache(partial(_whose, reader)),
    )
    standing = (
        Item(entry, story, whose(*_seen(reader, entry))) for entry, story in told if not entry.undone_by
    )
    return list(islice(standing, MOST_TOLD))[::-1]


def _seen(reader: CommandContext, entry: log.Line) -> list[str]:
    return [ref for ref in entry.craft if reader.audience.gm or ref not in entry.unseen]


def _whose(reader: CommandContext, *refs: str) -> Craft | None:
    known = [craft for ref in refs if isinstance(craft := reader.copy_of(reader.documents.peek(ref)), Craft)]
    return known[0] if 0 < len(known) <= _EVERYONES else None


def by_craft(items: Iterable[Item]) -> list[list[Item]]:
    """The craft that acted last comes first, and whatever concerns none of them at the end."""
    groups: dict[str, list[Item]] = {}
    for item in items:
        groups.setdefault(item.craft.ref if item.craft else "", []).append(item)
    return sorted(groups.values(), key=lambda group: (group[0].craft is None, -group[-1].entry.n))
