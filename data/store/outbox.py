"""Letters: posts that have yet to arrive. They are Discord's business, so they are in no log and no export."""

import sqlite3
from collections.abc import Collection
from typing import NamedTuple

from data.store.owed import FAILED
from data.store.rows import Rows

MOST_LETTERS = 100  # in one campaign; the oldest give way
KEPT_SECONDS = 14 * 86_400
_ABANDONED_SECONDS = 900  # a first try that has not been heard of by then never will be
ANYWHERE = 0  # in place of a channel that is no longer the table's: wherever it next plays


class Letter(NamedTuple):
    nonce: int  # by which Discord, too, knows a second copy
    n: int  # the log entry that it tells of
    at: float
    channel: int
    contents: bytes
    obstacle: str | None = None  # why it could not be posted, in words for a GM
    told: bool = False  # whether a GM has heard of that


def put(conn: sqlite3.Connection, campaign: int, letter: Letter, run: int) -> None:
    """Nothing but that run's own first try sends it, until the try has failed or the bot has started again."""
    conn.execute(
        "INSERT INTO outbox SELECT id, ?, ?, ?, ?, ?, ?, ?, ?, ? FROM campaign WHERE id = ?",
        (*letter, run, letter.at, campaign),
    )
    conn.execute(
        """DELETE FROM outbox WHERE rowid IN
            (SELECT rowid FROM outbox WHERE campaign = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)""",
        (campaign, MOST_LETTERS),
    )


def waiting(rows: Rows, run: int) -> list[Letter]:
    """Oldest first."""
    sql = f"SELECT {', '.join(Letter._fields)} FROM outbox WHERE campaign = ? AND run != ? ORDER BY rowid"
    return [Letter(*row) for row in rows.conn.execute(sql, (rows.campaign, run))]


def remove(conn: sqlite3.Connection, campaign: int, nonces: Collection[int]) -> None:
    conn.executemany("DELETE FROM outbox WHERE campaign = ? AND nonce = ?", [(campaign, n) for n in nonces])


def hold(conn: sqlite3.Connection, campaign: int, nonce: int, channel: int, obstacle: str | None) -> None:
    """Note a try that failed. A new obstacle is news to the GM."""
    conn.execute(
        f"""UPDATE outbox SET run = {FAILED}, channel = :channel, obstacle = :obstacle,
            told = told AND obstacle IS :obstacle
        WHERE campaign = :campaign AND nonce = :nonce""",
        {"campaign": campaign, "nonce": nonce, "channel": channel, "obstacle": obstacle},
    )


def readdress(conn: sqlite3.Connection, campaign: int, channels: dict[int, int]) -> None:
    """The channels are by nonce."""
    for nonce, channel in channels.items():
        hold(conn, campaign, nonce, channel, None)


def mark_told(conn: sqlite3.Connection, campaign: int, nonces: Collection[int]) -> None:
    sql = "UPDATE outbox SET told = 1 WHERE campaign = ? AND nonce = ?"
    conn.executemany(sql, [(campaign, nonce) for nonce in nonces])


def due(conn: sqlite3.Connection, now: float, run: int) -> list[tuple[int, int]]:
    """The server and id of each campaign that has letters to try again."""
    sql = """SELECT c.server, c.id FROM outbox CROSS JOIN campaign c ON c.id = campaign
        WHERE due <= ? AND (run != ? OR at <= ?) AND c.server IS NOT NULL"""
    return list(dict.fromkeys(conn.execute(sql, (now, run, now - _ABANDONED_SECONDS))))


def postpone(conn: sqlite3.Connection, campaign: int, now: float) -> None:
    """By a minute at first, and by a quarter of an hour at most: Discord counts the requests that it refuses."""
    sql = f"""UPDATE outbox SET due = :now + min(900, max(60, (:now - at) / 10)),
        run = CASE WHEN at <= :now - {_ABANDONED_SECONDS} THEN {FAILED} ELSE run END WHERE campaign = :campaign"""
    conn.execute(sql, {"now": now, "campaign": campaign})
