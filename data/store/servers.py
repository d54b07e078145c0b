"""A campaign in the database: first use, its server's departure, replacement and erasure.

A campaign belongs to a server, or to a user who is its owner. One that has neither is scrap. It is either being built
for a restore, and has an epoch, or being cleared away, a piece at a time, since a big one in a single transaction would
hold up every other server. Its `left_at` is when to clear it.

A server's `left_at` is when it was found to have removed the bot. Only a server in the `member` table can be found so,
which keeps one that has only ever had the commands from being taken for it.
"""

import sqlite3
from datetime import UTC, datetime
from typing import NamedTuple

from data import starter
from data.models.campaign import ONLY, GmSettings, Person, Setting
from data.store import outbox, stash
from data.store.bindings import FIRST, PLAYED, Where, of_server
from data.store.outbox import ANYWHERE
from data.store.rows import Rows
from rules.calendar import clock_at

GRACE_DAYS = 30


class Opening(NamedTuple):
    """What every command needs first, fetched in one query."""

    campaign: int
    epoch: int
    id_key: str  # from which new documents' ids are worked out
    newest: int  # the number of the last log entry
    oldest: int
    setting: str
    desk: str | None
    person: str | None
    repeated: bool
    any_pending: bool
    any_events: bool
    any_panel: bool
    several_ships: bool
    any_hidden: bool  # whether any system, world or ship is
    behind: bool  # whether a reply to this user was lost, or a post waits for this channel
    untold: bool  # whether a post is held up, and no GM knows


_OPENING = f"""SELECT id, epoch, (SELECT value FROM meta WHERE name = 'secret') || ' ' || epoch,
    coalesce((SELECT max(n) FROM log WHERE campaign = c.id), 0),
    coalesce((SELECT min(n) FROM log WHERE campaign = c.id), 1),
    (SELECT doc FROM setting WHERE campaign = c.id),
    (SELECT doc FROM desk WHERE campaign = c.id),
    (SELECT doc FROM person WHERE campaign = c.id AND key = :user),
    EXISTS (SELECT 1 FROM log WHERE token = :token AND campaign = c.id),
    EXISTS (SELECT 1 FROM pending WHERE campaign = c.id),
    EXISTS (SELECT 1 FROM event WHERE campaign = c.id),
    EXISTS (SELECT 1 FROM panel WHERE campaign = c.id),
    (SELECT 1 FROM ship WHERE campaign = c.id LIMIT 1 OFFSET 1) IS NOT NULL,
    EXISTS (SELECT 1 FROM system WHERE campaign = c.id AND json_extract(doc, '$.hidden') = 1)
        OR EXISTS (SELECT 1 FROM ship WHERE campaign = c.id AND json_extract(doc, '$.hidden') = 1)
        OR EXISTS (SELECT 1 FROM world WHERE campaign = c.id AND json_extract(doc, '$.hidden') = 1),
    EXISTS (SELECT 1 FROM outbox WHERE campaign = c.id AND run != :run
        AND (user = :user OR channel IN (:channel, {ANYWHERE}))),
    EXISTS (SELECT 1 FROM outbox WHERE campaign = c.id AND obstacle IS NOT NULL AND NOT told)
FROM campaign c WHERE id = {PLAYED} AND epoch IS NOT NULL"""


def opening(
    conn: sqlite3.Connection, where: Where, user: int | None, token: str | None, run: int
) -> Opening | None:
    values = where._asdict() | {"user": str(user) if user else None, "token": token, "run": run}
    row = conn.execute(_OPENING, values).fetchone()
    return Opening(*row) if row else None


def new_epoch(conn: sqlite3.Connection) -> int:
    """No other campaign has had it, so a button that names it can mean only one."""
    conn.execute("UPDATE meta SET value = value + 1 WHERE name = 'epoch'")
    return int(conn.execute("SELECT value FROM meta WHERE name = 'epoch'").fetchone()[0])


def create(conn: sqlite3.Connection, server: int | None, owner: int | None = None) -> Rows | None:
    """An empty campaign, as a server's first or a user's own, unless there is one."""
    sql = "INSERT OR IGNORE INTO campaign (server, owner, epoch) VALUES (?, ?, ?)"
    made = conn.execute(sql, (server, owner, new_epoch(conn)))
    return Rows(conn, made.lastrowid) if made.rowcount and made.lastrowid else None


def found(conn: sqlite3.Connection, where: Where, now: float) -> None:
    """Give a new server or user a campaign."""
    if rows := create(conn, where.server, where.owner):
        _furnish(rows, now)


def found_another(conn: sqlite3.Connection, server: int, name: str, now: float) -> Rows:
    number = max((each.number for each in of_server(conn, server)), default=FIRST) + 1
    sql = "INSERT INTO campaign (server, number, name, epoch) VALUES (?, ?, ?, ?)"
    rows = Rows(conn, conn.execute(sql, (server, number, name, new_epoch(conn))).lastrowid or 0)
    _furnish(rows, now)
    return rows


def _furnish(rows: Rows, now: float) -> None:
    """The starter chart, unlogged."""
    for kind, documents in starter.chart().items():
        rows.put(kind, documents)
    setting = Setting(id=ONLY, home=starter.HOME, start=clock_at(datetime.fromtimestamp(now, UTC).date()))
    put(rows, setting)


