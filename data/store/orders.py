"""Each craft's last order of a kind that must not be repeated by accident, and whether its reply has left."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from data.store.log import Entry

_ANSWERED, _FAILED = None, 0  # else `owed_by` is the run of the bot that has yet to reply
_LAST = """SELECT owed_by, person, entry FROM last_order JOIN log USING (campaign, n)
    WHERE campaign = ? AND craft = ? AND n = ? AND digest = ?"""


class Order(NamedTuple):
    campaign: int
    craft: str
    n: int  # its log entry


class Earlier(NamedTuple):
    entry: Entry
    unanswered: bool


def put(conn: sqlite3.Connection, order: Order, digest: bytes, run: int) -> None:
    conn.execute("INSERT OR REPLACE INTO last_order VALUES (?, ?, ?, ?, ?)", (*order, digest, run))


def unheard(
    conn: sqlite3.Connection, order: Order, digest: bytes, person: str | None, run: int
) -> Earlier | None:
    """This order, if it is the same and the person may not know of it: it was another's, or its reply never left."""
    row = conn.execute(_LAST, (*order, digest)).fetchone()
    if row is None:
        return None
    owed_by, given_by, entry = row
    unanswered = owed_by not in (_ANSWERED, run)
    return Earlier(Entry.model_validate_json(entry), unanswered) if unanswered or given_by != person else None


def acknowledge(conn: sqlite3.Connection, replies: Sequence[tuple[Order, bool]]) -> None:
    """Each order comes with whether its reply was delivered."""
    conn.executemany(
        "UPDATE last_order SET owed_by = ? WHERE campaign = ? AND craft = ? AND n = ?",
        ((_ANSWERED if delivered else _FAILED, *order) for order, delivered in replies),
    )
