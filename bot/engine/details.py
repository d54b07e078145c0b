"""The cards that are kept with a log entry: each audience's whole card, and one that the table is yet to get."""

from collections.abc import Mapping

from pydantic import TypeAdapter

from bot.engine.cards import Card
from bot.engine.context import CommandContext
from data.store import log

UNTOLD = "untold"  # beside the keys of audiences
_CARDS = TypeAdapter(dict[str, Card])


def text_of(card: Card) -> Card:
    """What Details shows of a card."""
    return Card(card.title, card.lines, card.fields, card.tone, notes=card.notes)


def dump(cards: Mapping[str, Card]) -> str | None:
    return _CARDS.dump_json(dict(cards), exclude_defaults=True).decode() if cards else None


def load(ctx: CommandContext, entry: int) -> dict[str, Card]:
    return _CARDS.validate_json(log.details(ctx.rows, entry) or "{}")
