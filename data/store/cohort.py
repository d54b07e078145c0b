"""Several servers' commands go through the writer in step: each does one stage before any does the next.

A command runs more code than a processor's cache holds. One after another, each would fetch all of it again, and
in step only the first does. It is sound because a server has one write in hand, and reads only its own campaigns.
"""

import sqlite3
import threading
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeVar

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


class _Ended(NamedTuple):
    returned: Any


class _Idle(threading.local):
    """Greenlets with no work in hand. They are kept, since each new one has memory mapped for its frames."""

    def __init__(self) -> None:
        self.members: list[greenlet] = []


_idle = _Idle()


def _work_on(*task: Any) -> None:
    while True:
        leader, pause, work = task
        _pause.set(pause)
        task = leader.switch(_Ended(work()))


def in_step(
    conn: sqlite3.Connection, works: Mapping[int, Callable[[], T]]
) -> Generator[tuple[int, T, bool], None, None]:
    """As each ends: its key, what it returned, and whether it wrote. Closing this drops those that have not."""
    leader, idle = getcurrent(), _idle.members
    pause = leader.switch if len(works) > 1 else None
    running = {key: idle.pop() if idle else greenlet(_work_on) for key in works}
    unstarted, wrote, changes = dict(works), set(), conn.total_changes
    try:
        while running:
            for key, member in list(running.items()):
                ended = member.switch(leader, pause, unstarted.pop(key)) if unstarted else member.switch()
                while not (ended or conn.in_transaction):  # SQLite gave it up, so nobody else may go on
                    ended = member.switch()
                if changes != (changes := conn.total_changes):
                    wrote.add(key)
                if ended:
                    idle.append(running.pop(key))
                    yield key, ended.returned, key in wrote
    finally:
        for member in running.values():
            member.throw()
