"""A server's campaign in the database: first use, departure, replacement and erasure.

A campaign that belongs to no server is scrap. It is either being built for a restore or being cleared away, a piece at
a time, since a big one in a single transaction would hold up every other server. Its `left_at` is when to clear it.
"""

import sqlite3
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

from data import starter
from data.models.campaign import ONLY, GmSettings, Person, Setting
from data.store.rows import Rows
from data.store.store import Store
from rules.calendar import clock_at
from rules.errors import Refusal

GRACE_DAYS = 30
PIECE = 5_000  # log entries
_RESERVED_SECONDS = 3600


class Opening(NamedTuple):
    """What every command needs first, fetched in one query."""

    campaign: int
    epoch: int
    marked_gone: bool
    newest: int  # the number of the last log entry
    oldest: int
    setting: str
    desk: str | None
    person: str | None
    repeated: bool
    any_pending: bool
    any_events: bool
    any_panel: bool
    any_hidden: bool  # whether any system, world or ship is


_OPENING = """SELECT id, epoch, left_at IS NOT NULL,
    coalesce((SELECT max(n) FROM log WHERE campaign = c.id), 0),
    coalesce((SELECT min(n) FROM log WHERE campaign = c.id), 1),
    (SELECT doc FROM setting WHERE campaign = c.id),
    (SELECT doc FROM desk WHERE campaign = c.id),
    (SELECT doc FROM person WHERE campaign = c.id AND key = ?),
    EXISTS (SELECT 1 FROM log WHERE token = ? AND campaign = c.id),
    EXISTS (SELECT 1 FROM pending WHERE campaign = c.id),
    EXISTS (SELECT 1 FROM event WHERE campaign = c.id),
    EXISTS (SELECT 1 FROM panel WHERE campaign = c.id),
    EXISTS (SELECT 1 FROM system WHERE campaign = c.id AND json_extract(doc, '$.hidden') = 1)
        OR EXISTS (SELECT 1 FROM ship WHERE campaign = c.id AND json_extract(doc, '$.hidden') = 1)
        OR EXISTS (SELECT 1 FROM world WHERE campaign = c.id AND json_extract(doc, '$.hidden') = 1)
FROM campaign c WHERE server = ?"""
_EPOCH = "(SELECT value FROM meta WHERE name = 'epoch')"


def opening(conn: sqlite3.Connection, server: int, user: int | None, token: str | None) -> Opening | None:
    row = conn.execute(_OPENING, (str(user) if user else None, token, server)).fetchone()
    return Opening(*row) if row else None


def create(conn: sqlite3.Connection, server: int) -> Rows | None:
    """An empty campaign, unless the server has one."""
    made = conn.execute(f"INSERT OR IGNORE INTO campaign (server, epoch) VALUES (?, {_EPOCH})", (server,))
    return Rows(conn, made.lastrowid) if made.rowcount and made.lastrowid else None


def found(conn: sqlite3.Connection, server: int, now: float) -> None:
    """Give a new server the starter chart, unlogged."""
    if (rows := create(conn, server)) is None:
        return
    for kind, documents in starter.chart().items():
        rows.put(kind, documents)
    setting = Setting(id=ONLY, home=starter.HOME, start=clock_at(datetime.fromtimestamp(now, UTC).date()))
    put(rows, setting)


def put(rows: Rows, document: Setting | GmSettings | Person) -> None:
    """Write outside the log."""
    rows.put(document.kind, [(document.id, document.key, document.dump())])


def erase(conn: sqlite3.Connection, server: int) -> None:
    """Scrap its campaign. The next one here gets a new epoch, which old buttons do not name."""
    conn.execute("UPDATE campaign SET server = NULL, left_at = 0 WHERE server = ?", (server,))
    conn.execute("UPDATE meta SET value = value + 1 WHERE name = 'epoch'")


def reserve(conn: sqlite3.Connection, now: float) -> int:
    """Scrap to build a campaign in. If the building is cut short, it is cleared like any other."""
    sql = "INSERT INTO campaign (epoch, left_at) VALUES (0, ?)"
    return conn.execute(sql, (now + _RESERVED_SECONDS,)).lastrowid or 0