def put(rows: Rows, document: Setting | GmSettings | Person) -> None:
    """Write outside the log."""
    rows.put(document.kind, [(document.id, document.key, document.dump())])


def erase(conn: sqlite3.Connection, campaign: int) -> None:
    """Scrap it, and free its channels."""
    sql = "UPDATE campaign SET server = NULL, owner = NULL, epoch = NULL, left_at = 0 WHERE id = ?"
    conn.execute(sql, (campaign,))
    conn.execute("DELETE FROM binding WHERE campaign = ?", (campaign,))
    drop_reservation(conn, campaign)


def drop_reservation(conn: sqlite3.Connection, campaign: int) -> None:
    """Whatever was staged to replace it is to be cleared away at once."""
    conn.execute(
        "UPDATE campaign SET epoch = NULL, replaces = NULL, left_at = 0 WHERE replaces = ?", (campaign,)
    )


def scrap(conn: sqlite3.Connection, now: float) -> int | None:
    row = conn.execute("SELECT id FROM campaign WHERE server IS NULL AND left_at <= ?", (now,)).fetchone()
    return row[0] if row else None


def known(conn: sqlite3.Connection) -> dict[int, bool]:
    """Every server with data, and whether it is marked as having removed the bot."""
    sql = "SELECT server, left_at IS NOT NULL FROM campaign WHERE server IS NOT NULL"
    return {server: bool(left) for server, left in conn.execute(sql)}


def members(conn: sqlite3.Connection) -> set[int]:
    """The servers that had the bot when it last looked."""
    return {server for (server,) in conn.execute("SELECT server FROM member")}


def mark(conn: sqlite3.Connection, servers: list[int], left_at: float | None) -> None:
    """Note when they removed the bot or, with None, that they have it."""
    conn.executemany("UPDATE campaign SET left_at = ? WHERE server = ?", [(left_at, id) for id in servers])
    sql = (
        "INSERT OR IGNORE INTO member VALUES (?)"
        if left_at is None
        else "DELETE FROM member WHERE server = ?"
    )
    conn.executemany(sql, [(id,) for id in servers])


def forget_removals(conn: sqlite3.Connection) -> None:
    """Have the bot find again which servers have removed it, and count their days from then."""
    mark(conn, [server for server, left in known(conn).items() if left], None)


def has_left(conn: sqlite3.Connection, server: int) -> bool:
    sql = "SELECT 1 FROM campaign WHERE server = ? AND left_at IS NOT NULL"
    return bool(conn.execute(sql, (server,)).fetchone())


def keep(conn: sqlite3.Connection, server: int) -> None:
    """For a server that plays on with only the commands. It is no member, so it cannot be found to leave again."""
    conn.execute("UPDATE campaign SET left_at = NULL WHERE server = ?", (server,))
    conn.execute("DELETE FROM member WHERE server = ?", (server,))


def overdue(conn: sqlite3.Connection, now: float) -> list[int]:
    sql = "SELECT server FROM campaign WHERE left_at <= ?"
    return [server for (server,) in conn.execute(sql, (now - GRACE_DAYS * 86_400,)) if server is not None]


def erase_if_overdue(conn: sqlite3.Connection, server: int, now: float) -> int:
    """Returns how many campaigns went: none, if the server has come back or been restored since it was listed."""
    campaigns = of_server(conn, server) if server in overdue(conn, now) else []
    for campaign in campaigns:
        erase(conn, campaign.id)
    return len(campaigns)


def postpone(conn: sqlite3.Connection, campaign: int, pending: str, due: float | None) -> None:
    sql = "UPDATE pending SET doc = json_set(doc, '$.due', ?) WHERE campaign = ? AND id = ?"
    conn.execute(sql, (due, campaign, pending))


def ask_again(conn: sqlite3.Connection, campaign: int | None = None) -> None:
    """Make each open request's reminder due, in one campaign or all, so that its player gets a button that works."""
    sql = """UPDATE pending SET doc = json_set(doc, '$.due', 1)
        WHERE json_extract(doc, '$.question.person') IS NOT NULL"""
    if campaign is None:
        conn.execute(sql)
    else:
        conn.execute(f"{sql} AND campaign = ?", (campaign,))


def due_pending(conn: sqlite3.Connection, now: float) -> list[tuple[int | None, int, int, str]]:
    """Each one's server, its server or else its owner, its campaign and its id."""
    sql = """SELECT c.server, coalesce(c.server, c.owner), c.id, p.id
        FROM pending p CROSS JOIN campaign c ON c.id = p.campaign
        WHERE json_extract(doc, '$.due') <= ? AND coalesce(c.server, c.owner) IS NOT NULL"""
    return conn.execute(sql, (now,)).fetchall()


def channels_of(rows: Rows, craft: str) -> list[int]:
    """The channels that have this craft as their ship."""
    kind, _, id = craft.partition(":")
    return [int(channel) for channel, _ in rows.where("channel", "ship", id)] if kind == "ship" else []


def forget_user(rows: Rows, user: int) -> None:
    """Drop what is owed to them, the stashed buttons that name them, and any post or uploaded export, which may."""
    stash.forget(rows, user)
    outbox.forget_user(rows, user)
    rows.conn.execute("DELETE FROM outbox WHERE campaign = ? AND user IS NULL", (rows.campaign,))
    drop_reservation(rows.conn, rows.campaign)
