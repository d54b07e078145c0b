"""What a button needs and its 100 characters cannot hold."""

import sqlite3

SECONDS = 365 * 86_400
BULKY, BULKY_SECONDS = 4096, 3600
_OF_SERVER = "campaign = (SELECT id FROM campaign WHERE server = ?)"


def put(conn: sqlite3.Connection, server: int, key: str, value: bytes, now: float) -> None:
    if len(value) > BULKY:  # a server keeps one uploaded file at a time
        conn.execute(f"DELETE FROM stash WHERE {_OF_SERVER} AND length(value) > ?", (server, BULKY))
    expires = now + (BULKY_SECONDS if len(value) > BULKY else SECONDS)
    sql = "INSERT OR REPLACE INTO stash SELECT id, ?, ?, ? FROM campaign WHERE server = ?"
    conn.execute(sql, (key, expires, value, server))


def get(conn: sqlite3.Connection, server: int, key: str) -> bytes | None:
    row = conn.execute(f"SELECT value FROM stash WHERE {_OF_SERVER} AND key = ?", (server, key)).fetchone()
    return row[0] if row else None


def any_expired(conn: sqlite3.Connection, now: float) -> bool:
    return bool(conn.execute("SELECT 1 FROM stash WHERE expires <= ?", (now,)).fetchone())


def expire(conn: sqlite3.Connection, now: float) -> None:
    conn.execute("DELETE FROM stash WHERE expires <= ?", (now,))
