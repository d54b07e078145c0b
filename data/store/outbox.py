"""The outbox: every message that is saved with a log entry and has yet to reach Discord.

A reply has a `user`, who is told of its entry at their next command if it is lost. A post has a `channel` and its
`contents`, and is tried again until it arrives. Each row names the `run` of the bot that is about to send it, and
nothing else sends it until that try has failed or the bot has started again. The outbox is in no export.
"""

import secrets
import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from data.store.log import Entry
from data.store.rows import Rows

MOST_POSTS = 100  # in one campaign; the oldest give way
KEPT_SECONDS = 14 * 86_400
_ABANDONED_SECONDS = 900  # a first try that has not been heard of by then never will be
ANYWHERE = 0  # in place of a channel that is no longer the table's: wherever it next plays
FAILED = 0  # in place of a run


class StoredPost(NamedTuple):
    id: int  # also its nonce, by which Discord knows a second copy
    n: int  # the log entry that it tells of
    at: float
    channel: int
    contents: str
    obstacle: str | None  # why it could not be posted, in words for a GM
    told: bool  # whether a GM has heard of that


class Update(NamedTuple):
    """What has become of a message. Unless it is `done` with, it waits to be tried again."""

    campaign: int
    id: int
    done: bool
    channel: int | None = None
    obstacle: str | None = None


class Earlier(NamedTuple):
    entry: Entry
    unanswered: bool


def put_reply(rows: Rows, n: int, user: int, run: int) -> int:
    """Returns the message's id."""
    sql = "INSERT INTO outbox (campaign, id, n, run, user) VALUES (?, ?, ?, ?, ?)"
    rows.conn.execute(sql, (rows.campaign, id := secrets.randbits(62), n, run, user))
    return id


def put_post(rows: Rows, n: int, channel: int, contents: str, now: float, run: int) -> int:
    """Returns the message's id. Nothing is kept if the campaign has been deleted meanwhile."""
    rows.conn.execute(
        """INSERT INTO outbox (campaign, id, n, at, due, run, channel, contents)
        SELECT id, ?, ?, ?, ?, ?, ?, ? FROM campaign WHERE id = ?""",
        (id := secrets.randbits(62), n, now, now, run, channel, contents, rows.campaign),
    )
    rows.conn.execute(
        """DELETE FROM outbox WHERE rowid IN
        (SELECT rowid FROM outbox WHERE campaign = ? AND user IS NULL ORDER BY rowid DESC LIMIT -1 OFFSET ?)""",
        (rows.campaign, MOST_POSTS),
    )
    return id


def update(conn: sqlite3.Connection, updates: Iterable[Update]) -> None:
    """Delete the messages that are done with, and mark the rest as failed. A new obstacle is news to the GM."""
    hold = f"""UPDATE outbox SET run = {FAILED}, channel = :channel, obstacle = :obstacle,
        told = told AND obstacle IS :obstacle"""
    for each in updates:
        change = "DELETE FROM outbox" if each.done else hold
        conn.execute(f"{change} WHERE campaign = :campaign AND id = :id", each._asdict())


def mark_told(conn: sqlite3.Connection, campaign: int, ids: Iterable[int]) -> None:
    conn.executemany(
        "UPDATE outbox SET told = 1 WHERE campaign = ? AND id = ?", [(campaign, id) for id in ids]
    )


def waiting_posts(rows: Rows, run: int) -> list[StoredPost]:
    """The posts that this run is not about to send for the first time, oldest first."""
    sql = f"""SELECT {", ".join(StoredPost._fields)} FROM outbox
        WHERE campaign = ? AND user IS NULL AND run != ? ORDER BY rowid"""
    return [StoredPost(*row) for row in rows.conn.execute(sql, (rows.campaign, run))]


def lost_replies(rows: Rows, user: int, run: int) -> dict[int, Entry]:
    """The entries whose replies to this user failed or were left by an earlier run, oldest first, by message id."""
    sql = """SELECT id, entry FROM outbox CROSS JOIN log USING (campaign, n)
        WHERE outbox.campaign = ? AND user = ? AND run != ? ORDER BY outbox.n"""
    found = rows.conn.execute(sql, (rows.campaign, user, run))
    return {id: Entry.model_validate_json(entry) for id, entry in found}


def unheard(rows: Rows, n: int, digest: bytes, person: str | None, run: int) -> Earlier | None:
    """This entry, if it has this digest and the person may not know of it: it was another's, or its reply was lost."""
    sql = """SELECT entry, person,
        EXISTS (SELECT 1 FROM outbox WHERE campaign = log.campaign AND n = log.n AND user NOTNULL AND run != ?)
        FROM log WHERE campaign = ? AND n = ? AND digest = ?"""
    for entry, given_by, unanswered in rows.conn.execute(sql, (run, rows.campaign, n, digest)):
        if unanswered or given_by != person:
            return Earlier(Entry.model_validate_json(entry), bool(unanswered))
    return None


def due(conn: sqlite3.Connection, now: float, run: int) -> list[tuple[int, int]]:
    """The server and id of each campaign that has posts to try again."""
    sql = """SELECT c.server, c.id FROM outbox CROSS JOIN campaign c ON c.id = campaign
        WHERE due <= ? AND (run != ? OR at <= ?) AND c.server IS NOT NULL"""
    return list(dict.fromkeys(conn.execute(sql, (now, run, now - _ABANDONED_SECONDS))))


def postpone(conn: sqlite3.Connection, campaign: int, now: float) -> None:
    """Put off the next try of a campaign's posts by 1 to 15 minutes: Discord counts the requests that it refuses."""
    sql = f"""UPDATE outbox SET due = :now + min(900, max(60, (:now - at) / 10)),
        run = CASE WHEN at <= :now - {_ABANDONED_SECONDS} THEN {FAILED} ELSE run END
        WHERE campaign = :campaign AND user IS NULL"""
    conn.execute(sql, {"now": now, "campaign": campaign})


def forget_user(rows: Rows, user: int) -> None:
    """Delete the replies to a user, and take them off the pings of every post."""
    rows.conn.execute("DELETE FROM outbox WHERE campaign = ? AND user = ?", (rows.campaign, user))
    others = "SELECT json_group_array(value) FROM json_each(contents, '$.ping_users') WHERE value != ?"
    sql = f"""UPDATE outbox SET contents = json_set(contents, '$.ping_users', json(({others})))
        WHERE campaign = ? AND user IS NULL"""
    rows.conn.execute(sql, (user, rows.campaign))
