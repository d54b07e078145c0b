"""The log: one entry a change, each with the trace that lets it be undone."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import orjson
from pydantic import Field

from data.models.base import Record
from data.store.rows import Rows
from rules.calendar import Clock
from rules.space.moves import Facts
from rules.space.worlds import Id

MOST_ENTRIES = 100_000
Stored = tuple[int, str | None, bytes, list[str]]  # an entry's number, person, JSON and craft
_INDEX_CRAFT = "INSERT OR IGNORE INTO log_craft VALUES (?, ?, ?)"


class Entry(Record):
    n: int = Field(ge=1, lt=2**50)
    at: float = Field(ge=0, lt=1e11)  # Unix seconds
    command: str
    facts: Facts
    story: str  # card markup: parts of it are veiled from some readers
    person: Id | None = None
    options: Facts = Field(default_factory=dict)  # as typed
    clock: Clock | None = None  # of its ship
    open: bool = False  # whether the table saw the options
    craft: list[str] = Field(default_factory=list)  # refs of the ships and vehicles that it is about
    known: list[str] = Field(default_factory=list)  # the story's veils that the table could see through
    retractable: bool | None = None  # whether its player may take it back
    undone_by: int | None = None

    def dump(self) -> str:
        return self.model_dump_json(exclude_none=True)


class Trace(NamedTuple):
    """What an entry depended on, and what it replaced. An entry without one cannot be undone."""

    reads: list[str]
    before: dict[str, str | None]
    closes: list[int]  # earlier entries that are undone along with it


def append(
    rows: Rows,
    entry: Entry,
    trace: Trace | None,
    token: str | None,
    details: str | None,
    channel: int,
    digest: bytes | None,
) -> None:
    """`details` are the whole cards of an entry whose reply was cut short, and `digest` tells a repeat of it."""
    values = (
        entry.n,
        entry.person,
        token,
        entry.dump(),
        orjson.dumps(trace._asdict()).decode() if trace else None,
    )
    rows.conn.execute(
        "INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (rows.campaign, *values, details, channel or None, digest),
    )
    for craft in entry.craft:
        rows.conn.execute(_INDEX_CRAFT, (rows.campaign, craft, entry.n))


def details(rows: Rows, n: int) -> str | None:
    row = rows.conn.execute(
        "SELECT details FROM log WHERE campaign = ? AND n = ?", (rows.campaign, n)
    ).fetchone()
    return row[0] if row else None


def stands(rows: Rows, n: int) -> bool:
    """Whether the entry is there, and has not been undone."""
    return any(entry.undone_by is None for entry in since(rows, n - 1, n))


def replace_details(rows: Rows, n: int, kept: str) -> None:
    rows.conn.execute("UPDATE log SET details = ? WHERE campaign = ? AND n = ?", (kept, rows.campaign, n))


def last_channel(
    rows: Rows, besides: int | None, *, craft: str | None = None, person: str | None = None
) -> int | None:
    """Where the newest such entry was made, of those not made in one channel."""
    source, values = _source(rows, craft, person)
    sql = f"SELECT channel {source} AND channel != ? ORDER BY {'c' if craft else 'log'}.n DESC LIMIT 1"
    row = rows.conn.execute(sql, [*values, besides or 0]).fetchone()
    return row[0] if row else None


def since(rows: Rows, after: int, through: int) -> Iterator[Entry]:
    """Newest first."""
    sql = "SELECT entry FROM log WHERE campaign = ? AND n > ? AND n <= ? ORDER BY n DESC"
    return (
        Entry.model_validate_json(text) for (text,) in rows.conn.execute(sql, (rows.campaign, after, through))
    )


def retire(rows: Rows, entry: Entry) -> None:
    """Save an entry that has been undone. Its button may be pressed again."""
    sql = "UPDATE log SET entry = ?, trace = NULL, token = NULL WHERE campaign = ? AND n = ?"
    rows.conn.execute(sql, (entry.dump(), rows.campaign, entry.n))


def restore(rows: Rows, entries: Sequence[Stored]) -> None:
    """They come with no traces, so none can be undone."""
    rows.conn.executemany(
        "INSERT INTO log (campaign, n, person, entry) VALUES (?, ?, ?, CAST(? AS TEXT))",
        ((rows.campaign, n, person, text) for n, person, text, _ in entries),
    )
    rows.conn.executemany(
        _INDEX_CRAFT, ((rows.campaign, ref, n) for n, _, _, craft in entries for ref in craft)
    )


def trim(rows: Rows, through: int) -> None:
    for table in ("log", "log_craft", "owed"):
        rows.conn.execute(f"DELETE FROM {table} WHERE campaign = ? AND n <= ?", (rows.campaign, through))


def forget(rows: Rows, person: str, erased: list[str]) -> None:
    """Drop what a person typed, and every trace that could bring their erased documents back."""
    sql = "UPDATE log SET entry = json_set(entry, '$.options', json('{}')), token = NULL WHERE campaign = ? AND person = ?"
    rows.conn.execute(sql, (rows.campaign, person))
    # Anyone's card may have named them.
    rows.conn.execute(
        "UPDATE log SET details = NULL WHERE campaign = ? AND details IS NOT NULL", (rows.campaign,)
    )
    rows.conn.execute(
        """UPDATE log SET trace = NULL WHERE campaign = :campaign AND EXISTS (
            SELECT 1 FROM json_each(trace, '$.before') image
            WHERE image.key IN (SELECT value FROM json_each(:erased)) OR (
                (image.key LIKE 'character:%' OR image.key LIKE 'course:%')
                AND json_extract(image.value, '$.owner') = :person
            ) OR (
                image.key LIKE 'pending:%' AND json_extract(image.value, '$.person') = :person
                AND json_extract(image.value, '$.sort') = 'approval' AND instr(image.value, '"ref":"character:')
            )
        )""",
        {"campaign": rows.campaign, "person": person, "erased": orjson.dumps(erased).decode()},
    )


def entries(
    rows: Rows, *, craft: str | None = None, person: str | None = None, newest_first: bool = True
) -> Iterator[Entry]:
    source, values = _source(rows, craft, person)
    sql = f"SELECT entry {source} ORDER BY {'c' if craft else 'log'}.n {'DESC' if newest_first else 'ASC'}"
    return (Entry.model_validate_json(text) for (text,) in rows.conn.execute(sql, values))


def undoable(
    rows: Rows, craft: str | None = None, person: str | None = None
) -> Iterator[tuple[Entry, Trace]]:
    """The entries that still stand and can be taken back, newest first."""
    source, values = _source(rows, craft, person)
    sql = f"SELECT entry, trace {source} AND trace IS NOT NULL ORDER BY {'c' if craft else 'log'}.n DESC"
    for entry, trace in rows.conn.execute(sql, values):
        yield Entry.model_validate_json(entry), Trace(**orjson.loads(trace))


def _source(rows: Rows, craft: str | None, person: str | None) -> tuple[str, list[int | str]]:
    source, values = "FROM log WHERE campaign = ?", list[int | str]([rows.campaign])
    if craft:
        source = "FROM log_craft c CROSS JOIN log USING (campaign, n) WHERE c.campaign = ? AND c.craft = ?"
        values.append(craft)
    if person:
        source += " AND person = ?"
        values.append(person)
    return source, values


def former_names(rows: Rows, person: str) -> set[str]:
    """What a person's characters were called before they were renamed or removed, as far as undo remembers."""
    sql = """SELECT json_extract(image.value, '$.name') FROM log, json_each(trace, '$.before') image
        WHERE campaign = ? AND instr(trace, '"character:') AND image.key LIKE 'character:%'
        AND json_extract(image.value, '$.owner') = ?"""
    return {name for (name,) in rows.conn.execute(sql, (rows.campaign, person))}


def reword(rows: Rows, name: str, rewrite: Callable[[Entry], None]) -> None:
    """Change each entry that holds this name anywhere."""
    sql = "SELECT entry FROM log WHERE campaign = ? AND instr(entry, ?)"
    for (text,) in rows.conn.execute(sql, (rows.campaign, orjson.dumps(name).decode()[1:-1])).fetchall():
        rewrite(entry := Entry.model_validate_json(text))
        rows.conn.execute(
            "UPDATE log SET entry = ? WHERE campaign = ? AND n = ?", (entry.dump(), rows.campaign, entry.n)
        )
