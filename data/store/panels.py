"""The messages that the bot keeps up to date. They are Discord's, so they are in no log and no export."""

import sqlite3
from typing import NamedTuple

MOST_PANELS = 10  # in one campaign, since all are drawn again after each change


class Panel(NamedTuple):
    verb: str  # of the command that draws it
    subject: str  # the ref of what it shows
    channel: int
    message: int
    digest: bytes  # of what the message now says
    parent: int  # the channel itself, or a thread's parent


def put(conn: sqlite3.Connection, campaign: int, panel: Panel) -> None:
    """It takes the place of an older panel of its subject."""
    conn.execute(
        """INSERT INTO panel SELECT id, ?, ?, ?, ?, ?, ? FROM campaign WHERE id = ?
        ON CONFLICT DO UPDATE SET channel = excluded.channel, message = excluded.message, digest = excluded.digest,
            parent = excluded.parent
        WHERE excluded.message > message""",
        (*panel, campaign),
    )
    for oldest in of_campaign(conn, campaign)[MOST_PANELS:]:
        forget(conn, campaign, oldest.message)


def of_campaign(conn: sqlite3.Connection, campaign: int) -> list[Panel]:
    """The newest first."""
    sql = """SELECT verb, subject, channel, message, digest, parent FROM panel
        WHERE campaign = ? ORDER BY message DESC"""
    return [Panel(*row) for row in conn.execute(sql, (campaign,))]


def orphaned(conn: sqlite3.Connection, campaign: int) -> list[Panel]:
    """Its panels, if the campaign has been erased or replaced."""
    scrapped = conn.execute("SELECT 1 FROM campaign WHERE id = ? AND server IS NULL", (campaign,)).fetchone()
    return of_campaign(conn, campaign) if scrapped else []


def note(conn: sqlite3.Connection, campaign: int, message: int, digest: bytes) -> None:
    conn.execute(
        "UPDATE panel SET digest = ? WHERE campaign = ? AND message = ?", (digest, campaign, message)
    )


def forget(conn: sqlite3.Connection, campaign: int, message: int) -> None:
    conn.execute("DELETE FROM panel WHERE campaign = ? AND message = ?", (campaign, message))


def last_press(conn: sqlite3.Connection, campaign: int, message: int) -> int:
    """The newest log entry that came from this message's buttons and still stands, or 0."""
    sql = "SELECT max(n) FROM log INDEXED BY idx_log_token WHERE token >= ? AND token < ? AND campaign = ?"
    return conn.execute(sql, (f"{message} ", f"{message}!", campaign)).fetchone()[0] or 0
