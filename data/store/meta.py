"""The few values that belong to the bot and not to any server."""

import sqlite3

RESTORED = "restored"  # differs after each restore, which is how a running bot hears of one
COMMANDS = "commands"  # a digest of the slash commands as last registered, or empty while a sync is owed
SECRET = "secret"  # random, and the key to the ids of `data.opaque`


def get(conn: sqlite3.Connection, name: str) -> str | None:
    row = conn.execute("SELECT value FROM meta WHERE name = ?", (name,)).fetchone()
    return str(row[0]) if row else None


def put(conn: sqlite3.Connection, name: str, value: str) -> None:
    conn.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (name, value))