def reserved(conn: sqlite3.Connection, campaign: int) -> Rows:
    if not conn.execute("SELECT 1 FROM campaign WHERE id = ? AND epoch = 0", (campaign,)).fetchone():
        raise Refusal("The import was interrupted, so nothing was changed. Try again.")
    return Rows(conn, campaign)


def adopt(rows: Rows, server: int) -> None:
    """Put a reserved campaign in the place of the server's."""
    erase(rows.conn, server)
    sql = f"UPDATE campaign SET server = ?, epoch = {_EPOCH}, left_at = NULL WHERE id = ?"
    rows.conn.execute(sql, (server, rows.campaign))


def scrap(conn: sqlite3.Connection, now: float) -> int | None:
    row = conn.execute("SELECT id FROM campaign WHERE server IS NULL AND left_at <= ?", (now,)).fetchone()
    return row[0] if row else None


async def clear_away(store: Store, now: float) -> None:
    """Delete the scrap that is due, and leave no copy of anything erased in the write-ahead log."""
    while await store.write(partial(_clear_a_piece, now=now)):
        pass
    await store.scrub()


def _clear_a_piece(conn: sqlite3.Connection, now: float) -> bool:
    if campaign := scrap(conn, now):
        sql = "DELETE FROM log WHERE rowid IN (SELECT rowid FROM log WHERE campaign = ? LIMIT ?)"
        if conn.execute(sql, (campaign, PIECE)).rowcount < PIECE:
            conn.execute("DELETE FROM campaign WHERE id = ?", (campaign,))
        else:
            conn.execute(
                "UPDATE campaign SET epoch = 1 WHERE id = ?", (campaign,)
            )  # so that nobody adopts it
    return bool(campaign)


def forget_user(rows: Rows, user: int) -> None:
    """Drop the stashed buttons that name them, and any uploaded export, which may."""
    sql = """DELETE FROM stash WHERE campaign = ?
        AND (instr(CAST(value AS TEXT), ?) OR instr(CAST(value AS TEXT), '"content":'))"""
    rows.conn.execute(sql, (rows.campaign, str(user)))


def known(conn: sqlite3.Connection) -> dict[int, bool]:
    """Every server with data, and whether it is marked as having removed the bot."""
    sql = "SELECT server, left_at IS NOT NULL FROM campaign WHERE server IS NOT NULL"
    return {server: bool(left) for server, left in conn.execute(sql)}


def mark(conn: sqlite3.Connection, servers: list[int], left_at: float | None) -> None:
    conn.executemany("UPDATE campaign SET left_at = ? WHERE server = ?", [(left_at, id) for id in servers])


def overdue(conn: sqlite3.Connection, now: float) -> list[int]:
    sql = "SELECT server FROM campaign WHERE left_at <= ?"
    return [server for (server,) in conn.execute(sql, (now - GRACE_DAYS * 86_400,)) if server is not None]


def erase_if_overdue(conn: sqlite3.Connection, server: int, now: float) -> None:
    if server in overdue(conn, now):  # it may have come back since it was listed
        erase(conn, server)


def postpone(conn: sqlite3.Connection, server: int, pending: str, due: float | None) -> None:
    sql = """UPDATE pending SET doc = json_set(doc, '$.due', ?)
        WHERE campaign = (SELECT id FROM campaign WHERE server = ?) AND id = ?"""
    conn.execute(sql, (due, server, pending))


def due_pending(conn: sqlite3.Connection, now: float) -> list[tuple[int, str]]:
    sql = """SELECT c.server, p.id FROM pending p CROSS JOIN campaign c ON c.id = p.campaign
        WHERE json_extract(doc, '$.due') <= ? AND c.server IS NOT NULL"""
    return conn.execute(sql, (now,)).fetchall()


def channels_of(rows: Rows, craft: str) -> list[int]:
    """The channels that have this craft as their ship."""
    kind, _, id = craft.partition(":")
    return [int(channel) for channel, _ in rows.where("channel", "ship", id)] if kind == "ship" else []
