"""A server's life in the database: first use, departure and erasure."""

import sqlite3
from datetime import UTC, datetime
from typing import NamedTuple

from data import starter
from data.clock import clock_at
from data.models.campaign import ONLY, Desk, Person, Setting
from data.rows import Rows

GRACE_DAYS = 30


class Opening(NamedTuple):
    """What every command needs first, fetched in one query."""

    epoch: int
    marked_gone: bool
    newest: int  # the number of the last log entry
    oldest: int
    setting: str
    desk: str | None
    person: str | None
    repeated: bool
    any_pending: bool
    any_hidden_system: bool


_OPENING = """SELECT epoch, left_at IS NOT NULL,
    coalesce((SELECT max(n) FROM log WHERE server = :server), 0),
    coalesce((SELECT min(n) FROM log WHERE server = :server), 1),
    (SELECT doc FROM setting WHERE server = :server),
    (SELECT doc FROM desk WHERE server = :server),
    (SELECT doc FROM person WHERE server = :server AND key = :user),
    EXISTS (SELECT 1 FROM log WHERE token = :token AND server = :server),
    EXISTS (SELECT 1 FROM pending WHERE server = :server),
    EXISTS (SELECT 1 FROM system WHERE server = :server AND json_extract(doc, '$.hidden') = 1)
FROM server WHERE id = :server"""


def opening(rows: Rows, user: int | None, token: str | None) -> Opening | None:
    values = {"server": rows.server, "user": str(user) if user else None, "token": token}
    row = rows.conn.execute(_OPENING, values).fetchone()
    return Opening(*row) if row else None


def create(rows: Rows) -> bool:
    sql = "INSERT OR IGNORE INTO server (id, epoch) SELECT ?, value FROM meta WHERE name = 'epoch'"
    return bool(rows.conn.execute(sql, (rows.server,)).rowcount)


def found(rows: Rows, now: float) -> None:
    """Give a new server the starter chart, unlogged."""
    if not create(rows):
        return
    for kind, documents in starter.chart().items():
        rows.put(kind, documents)
    setting = Setting(id=ONLY, home=starter.HOME, start=clock_at(datetime.fromtimestamp(now, UTC).date()))
    put(rows, setting)


def put(rows: Rows, document: Setting | Desk | Person) -> None:
    """Write outside the log."""
    rows.put(document.kind, [(document.id, document.key, document.dump())])


def erase(rows: Rows) -> None:
    """Remove everything. The next campaign here gets a new epoch, which old buttons do not name."""
    rows.conn.execute("DELETE FROM server WHERE id = ?", (rows.server,))
    rows.conn.execute("UPDATE meta SET value = value + 1 WHERE name = 'epoch'")


def forget_user(rows: Rows, user: int) -> None:
    """Drop the stashed buttons that name them, and any uploaded export, which may."""
    sql = """DELETE FROM stash WHERE server = ?
        AND (instr(CAST(value AS TEXT), ?) OR instr(CAST(value AS TEXT), '"content":'))"""
    rows.conn.execute(sql, (rows.server, str(user)))


def known(conn: sqlite3.Connection) -> dict[int, bool]:
    """Every server with data, and whether it is marked as having removed the bot."""
    return {id: bool(left) for id, left in conn.execute("SELECT id, left_at IS NOT NULL FROM server")}


def mark(conn: sqlite3.Connection, servers: list[int], left_at: float | None) -> None:
    conn.executemany("UPDATE server SET left_at = ? WHERE id = ?", [(left_at, id) for id in servers])


def overdue(conn: sqlite3.Connection, now: float) -> list[int]:
    sql = "SELECT id FROM server WHERE left_at <= ?"
    return [id for (id,) in conn.execute(sql, (now - GRACE_DAYS * 86_400,))]


def erase_if_overdue(conn: sqlite3.Connection, server: int, now: float) -> None:
    if server in overdue(conn, now):  # it may have come back since it was listed
        erase(Rows(conn, server))


def postpone(conn: sqlite3.Connection, server: int, pending: str, due: float) -> None:
    sql = "UPDATE pending SET doc = json_set(doc, '$.due', ?) WHERE server = ? AND id = ?"
    conn.execute(sql, (due, server, pending))


def due_pending(conn: sqlite3.Connection, now: float) -> list[tuple[int, str]]:
    sql = "SELECT server, id FROM pending WHERE json_extract(doc, '$.due') <= ?"
    return conn.execute(sql, (now,)).fetchall()
