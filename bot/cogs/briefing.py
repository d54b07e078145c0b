"""`/gm briefing` and `/recap`: what has happened since the reader last asked, ship by ship."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from itertools import islice
from typing import Any, NamedTuple

from bot.engine.cards import Button, Card, Field, paged, section
from bot.engine.commands import action, look_up
from bot.engine.context import CommandContext
from bot.engine.history import History, Told
from bot.engine.holding import unapplied
from bot.engine.markup import bold, stamp
from bot.engine.options import Options
from bot.engine.shared_options import Paged
from bot.play.positions import position_text
from bot.play.rights import is_theirs, waits_for
from data.models.base import GM, Audience
from data.models.pending import Pending
from data.models.ship import Craft, Ship
from rules import units


class Briefing(Options):
    """What has happened since your last briefing, and what waits"""

    verb = "gm briefing"
    gm = True


class Recap(Options):
    """What has happened since your last recap"""

    verb = "recap"
    in_play = False


class Chronicle(Paged):
    """The whole of a briefing or a recap: the entries after one, through another."""

    verb = "chronicle"
    slash = False
    after: int
    through: int
    as_player: bool = False


MOST_TOLD = 1_000
_MOST_READ = 5_000  # with those that were undone, so that a briefing costs the same however long the log is
_EVERYONES = 3  # an entry about more craft than this, as when time passes for all, belongs to none of them


class Item(NamedTuple):
    told: Told
    craft: Craft | None


def news(reader: CommandContext, after: int, through: int) -> list[Item]:
    """The newest entries between these, oldest first. What was undone is left out."""

    @cache
    def whose(*refs: str) -> Craft | None:
        known = reader.among(Craft, refs)
        return known[0] if 0 < len(known) <= _EVERYONES else None

    read = islice(History(reader).newest_first(after, through), _MOST_READ)
    standing = (Item(told, whose(*told.craft)) for told in read if not told.entry.undone_by)
    return list(islice(standing, MOST_TOLD))[::-1]


def by_craft(items: Iterable[Item]) -> list[list[Item]]:
    """The craft that acted last comes first, and whatever concerns none of them at the end."""
    groups: dict[str, list[Item]] = {}
    for item in items:
        groups.setdefault(item.craft.ref if item.craft else "", []).append(item)
    return sorted(groups.values(), key=lambda group: (group[0].craft is None, -group[-1].told.entry.n))


_MOST_CRAFT, _MOST_LINES, _MOST_WAITING = 4, 8, 3


@action
def briefing(ctx: CommandContext, command: Briefing) -> Card:
    reader = ctx.seen_by(GM)
    card = _summary(reader, "Briefing", Chronicle(**_since_last(ctx, "briefed")))
    waiting = [f"Since {_began(ctx, item)}: {unapplied(item)}" for item in ctx.pending()]
    card.fields.append(_waiting("Waiting in /gm queue", waiting))
    card.buttons += [Button("Queue", "gm queue", {})] if waiting else []
    return card


@action
def recap(ctx: CommandContext, command: Recap) -> Card:
    """A GM who asks for one gets the players' version."""
    reader = ctx.seen_by(Audience(person=ctx.me))
    card = _summary(reader, "Recap", Chronicle(**_since_last(ctx, "recapped"), as_player=True))
    card.fields.append(_waiting("Waiting", list(_players_waits(reader))))
    return card


@look_up
def chronicle(ctx: CommandContext, command: Chronicle) -> Card:
    reader = ctx.seen_by(Audience(person=ctx.me)) if command.as_player else ctx
    items = [item for group in by_craft(news(reader, command.after, command.through)) for item in group]
    empty = "Nothing is left of that in the log."
    return paged("Ship by ship", items, partial(_dated, reader), command, empty)


def _since_last(ctx: CommandContext, marker: str) -> dict[str, Any]:
    """The entries that are new to this person, whose marker then moves on."""
    after, through = getattr(ctx.person, marker) or 0, History(ctx).newest
    ctx.update_person(**{marker: through})
    return {"after": after, "through": through}


def _summary(reader: CommandContext, title: str, whole: Chronicle) -> Card:
    items = news(reader, whole.after, whole.through)
    if not items:
        return Card(f"{title}: nothing new", ["/log has the story so far."])
    groups = by_craft(items)
    shown, each = groups[:_MOST_CRAFT], max(1, _MOST_LINES // min(len(groups), _MOST_CRAFT))
    many = f"the newest {MOST_TOLD:,} events" if len(items) == MOST_TOLD else units.count(len(items), "event")
    card = Card(f"{title}: {many}", fields=[_section(reader, group, each) for group in shown])
    if rest := groups[_MOST_CRAFT:]:
        card.notes.append(f"Also: {units.listing((_heading(group[0]) for group in rest), 4)}")
    ends = {"after": items[0].told.entry.n - 1, "through": items[-1].told.entry.n}
    card.buttons.append(Button("Details", whole.verb, whole.payload() | ends))
    return card


def _section(reader: CommandContext, group: list[Item], most: int) -> Field:
    craft, earlier = group[0].craft, len(group) - most
    now = f": {position_text(reader, craft)}" if isinstance(craft, Ship) else ""
    lines = [item.told.text for item in group[-most:]]
    return section(f"{_heading(group[0])}{now}", f"{earlier:,} earlier, then:" if earlier > 0 else "", *lines)


def _heading(item: Item) -> str:
    return item.craft.name if item.craft else "The table"


def _dated(reader: CommandContext, item: Item) -> str:
    clock = item.told.entry.clock
    date = f", {reader.date(clock)}" if item.craft and clock is not None else ""
    return f"{bold(_heading(item))}{date}\n{item.told.text}"


def _began(ctx: CommandContext, item: Pending) -> str:
    at = History(ctx).time_of(item.entries[0])
    return stamp(at) if at else "before the log begins"


def _players_waits(reader: CommandContext) -> Iterator[str]:
    for item in reader.pending():
        asked = [item.question.person] if item.question else item.call.awaited if item.call else ()
        if reader.me in asked and all(map(reader.knows, item.requires)):
            yield f"For you, since {_began(reader, item)}: {item.summary}"
    for ship in reader.all(Ship):
        if is_theirs(reader, ship) and (what := waits_for(reader, ship)):
            yield f"{ship.name} waits for {what}."


def _waiting(title: str, lines: list[str]) -> Field:
    more = len(lines) - _MOST_WAITING
    return section(title, *lines[:_MOST_WAITING], f"And {more} more." if more > 0 else "")
