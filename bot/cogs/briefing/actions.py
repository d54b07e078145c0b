import textwrap
from collections.abc import Iterator
from functools import partial
from typing import Any

from bot.cogs.briefing import commands as c
from bot.cogs.briefing.news import MOST_TOLD, Item, by_craft, news
from bot.engine.cards import Button, Card, Field, paged, section
from bot.engine.commands import action, look_up
from bot.engine.context import CommandContext
from bot.engine.holding import unapplied
from bot.engine.markup import bold, stamp, to_plain
from bot.engine.reading import Reader
from bot.play.positions import position_text
from bot.play.rights import is_theirs, waits_for
from data.models.base import GM, Audience
from data.models.pending import Pending
from data.models.ship import Ship
from data.store import log, servers
from rules import units

_MOST_CRAFT, _MOST_STORIES, _MOST_WAITING = 4, 8, 3
_STORY_COLUMNS = 86  # two lines on a phone


@action
def briefing(ctx: CommandContext, command: c.Briefing) -> Card:
    reader = ctx.seen_by(GM)
    card = _summary(reader, "Briefing", c.Chronicle(**_new_to(ctx, "briefed")))
    waiting = [
        f"Since {_began(ctx, item)}: {unapplied(item, _clipped(reader, item.story))}"
        for item in ctx.pending()
    ]
    card.fields.append(_waiting("Waiting in /gm queue", waiting))
    card.buttons += [Button("Queue", "gm queue", {})] if waiting else []
    _move_marker(ctx, "briefed")
    return card


@action
def recap(ctx: CommandContext, command: c.Recap) -> Card:
    """A GM's is the players' version too."""
    reader = ctx.seen_by(Audience(person=ctx.me))
    card = _summary(reader, "Recap", c.Chronicle(**_new_to(ctx, "recapped"), as_player=True))
    card.fields.append(_waiting("Waiting", list(_players_waits(reader))))
    _move_marker(ctx, "recapped")
    return card


@look_up
def chronicle(ctx: CommandContext, command: c.Chronicle) -> Card:
    reader = ctx.seen_by(Audience(person=ctx.me)) if command.as_player else ctx
    items = [item for group in by_craft(news(reader, command.after, command.through)) for item in group]
    return paged(
        "Ship by ship", items, partial(_dated, reader), command, "Nothing is left of that in the log."
    )


def _new_to(ctx: CommandContext, marker: str) -> dict[str, Any]:
    return {"after": getattr(ctx.person, marker) or 0, "through": ctx.opening.newest}


def _move_marker(ctx: CommandContext, marker: str) -> None:
    """Like the person, it is kept outside the log."""
    assert ctx.person is not None
    servers.put(ctx.rows, ctx.person.model_copy(update={marker: ctx.opening.newest}))


def _summary(reader: CommandContext, title: str, whole: c.Chronicle) -> Card:
    items = news(reader, whole.after, whole.through)
    if not items:
        return Card(f"{title}: nothing new", ["/log has the story so far."])
    groups = by_craft(items)
    shown, each = groups[:_MOST_CRAFT], max(1, _MOST_STORIES // min(len(groups), _MOST_CRAFT))
    many = f"the newest {MOST_TOLD:,} events" if len(items) == MOST_TOLD else units.count(len(items), "event")
    card = Card(f"{title}: {many}", fields=[_section(reader, group, each) for group in shown])
    if rest := groups[_MOST_CRAFT:]:
        card.notes.append(f"Also: {units.listing((_heading(group[0]) for group in rest), 4)}")
    ends = {"after": items[0].entry.n - 1, "through": items[-1].entry.n}
    card.buttons.append(Button("Details", whole.verb, whole.payload() | ends))
    return card


def _section(reader: CommandContext, group: list[Item], most: int) -> Field:
    craft, earlier = group[0].craft, len(group) - most
    now = f": {position_text(reader, craft)}" if isinstance(craft, Ship) else ""
    stories = [_clipped(reader, item.story) for item in group[-most:]]
    return section(
        f"{_heading(group[0])}{now}", f"{earlier:,} earlier, then:" if earlier > 0 else "", *stories
    )


def _heading(item: Item) -> str:
    return item.craft.name if item.craft else "The table"


def _dated(reader: CommandContext, item: Item) -> str:
    date = "" if item.entry.clock is None or item.craft is None else f", {reader.date(item.entry.clock)}"
    return f"{bold(_heading(item))}{date}\n{item.story}"


def _clipped(reader: CommandContext, story: str) -> str:
    text = Reader(reader).text(story)
    return (
        text
        if len(text) <= _STORY_COLUMNS
        else textwrap.shorten(to_plain(text), _STORY_COLUMNS, placeholder=" …")
    )


def _began(ctx: CommandContext, item: Pending) -> str:
    entry = log.entry_at(ctx.rows, item.entries[0])
    return stamp(entry.at) if entry else "before the log begins"


def _players_waits(reader: CommandContext) -> Iterator[str]:
    for item in reader.pending():
        asked = (item.question and item.question.person == reader.me) or (
            item.call and reader.me in item.call.awaited
        )
        if asked and all(map(reader.knows, item.veils)):
            yield f"For you, since {_began(reader, item)}: {_clipped(reader, item.story)}"
    for ship in reader.all(Ship):
        if is_theirs(reader, ship) and (what := waits_for(reader, ship)):
            yield f"{ship.name} waits for {what}."


def _waiting(title: str, lines: list[str]) -> Field:
    more = len(lines) - _MOST_WAITING
    return section(title, *lines[:_MOST_WAITING], f"And {more} more." if more > 0 else "")
