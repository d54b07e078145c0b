"""A campaign in the database: first use, its server's departure, replacement and erasure.

A campaign belongs to a server, or to a user who is its owner. One that has neither is either staged for an import, and
has an epoch, or is deleted. Its rows are cleared at its `left_at`, a piece at a time, since a big campaign in one
transaction would hold up every other server.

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
from data.store.connections import table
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
    """A number that no campaign has had, so a button that names it can mean only one."""
    conn.execute("UPDATE meta SET value = value + 1 WHERE name = 'epoch'")
    return int(conn.execute("SELECT value FROM meta WHERE name = 'epoch'").fetchone()[0])


def create(conn: sqlite3.Connection, server: int | None, owner: int | None = None) -> Rows | None:
    """An empty campaign, as a server's first or a user's own, unless there is one."""
    sql = "INSERT OR IGNORE INTO campaign (server, owner, epoch) VALUES (?, ?, ?)"
    made = conn.execute(sql, (server, owner, new_epoch(conn)))
    return Rows(conn, made.lastrowid) if made.rowcount and made.lastrowid else None


def create_first(conn: sqlite3.Connection, where: Where, now: float) -> None:
    """Give a new server or user a campaign."""
    if rows := create(conn, where.server, where.owner):
        _add_starter_chart(rows, now)


def create_another(conn: sqlite3.Connection, server: int, name: str, now: float) -> Rows:
    number = max((each.number for each in of_server(conn, server)), default=FIRST) + 1
    campaign = {"server": server, "number": number, "name": name, "epoch": new_epoch(conn)}
    rows = Rows(conn, table(conn, "campaign").insert(campaign).last_rowid or 0)
    _add_starter_chart(rows, now)
    return rows


def _add_starter_chart(rows: Rows, now: float) -> None:
    for kind, documents in starter.chart().items():
        rows.put(kind, documents)
    put(rows, Setting(id=ONLY, home=starter.HOME, start=clock_at(datetime.fromtimestamp(now, UTC).date())))


def put(rows: Rows, document: Setting | GmSettings | Person) -> None:
    """Save a document outside the log, so that undo leaves it alone."""
    rows.put(document.kind, [(document.id, document.key, document.dump())])


def erase(conn: sqlite3.Connection, campaign: int) -> None:
    """Mark a campaign as deleted, and free its channels."""
    table(conn, "campaign").update(campaign, {"server": None, "owner": None, "epoch": None, "left_at": 0})
    table(conn, "binding").delete_where("campaign = ?", [campaign])
    drop_reservation(conn, campaign)


def drop_reservation(conn: sqlite3.Connection, campaign: int) -> None:
    """Delete whatever was staged to replace a campaign."""
    sql = "UPDATE campaign SET epoch = NULL, replaces = NULL, left_at = 0 WHERE replaces = ?"
    conn.execute(sql, (campaign,))


def next_to_clear(conn: sqlite3.Connection, now: float) -> int | None:
    """A campaign that is deleted, or was staged and never confirmed."""
    row = conn.execute("SELECT id FROM campaign WHERE server IS NULL AND left_at <= ?", (now,)).fetchone()
    return row[0] if row else None


def known(conn: sqlite3.Connection) -> dict[int, bool]:
    """Every server with data, and whether it is marked as having removed the bot."""
    sql = "SELECT server, left_at IS NOT NULL FROM campaign WHERE server IS NOT NULL"
    return {server: bool(left) for server, left in conn.execute(sql)}


def members(conn: sqlite3.Connection) -> set[int]:
    """The servers that had the bot when it last looked."""
    return {row["server"] for row in table(conn, "member").rows}


def mark(conn: sqlite3.Connection, servers: list[int], left_at: float | None) -> None:
    """Note when these servers removed the bot or, with None, that they have it."""
    conn.executemany("UPDATE campaign SET left_at = ? WHERE server = ?", [(left_at, id) for id in servers])
    # This also runs on backups, where sqlite-utils would add the table to an older format that lacks it.
    join, leave = "INSERT OR IGNORE INTO member VALUES (?)", "DELETE FROM member WHERE server = ?"
    conn.executemany(join if left_at is None else leave, [(id,) for id in servers])


def forget_removals(conn: sqlite3.Connection) -> None:
    """Have the bot find again which servers have removed it, and count their days from then."""
    mark(conn, [server for server, left in known(conn).items() if left], None)


def has_left(conn: sqlite3.Connection, server: int) -> bool:
    return bool(table(conn, "campaign").count_where("server = ? AND left_at IS NOT NULL", [server]))


def keep_without_bot(conn: sqlite3.Connection, server: int) -> None:
    """Keep a server that plays on with only the commands. It is no member, so it cannot be found to leave again."""
    conn.execute("UPDATE campaign SET left_at = NULL WHERE server = ?", (server,))
    table(conn, "member").delete_where("server = ?", [server])


def overdue(conn: sqlite3.Connection, now: float) -> list[int]:
    sql = "SELECT server FROM campaign WHERE left_at <= ?"
    return [server for (server,) in conn.execute(sql, (now - GRACE_DAYS * 86_400,)) if server is not None]


def erase_if_overdue(conn: sqlite3.Connection, server: int, now: float) -> int:
    """Erase and count a server's campaigns, unless it has come back or been restored since it was listed."""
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
    conn.execute(f"{sql} AND campaign = ?" if campaign else sql, [campaign] if campaign else [])


def due_pending(conn: sqlite3.Connection, now: float) -> list[tuple[int | None, int, int, str]]:
    """The pending items that are due: each one's server, tenant, campaign and id."""
    sql = """SELECT c.server, coalesce(c.server, c.owner), c.id, p.id
        FROM pending p CROSS JOIN campaign c ON c.id = p.campaign
        WHERE json_extract(doc, '$.due') <= ? AND coalesce(c.server, c.owner) IS NOT NULL"""
    return conn.execute(sql, (now,)).fetchall()


def channels_of(rows: Rows, craft: str) -> list[int]:
    """The channels that have this craft as their ship."""
    kind, _, id = craft.partition(":")
    return [int(channel) for channel, _ in rows.where("channel", "ship", id)] if kind == "ship" else []


def forget_user(rows: Rows, user: int) -> None:
    """Drop a user's unsent replies and pings, the stashed buttons that name them, and any export that awaits import."""
    stash.forget(rows, user)
    outbox.forget_user(rows, user)
    drop_reservation(rows.conn, rows.campaign)
