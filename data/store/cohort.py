"""Several servers' commands go through the writer in step: each does one stage before any does the next.

A command runs more code than a processor's cache holds. One after another, each would fetch all of it again, and
in step only the first does. It is sound because a server has one write in hand, and reads only its own campaigns.
"""

import sqlite3
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from greenlet import getcurrent, greenlet

T = TypeVar("T")

_pause = ContextVar[Callable[[], object] | None]("pause", default=None)


def keep_step() -> None:
    """Let the rest of the cohort, if there is one, come this far. Never call it amid changes to a shared table."""
    if pause := _pause.get():
        pause()


@contextmanager
def savepoint(conn: sqlite3.Connection) -> Iterator[None]:
    """For part of a command that is taken back if it fails. The others wait, or their writes would go with it."""
    token = _pause.set(None)
    conn.execute("SAVEPOINT part")
    try:
        yield
    except Exception:
        if conn.in_transaction:
            conn.execute("ROLLBACK TO part")
        raise
    finally:
        _pause.reset(token)
        if conn.in_transaction:
            conn.execute("RELEASE part")


def in_step(
    conn: sqlite3.Connection, works: Mapping[int, Callable[[], T]]
) -> Generator[tuple[int, T, bool], None, None]:
    """As each ends: its key, what it returned, and whether it wrote. Closing this drops those that have not."""
    pause = getcurrent().switch if len(works) > 1 else None

    def member(work: Callable[[], T]) -> greenlet:
        def run() -> T:
            _pause.set(pause)
            return work()

        return greenlet(run)

    running, wrote, changes = [(key, member(work)) for key, work in works.items()], set(), conn.total_changes
    try:
        while running:
            for key, each in running:
                returned = each.switch()
                while each and not conn.in_transaction:  # SQLite gave it up, so nobody else may go on
                    returned = each.switch()
                if changes != (changes := conn.total_changes):
                    wrote.add(key)
                if not each:
                    yield key, returned, key in wrote
            running = [member for member in running if member[1]]
    finally:
        for _, each in running:
            each.throw()
