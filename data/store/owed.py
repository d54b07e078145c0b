"""The log entries whose replies may not have left. A row is saved with its entry, and goes once Discord has the reply."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from data.store.log import Entry
from data.store.rows import Rows

FAILED = 0  # in place of the run of the bot that is about to send something


class Owed(NamedTuple):
    """What one reply tells its user of."""

    campaign: int
    user: int
    entries: Sequence[int]


class Earlier(NamedTuple):
    entry: Entry
    unanswered: bool


def put(conn: sqlite3.Connection, owed: Owed, run: int) -> None:
    for n in owed.entries:
        conn.execute("INSERT OR REPLACE INTO owed VALUES (?, ?, ?, ?)", (owed.campaign, n, owed.user, run))


def acknowledge(conn: sqlite3.Connection, replies: Sequence[tuple[Owed, bool]]) -> None:
    """Each comes with whether it was delivered."""
    for change, wanted in (("DELETE FROM owed", True), (f"UPDATE owed SET run = {FAILED}", False)):
        rows = [
            (owed.campaign, n, owed.user)
            for owed, delivered in replies
            if delivered is wanted
            for n in owed.entries
        ]
        if rows:
            conn.executemany(f"{change} WHERE campaign = ? AND n = ? AND user = ?", rows)


def lost(rows: Rows, user: int, run: int) -> list[Entry]:
    """A user's entries whose replies failed, or were still owed when the bot stopped. Oldest first."""
    sql = """SELECT entry FROM owed CROSS JOIN log USING (campaign, n)
        WHERE owed.campaign = ? AND user = ? AND run != ? ORDER BY owed.n"""
    return [Entry.model_validate_json(text) for (text,) in rows.conn.execute(sql, (rows.campaign, user, run))]


def unheard(rows: Rows, n: int, digest: bytes, person: str | None, run: int) -> Earlier | None:
    """This entry, if it has this digest and the person may not know of it: it was another's, or its reply was lost."""
    sql = """SELECT run, person, entry FROM log LEFT JOIN owed USING (campaign, n)
        WHERE campaign = ? AND n = ? AND digest = ?"""
    row = rows.execute(sql, (rows.campaign, n, digest)).fetchone()
    if row is None:
        return None
    owed_by, given_by, entry = row
    unanswered = owed_by not in (None, run)
    return Earlier(Entry.model_validate_json(entry), unanswered) if unanswered or given_by != person else None
