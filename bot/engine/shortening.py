"""Cutting a result to fit a phone. The rest is kept for its Details button."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace

import orjson

from bot.engine.cards import Button, Card, Field, Tone
from bot.engine.markup import to_plain
from bot.engine.table import Table

MOST_LINES, COLUMNS = 9, 45
_MOST_TITLE_LINES = 2


def height(*texts: str) -> int:
    """How many lines these take on a phone."""
    rows = to_plain("\n".join(texts)).splitlines()
    return sum(1 if len(row) <= COLUMNS else len(textwrap.wrap(row, COLUMNS)) for row in rows if row)


def fits(card: Card) -> bool:
    texts = [
        card.title,
        *card.lines,
        *(text for field in card.fields for text in field),
        " · ".join(card.notes),
    ]
    return card.whole or (len(texts) <= 2 * MOST_LINES and height(*texts) <= MOST_LINES)


def shortened(card: Card, details: Button) -> Card:
    title = _cut([card.title], _MOST_TITLE_LINES)[0]
    room = MOST_LINES - height(title)
    ending = _cut(card.ending, room - 1)
    body = card.brief or [
        *card.lines,
        *(row for field in card.fields for row in "\n".join(field).splitlines()),
    ]
    lines = [*_cut([line for line in body if line not in card.ending], room - height(*ending)), *ending]
    return replace(card, title=title, lines=lines, fields=[], notes=[], buttons=[*card.buttons, details])


def _cut(lines: Sequence[str], room: int) -> list[str]:
    """As many as fit. One that fits in part ends in an ellipsis."""
    kept: list[str] = []
    for line in lines:
        if (needed := height(line)) > room:
            rows = textwrap.wrap(to_plain(line), COLUMNS, max_lines=room, placeholder=" …") if room else []
            return [*kept, " ".join(rows)] if rows else kept
        kept.append(line)
        room -= needed
    return kept


def kept_whole(copies: Sequence[tuple[Sequence[str], Card]]) -> str:
    """Each reader's whole card, the fullest first, with the keys that a reader needs for it."""
    rows = [
        (keys, card.title, card.lines, [*map(tuple, card.fields)], card.notes, card.tone)
        for keys, card in copies
    ]
    return orjson.dumps(rows).decode()


def whole_for(reader: Table, kept: str) -> Card | None:
    for keys, title, lines, fields, notes, tone in orjson.loads(kept):
        if all(reader.knows(key) is not False for key in keys):
            return Card(title, lines, [Field(*field) for field in fields], Tone(tone), notes=notes)
    return None
