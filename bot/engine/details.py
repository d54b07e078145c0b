"""The cards that are kept with a log entry: each audience's Details, and one that the table is yet to get."""

from pydantic import TypeAdapter

from bot.engine.cards import Card
from bot.engine.context import CommandContext
from bot.engine.reading import Versions
from data.store import log

UNTOLD = "untold"  # beside the keys of audiences
_CARDS = TypeAdapter(Versions)


def dump(versions: Versions, untold: Card | None = None) -> str | None:
    """What to store. Details need only the words, and only if some reader's short card left any out."""
    kept = {UNTOLD: untold} if untold else {}
    if any(card.has_details for card in versions.values()):
        for key, card in versions.items():
            kept[key] = Card(card.title, card.lines, card.fields, card.tone, notes=card.notes)
    return _CARDS.dump_json(kept, exclude_defaults=True).decode() if kept else None


def load(ctx: CommandContext, entry: int) -> Versions:
    return _CARDS.validate_json(log.details(ctx.rows, entry) or "{}")
