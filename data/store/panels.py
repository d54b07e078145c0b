"""The messages that the bot keeps up to date. They are Discord's, so they are in no log and no export."""

import sqlite3
from typing import NamedTuple

from data.store.connections import table

MOST_PANELS = 10  # in one campaign, since all are drawn again after each change


class Panel(NamedTuple):
    verb: str  # of the command that draws it
    subject: str  # the ref of what it shows
    channel: int
    message: int
    digest: bytes  # of what the message now says
    parent: int  # the channel itself, or a thread's parent


def put(conn: sqlite3.Connection, campaign: int, panel: Panel) -> None:
    """Save a panel, in place of any older one of its subject."""
    conn.execute(
        """INSERT INTO panel SELECT id, ?, ?, ?, ?, ?, ? FROM campaign WHERE id = ?
        ON CONFLICT DO UPDATE SET channel = excluded.channel, message = excluded.message, digest = excluded.digest,
            parent = excluded.parent
        WHERE excluded.message > message""",
        (*panel, campaign),
    )
    for oldest in of_campaign(conn, campaign)[MOST_PANELS:]:
        note(conn, campaign, oldest.message, None)


def of_campaign(conn: sqlite3.Connection, campaign: int) -> list[Panel]:
    """A campaign's panels, the newest first."""
    sql = f"SELECT {', '.join(Panel._fields)} FROM panel WHERE campaign = ? ORDER BY message DESC"
    return [Panel(*row) for row in conn.execute(sql, (campaign,))]


def orphaned(conn: sqlite3.Connection, campaign: int) -> list[Panel]:
    """A campaign's panels, if it has been erased or replaced."""
    deleted = table(conn, "campaign").count_where("id = ? AND server IS NULL", [campaign])
    return of_campaign(conn, campaign) if deleted else []


def note(conn: sqlite3.Connection, campaign: int, message: int, digest: bytes | None) -> None:
    """Save the digest of what a panel's message now says or, with None, forget the panel."""
    change = "DELETE FROM panel" if digest is None else "UPDATE panel SET digest = :digest"
    values = {"campaign": campaign, "message": message, "digest": digest}
    conn.execute(f"{change} WHERE campaign = :campaign AND message = :message", values)


def last_press(conn: sqlite3.Connection, campaign: int, message: int) -> int:
    """The newest log entry that came from this message's buttons and still stands, or 0."""
    sql = "SELECT max(n) FROM log INDEXED BY idx_log_token WHERE token >= ? AND token < ? AND campaign = ?"
    return conn.execute(sql, (f"{message} ", f"{message}!", campaign)).fetchone()[0] or 0
