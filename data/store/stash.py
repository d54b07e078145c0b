"""The stash: a button's options, when they are too long for the 100 characters of its id."""

import sqlite3

import orjson

from data.store.bindings import PLAYED, Where
from data.store.connections import table
from data.store.pieces import first_piece, give_way
from data.store.rows import Rows

SECONDS = 365 * 86_400
BULKY, BULKY_SECONDS = 4096, 3600


def put(conn: sqlite3.Connection, epoch: int, key: str, value: bytes, now: float) -> None:
    """Keep a value in the campaign whose buttons name this epoch."""
    stash, expires = table(conn, "stash"), now + (BULKY_SECONDS if len(value) > BULKY else SECONDS)
    for (campaign,) in conn.execute("SELECT id FROM campaign WHERE epoch = ?", (epoch,)).fetchall():
        if len(value) > BULKY:  # a campaign keeps one uploaded file at a time
            stash.delete_where("campaign = ? AND length(value) > ?", [campaign, BULKY])
        stash.insert({"campaign": campaign, "key": key, "expires": expires, "value": value}, replace=True)


def get(conn: sqlite3.Connection, where: Where, key: str) -> bytes | None:
    sql = f"SELECT value FROM stash WHERE campaign = {PLAYED} AND key = :key"
    row = conn.execute(sql, where._asdict() | {"key": key}).fetchone()
    return row[0] if row else None


def expired(conn: sqlite3.Connection, now: float) -> list[int]:
    """The row numbers of as many as may be deleted at once."""
    sql = "SELECT length(value), rowid FROM stash WHERE expires <= ?"
    return [row for (row,) in first_piece(conn.execute(sql, (now,)))]


def expire(conn: sqlite3.Connection, piece: list[int], now: float) -> None:
    """Delete these rows, if they are still expired: a row number may have been used again since."""
    sql = "DELETE FROM stash WHERE rowid IN (SELECT value FROM json_each(?)) AND +expires <= ?"
    conn.execute(sql, (orjson.dumps(piece).decode(), now))


def forget(rows: Rows, user: int) -> None:
    """Delete the values that name this user, and any uploaded file."""
    find = """SELECT length(value), key FROM stash WHERE campaign = ?
        AND (instr(CAST(value AS TEXT), ?) OR instr(CAST(value AS TEXT), '"content":'))"""
    delete = "DELETE FROM stash WHERE campaign = ? AND key IN (SELECT value FROM json_each(?))"
    while piece := first_piece(rows.conn.execute(find, (rows.campaign, str(user)))):
        rows.conn.execute(delete, (rows.campaign, orjson.dumps([key for (key,) in piece]).decode()))
        give_way(rows.conn)
