"""Finding out, by counting SQLite's steps, that a piece of work is too long to share a queue with others."""

import sqlite3
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

QUICK_STEPS = 20_000  # a jump takes under 1,000, and reading a row about 10
_STEPS_A_TICK = 500


class TooLong(Exception):
    """The work was cut short and changed nothing. It is to be run again in a slow lane."""


def within_budget(conn: sqlite3.Connection, work: Work[T]) -> T:
    """If the statement that runs out is a write, SQLite also takes back the whole transaction."""
    left = QUICK_STEPS

    def spent() -> bool:
        nonlocal left
        left -= _STEPS_A_TICK
        return left < 0

    conn.set_progress_handler(spent, _STEPS_A_TICK)
    try:
        return work(conn)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_INTERRUPT:
            raise TooLong from None
        raise
    finally:
        conn.set_progress_handler(None, 0)
