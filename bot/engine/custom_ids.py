"""A component's id holds all its state: `verb|epoch|turn|options`. This format is released interface."""

import hashlib
from typing import Any, NamedTuple

import orjson

LONGEST = 100
EDITION = "_e"  # among the options of a panel's controls, only to make their ids new
_STASHED = "@"


class Pressed(NamedTuple):
    verb: str
    epoch: int
    turn: int | None
    options: dict[str, Any]
    stash_key: str | None  # set when the options were too long, and are in the database


def encode(
    verb: str, epoch: int, turn: int | None, options: dict[str, Any]
) -> tuple[str, tuple[str, bytes] | None]:
    """The id, and what to stash if the options do not fit in it."""
    head, packed = f"{verb}|{epoch}|{'' if turn is None else turn}|", orjson.dumps(options)
    if len(head) + len(packed) - 2 <= LONGEST:
        return head + packed[1:-1].decode(), None
    key = hashlib.blake2s(packed, digest_size=12).hexdigest()
    return head + _STASHED + key, (key, packed)


def decode(custom_id: str) -> Pressed | None:
    try:
        verb, epoch, turn, rest = custom_id.split("|", 3)
        key = rest[1:] if rest.startswith(_STASHED) else None
        options = {} if key else orjson.loads(f"{{{rest}}}")
        return Pressed(verb, int(epoch), int(turn) if turn else None, options, key)
    except ValueError:
        return None
