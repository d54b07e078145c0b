"""What a button needs and its 100 characters cannot hold."""

import sqlite3

from data.store.bindings import PLAYED, Where

SECONDS = 365 * 86_400
BULKY, BULKY_SECONDS = 4096, 3600
_POSTER = "(SELECT id FROM campaign WHERE epoch = :epoch OR (server = :server AND format_1_epoch = :epoch))"


def put(conn: sqlite3.Connection, server: int, epoch: int, key: str, value: bytes, now: float) -> None:
    """In the campaign whose buttons name this epoch."""
    if not (row := conn.execute(f"SELECT id FROM {_POSTER}", {"server": server, "epoch": epoch}).fetchone()):
        return
    if len(value) > BULKY:  # a campaign keeps one uploaded file at a time
        conn.execute("DELETE FROM stash WHERE campaign = ? AND length(value) > ?", (row[0], BULKY))
    expires = now + (BULKY_SECONDS if len(value) > BULKY else SECONDS)
    conn.execute("INSERT OR REPLACE INTO stash VALUES (?, ?, ?, ?)", (row[0], key, expires, value))


def get(conn: sqlite3.Connection, where: Where, key: str) -> bytes | None:
    sql = f"SELECT value FROM stash WHERE campaign = {PLAYED} AND key = :key"
    row = conn.execute(sql, where._asdict() | {"key": key}).fetchone()
    return row[0] if row else None


def any_expired(conn: sqlite3.Connection, now: float) -> bool:
    return bool(conn.execute("SELECT 1 FROM stash WHERE expires <= ?", (now,)).fetchone())


def expire(conn: sqlite3.Connection, now: float) -> None:
    conn.execute("DELETE FROM stash WHERE expires <= ?", (now,))
