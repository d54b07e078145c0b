"""Trimming the log, and forgetting a person in it. Each goes oldest first, in pieces, and can be run again."""

from collections.abc import Callable, Collection, Iterator
from typing import Any

import orjson

from data.store.log import Entry
from data.store.pieces import first_piece, give_way
from data.store.rows import Rows

_SIZE = " + ".join(f"coalesce(length(CAST({column} AS BLOB)), 0)" for column in ("entry", "trace", "details"))
_THEIRS = """EXISTS (
    SELECT 1 FROM json_each(trace, '$.before') image
    WHERE image.key IN (SELECT value FROM json_each(:erased)) OR (
        (image.key LIKE 'character:%' OR image.key LIKE 'course:%')
        AND json_extract(image.value, '$.owner') = :person
    ) OR (
        image.key LIKE 'pending:%' AND json_extract(image.value, '$.person') = :person
        AND json_extract(image.value, '$.sort') = 'approval' AND instr(image.value, '"ref":"character:')
    )
)"""


def trim(rows: Rows, through: int) -> None:
    old = "campaign = :campaign AND n <= :last"
    their_craft = f"SELECT value FROM log, json_each(entry, '$.craft') WHERE {old}"
    for piece in _pieces(rows, "n <= :through", through=through):
        values = {"campaign": rows.campaign, "last": piece[-1][0]}
        rows.conn.execute(f"DELETE FROM log_craft WHERE {old} AND craft IN ({their_craft})", values)
        for table in ("log", "outbox"):
            rows.conn.execute(f"DELETE FROM {table} WHERE {old}", values)


def former_names(rows: Rows, person: str) -> set[str]:
    """What a person's characters were called before they were renamed or removed, as far as undo remembers."""
    sql = """SELECT json_extract(image.value, '$.name') FROM log, json_each(trace, '$.before') image
        WHERE campaign = ? AND instr(trace, '"character:') AND image.key LIKE 'character:%'
        AND json_extract(image.value, '$.owner') = ?"""
    return {name for (name,) in rows.conn.execute(sql, (rows.campaign, person))}


def reword(rows: Rows, names: Collection[str], rewrite: Callable[[Entry], None]) -> None:
    """Change each entry that holds any of these names anywhere. A story must keep its veils."""
    spelt = _json([_json(name)[1:-1] for name in names])
    holds_one = "EXISTS (SELECT 1 FROM json_each(:names) WHERE instr(entry, value))"
    for piece in _pieces(rows, holds_one, "n, entry", names=spelt):
        changed = []
        for n, text in piece:
            rewrite(entry := Entry.model_validate_json(text))
            changed.append((n, entry.dump()))
        rows.conn.execute(
            """UPDATE log SET entry = json_extract(value, '$[1]') FROM json_each(?)
            WHERE campaign = ? AND n = json_extract(value, '$[0]')""",
            (_json(changed), rows.campaign),
        )


def forget(rows: Rows, person: str, erased: list[str]) -> None:
    """Drop every trace that could bring a person's erased documents back, and what they typed."""
    _update(rows, "trace = NULL", _THEIRS, person=person, erased=_json(erased))
    untyped = "entry = json_set(entry, '$.options', json('{}')), token = NULL, details = NULL"
    _update(rows, untyped, "person = :person", person=person)
    _update(rows, "details = NULL", "details IS NOT NULL")  # anyone's card may have named them


def _update(rows: Rows, change: str, condition: str, **values: str) -> None:
    sql = f"UPDATE log SET {change} WHERE campaign = ? AND n IN (SELECT value FROM json_each(?))"
    for piece in _pieces(rows, condition, **values):
        rows.conn.execute(sql, (rows.campaign, _json([n for (n,) in piece])))


def _pieces(
    rows: Rows, condition: str, columns: str = "n", **values: str | int
) -> Iterator[list[tuple[Any, ...]]]:
    """Each is looked for while others have the writer."""
    sql = f"SELECT {_SIZE}, {columns} FROM log WHERE campaign = :campaign AND n > :after AND {condition} ORDER BY n"
    values |= {"campaign": rows.campaign, "after": 0}
    give_way(rows.conn)
    while piece := first_piece(rows.conn.execute(sql, values)):
        yield piece
        give_way(rows.conn)
        values["after"] = piece[-1][0]


def _json(value: object) -> str:
    return orjson.dumps(value).decode()
