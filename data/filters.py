"""Conditions on a document's fields, as SQL. Field names come from the code, never from users."""

from collections.abc import Sequence
from typing import NamedTuple

import orjson

Value = str | float | None


class Filter(NamedTuple):
    sql: str = "true"
    values: tuple[Value, ...] = ()

    def __and__(self, other: "Filter") -> "Filter":
        return Filter(f"{self.sql} AND {other.sql}", self.values + other.values)

    def __or__(self, other: "Filter") -> "Filter":
        return Filter(f"({self.sql} OR {other.sql})", self.values + other.values)

    def __invert__(self) -> "Filter":
        return Filter(f"NOT ({self.sql})", self.values)


ANY = Filter()


def _field(name: str) -> str:
    return f"json_extract(doc, '$.{name}')"


def equals(field: str, value: Value) -> Filter:
    return Filter(f"{_field(field)} IS ?", (value,))


def one_of(field: str, values: Sequence[Value]) -> Filter:
    return Filter(f"{_field(field)} IN (SELECT value FROM json_each(?))", (orjson.dumps(values).decode(),))


def has(field: str) -> Filter:
    return Filter(f"{_field(field)} IS NOT NULL")


def id_starts(prefix: str) -> Filter:
    return Filter("id >= ? AND id < ?", (prefix, f"{prefix}\U0010ffff"))


def mentions(id: str) -> Filter:
    """It passes every document that holds this id anywhere, so the caller must look at those that it gets."""
    return Filter("instr(doc, ?)", (f'"{id}"',))


def names_nothing_hidden(field: str, kind: str, campaign: int) -> Filter:
    hidden = f'SELECT id FROM "{kind}" WHERE campaign = ? AND {_field("hidden")} = 1'
    return Filter(f"coalesce({_field(field)}, '') NOT IN ({hidden})", (campaign,))
