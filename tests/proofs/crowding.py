"""A campaign at its quotas, and a cheap way to put it back."""

import sqlite3
from contextlib import contextmanager
from functools import partial

from bot.catalog import CATALOG
from data.store.log import MOST_ENTRIES
from data.store.rows import Rows
from tests.benchmark import seeding

ROOM = 50  # that is left under each quota, so that commands which add something still run
COPIED = ("ship", "character", "vehicle", "plan", "event", "world", "school", "class")


def fill(conn, server, shrink):
    """Copy what the campaign has, up to its quotas divided by `shrink`. Its last entry must be about a ship."""
    (campaign,) = conn.execute("SELECT id FROM campaign WHERE server = ?", (server,)).fetchone()
    rows, kinds = Rows(conn, campaign), CATALOG.schema.kinds
    room = {name: (kind.quota - ROOM) // shrink - rows.count(name) for name, kind in kinds.items()}
    seeding.put_chart(rows, room["system"], room["course"])
    for kind in COPIED:
        seeding.copy_documents(rows, kind, room[kind])
    conn.execute(
        """UPDATE world SET doc = json_set(doc, '$.system', 'g' || (rowid % ?))
        WHERE campaign = ? AND id LIKE 'x%'""",
        (room["system"], campaign),
    )
    conn.execute(
        "UPDATE character SET doc = json_remove(doc, '$.owner') WHERE campaign = ? AND id LIKE 'x%' AND rowid % 40",
        (campaign,),
    )
    seeding.repeat_last_entry(rows, MOST_ENTRIES // shrink)


@contextmanager
def journal(rig):
    """Gives a function that takes back every write since. Its cost follows the writes, and not the campaign."""

    def on_the_writer(work):
        rig.run(rig.bot.store.write(work))

    on_the_writer(_start_journal)
    try:
        yield partial(on_the_writer, _rewind)
    finally:
        on_the_writer(_end_journal)


def _start_journal(conn: sqlite3.Connection):
    conn.execute("CREATE TEMP TABLE inverse (sql)")
    sql = "SELECT m.name FROM sqlite_master m, pragma_table_info(m.name) c WHERE c.name = 'campaign'"
    for table in ("campaign", *(name for (name,) in conn.execute(sql).fetchall())):
        columns = conn.execute("SELECT name, pk FROM pragma_table_info(?)", (table,)).fetchall()
        keys = [name for name, in_key in columns if in_key] or ["rowid"]
        new_row = " AND ".join(f"""{key} = ' || quote(new.{key}) || '""" for key in keys)
        old_values = ", ".join(f"""' || quote(old."{name}") || '""" for name, _ in columns)
        names = ", ".join(f'"{name}"' for name, _ in columns)
        inverses = {
            "INSERT": f'DELETE FROM "{table}" WHERE {new_row}',
            "DELETE": f'INSERT INTO "{table}" VALUES ({old_values})',
            "UPDATE": f'UPDATE "{table}" SET ({names}) = ({old_values}) WHERE {new_row}',
        }
        for change, inverse in inverses.items():
            conn.execute(
                f"""CREATE TEMP TRIGGER "{table} {change}" AFTER {change} ON "{table}"
                BEGIN INSERT INTO inverse VALUES ('{inverse}'); END"""
            )


def _rewind(conn):
    conn.execute("PRAGMA defer_foreign_keys=ON")
    for (sql,) in conn.execute("SELECT sql FROM inverse ORDER BY rowid DESC").fetchall():
        conn.execute(sql)
    conn.execute("DELETE FROM inverse")


def _end_journal(conn):
    for (name,) in conn.execute("SELECT name FROM sqlite_temp_master WHERE type = 'trigger'").fetchall():
        conn.execute(f'DROP TRIGGER "{name}"')
    conn.execute("DROP TABLE inverse")
