"""Reads a card that is still written twice, in full and in brief, as main and detail lines."""

import textwrap
from dataclasses import replace

from bot.engine.cards import Card
from bot.engine.markup import bold, detail, to_plain, wordings

MOST_LINES, COLUMNS = 9, 45


def height(*texts: str) -> int:
    """How many lines these take on a phone."""
    return sum(len(textwrap.wrap(row, COLUMNS)) for text in texts for row in to_plain(text).splitlines())


def as_lines(card: Card) -> Card:
    if card.whole or not (card.brief or card.ending or card.fields or card.asides):
        return card
    main = [wordings(line)[0] for line in (*(card.brief or card.lines), *card.ending)]
    rest = [line for line in card.lines if line not in main]
    rest += [f"{bold(name)}\n{text}" for name, text in card.fields if name and text]
    notes = [*card.asides, *(detail(note) for note in card.notes if note not in card.asides)]
    lines = [*dict.fromkeys(main), *map(detail, rest)]
    return replace(card, lines=lines, fields=[], notes=notes, brief=[], ending=[], asides=[])
