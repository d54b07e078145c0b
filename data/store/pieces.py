"""How much may be rewritten or deleted while other servers wait. Deleted bytes are overwritten, so they count too."""

import sqlite3
from contextlib import closing
from typing import Any

MOST_ROWS, MOST_BYTES = 500, 2**20


def first_piece(found: sqlite3.Cursor) -> list[tuple[Any, ...]]:
    """Each row starts with its size, which is left off."""
    piece, room = [], MOST_BYTES
    with closing(found):
        for size, *rest in found:
            piece.append(tuple(rest))
            if (room := room - size) <= 0 or len(piece) == MOST_ROWS:
                break
    return piece
