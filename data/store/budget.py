"""Finding out, by counting steps, that a piece of work is too long to share a queue with others."""

import sqlite3
from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

QUICK_STEPS = 20_000  # of SQLite's. A jump takes under 1,000, and reading a row about 10
QUICK_READ_STEPS = 50_000  # enough to cross a sector. A reader holds up fewer than the writer does
DOCUMENT_STEPS = 50  # for each that is parsed, which stands for what Python then does with it
REREAD_STEPS = 20  # for each that a query finds again
_STEPS_A_TICK = 500


class TooLong(Exception):
    """The work was cut short and changed nothing. It is to be run again in a slow lane."""


class _Budget:
    def __init__(self, steps: int) -> None:
        self.left = steps


_running = ContextVar[_Budget | None]("budget", default=None)


def _tick() -> bool:
    if budget := _running.get():
        budget.left -= _STEPS_A_TICK
    return bool(budget and budget.left < 0)


def within_budget(conn: sqlite3.Connection, work: Work[T], steps: int = QUICK_READ_STEPS) -> T:
    """Run the work, or raise TooLong. If a write runs out of steps, SQLite rolls back its whole transaction."""
    token = _running.set(_Budget(steps))
    conn.set_progress_handler(_tick, _STEPS_A_TICK)
    try:
        return work(conn)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_INTERRUPT:
            raise TooLong from None
        raise
    finally:
        conn.set_progress_handler(None, 0)
        _running.reset(token)


def spend(steps: int) -> None:
    """Count work that SQLite does not see. Outside a quick lane there is no limit."""
    if budget := _running.get():
        budget.left -= steps
        if budget.left < 0:
            raise TooLong
