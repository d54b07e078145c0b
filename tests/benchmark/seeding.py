"""Big campaigns, written straight into the database from rows that the bot made."""

import math
import random
import shutil
import sqlite3
from contextlib import closing, contextmanager

from data.models.chart import Course, System
from data.store.rows import Rows
from tests.harness.standin import Violation

SPACING_PC = 10


@contextmanager
def seeding(bot):
    """One transaction. With the bot stopped it keeps no journal, which would double the disk needed."""
    with closing(sqlite3.connect(bot.database, timeout=30)) as conn:
        if not bot.running:
            conn.execute("PRAGMA journal_mode=OFF")
        conn.execute("PRAGMA cache_size=-200000")
        with conn:
            yield conn
        conn.execute("PRAGMA wal_checkpoint(TRUNCATE)" if bot.running else "PRAGMA journal_mode=WAL")


def copy_server(bot, model, copies):
    """Give other servers all that one has. Their logs interleave on the disk, as they would in play."""
    campaign, needed = model.campaign, 2 * bot.database.stat().st_size * len(copies)
    if shutil.disk_usage(bot.folder).free < needed:
        raise Violation(f"this needs {needed / 2**30:.1f} GiB free in {bot.folder.parent}")
    with seeding(bot) as conn:
        sql = "INSERT INTO campaign (server, epoch) VALUES (?1, ?1)"
        conn.executemany(sql, [(table.server.id,) for table in copies])
        sql = "SELECT m.name FROM sqlite_master m, pragma_table_info(m.name) c WHERE c.name = 'campaign'"
        sql += " AND m.name != 'binding'"  # a channel is of one server
        for (name,) in conn.execute(sql).fetchall():
            columns = [column for (column,) in conn.execute("SELECT name FROM pragma_table_info(?)", (name,))]
            values = ", ".join(
                "copy.id" if column == "campaign" else f'model."{column}"' for column in columns
            )
            conn.execute(
                f"""INSERT INTO "{name}" SELECT {values} FROM "{name}" model CROSS JOIN campaign copy
                WHERE model.campaign = :model AND copy.id != :model""",
                {"model": campaign},
            )


def lengthen_log(table, entries):
    with seeding(table.bot) as conn:
        repeat_last_entry(Rows(conn, table.campaign), entries)


def repeat_last_entry(rows, entries):
    """Until the log has that many. It must be about a ship."""
    conn, values = rows.conn, {"campaign": rows.campaign, "entries": entries}
    values["last"] = conn.execute("SELECT max(n) FROM log WHERE campaign = :campaign", values).fetchone()[0]
    numbers = "WITH RECURSIVE new(n) AS (SELECT :last + 1 UNION ALL SELECT n + 1 FROM new WHERE n < :entries)"
    conn.execute(
        f"""{numbers} INSERT INTO log (campaign, n, person, entry, trace)
        SELECT campaign, new.n, person,
            json_set(entry, '$.n', new.n, '$.at', json_extract(entry, '$.at') + new.n * 1.001), trace
        FROM log, new WHERE campaign = :campaign AND log.n = :last""",
        values,
    )
    conn.execute(
        f"""{numbers} INSERT INTO log_craft SELECT campaign, craft, new.n
        FROM log_craft, new WHERE campaign = :campaign AND log_craft.n = :last""",
        values,
    )


def copy_documents(rows, kind, copies):
    """Of the first that was made. Their ids are x1, x2 and so on."""
    rows.conn.execute(
        f"""WITH RECURSIVE new(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM new WHERE n < :copies)
        INSERT INTO "{kind}"
        SELECT campaign, 'x' || n, 'spare' || n, json_set(doc, '$.id', 'x' || n, '$.name', 'Spare ' || n)
        FROM new, (SELECT * FROM "{kind}" WHERE campaign = :campaign ORDER BY rowid LIMIT 1)""",
        {"campaign": rows.campaign, "copies": copies},
    )


def chart(table, systems, courses):
    with seeding(table.bot) as conn:
        return put_chart(Rows(conn, table.campaign), systems, courses)


def put_chart(rows, systems, courses):
    """A rough grid from "Star 0" on, each joined to its neighbours. Returns the name of the last system."""
    rng, width = random.Random(0), math.isqrt(systems)

    def system(n):
        place = tuple(
            round(SPACING_PC * (axis + rng.uniform(-0.4, 0.4)), 2) for axis in (*divmod(n, width), 0)
        )
        return System(id=f"g{n}", name=f"Star {n}", coordinates=place)

    def course(n, origin, destination):
        ends = {"origin": f"g{origin}", "destination": f"g{destination}"}
        risks = {"difficulty": rng.randint(-3, 2), "malf": rng.randint(14, 18)}
        return Course(id=f"c{n}", name=f"Lane {n}", distance_pc=rng.randint(5, 400), **ends, **risks)

    pairs = [(n, n + width) for n in range(systems - width)]
    for step in (1, width + 1):
        pairs += [(n, n + step) for n in range(systems - step) if (n + 1) % width]
    stars = [system(n) for n in range(systems)]
    lanes = [course(n, *pairs[n]) for n in range(courses)]
    for documents in (stars, lanes):
        rows.put(documents[0].kind, [(d.id, d.key, d.dump()) for d in documents])
    return stars[-1].name
