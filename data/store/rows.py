"""The SQL for documents. Table and field names come from the models, never from users."""

import sqlite3
from collections.abc import Iterator, Sequence
from typing import Any

import orjson

from data.filters import ANY, Filter

Row = tuple[str, str, str]  # id, key, JSON
_AFTER_ANY = "\U0010ffff"


class Rows:
    """One campaign's rows, for one command. Many travel as one JSON value, which costs one hand-over of the GIL."""

    def __init__(self, conn: sqlite3.Connection, campaign: int) -> None:
        self.conn, self.campaign = conn, campaign
        self._asked: dict[tuple[str | bool, ...], list[Any]] = {}  # since the last write

    def execute(self, sql: str, values: Sequence[object]) -> sqlite3.Cursor:
        """A statement that touches no other campaign."""
        return self.conn.execute(sql, values)

    def get(self, kind: str, id: str) -> str | None:
        sql = f'SELECT doc FROM "{kind}" WHERE campaign = ? AND id = ?'
        row = self.execute(sql, (self.campaign, id)).fetchone()
        return row[0] if row else None

    def keyed(self, kind: str, key: str) -> list[tuple[str, str]]:
        return list(self.filtered(kind, Filter("key = ?", (key,))))

    def prefixed(self, kind: str, prefix: str, condition: Filter = ANY) -> Iterator[tuple[str, str]]:
        return self.filtered(kind, Filter("key >= ? AND key < ?", (prefix, prefix + _AFTER_ANY)) & condition)

    def containing(self, kind: str, part: str, condition: Filter) -> Iterator[tuple[str, str]]:
        return self.filtered(
            kind, Filter("instr(replace(key, '-', ''), ?) > 0", (part.replace("-", ""),)) & condition
        )

    def filtered(self, kind: str, condition: Filter, skip: int = 0) -> Iterator[tuple[str, str]]:
        """By name, and read only as far as they are wanted."""
        sql = f'SELECT id, doc FROM "{kind}" WHERE campaign = ? AND {condition.sql} ORDER BY key, id LIMIT -1 OFFSET ?'
        return self.execute(sql, (self.campaign, *condition.values, skip))

    def matching(self, kind: str, condition: Filter) -> list[tuple[str, str]]:
        """In no order, which leaves SQLite free to use the sieve's own index."""
        sql = f'SELECT id, doc FROM "{kind}" WHERE campaign = ? AND {condition.sql}'
        return self.execute(sql, (self.campaign, *condition.values)).fetchall()

    def where(self, kind: str, field: str, value: str | bool) -> list[tuple[str, str]]:
        if (question := (kind, field, value)) not in self._asked:
            sql = (
                f"""SELECT id, doc FROM "{kind}" WHERE campaign = ? AND json_extract(doc, '$.{field}') = ?"""
            )
            self._asked[question] = self.execute(sql, (self.campaign, value)).fetchall()
        return self._asked[question]

    def having(self, kind: str, field: str) -> list[tuple[str, str]]:
        sql = f"""SELECT id, doc FROM "{kind}" WHERE campaign = ? AND json_extract(doc, '$.{field}') IS NOT NULL"""
        return self.execute(sql, (self.campaign,)).fetchall()

    def everything(self, kind: str) -> list[list[str]]:
        """Each one's key, id and JSON."""
        if (kind,) not in self._asked:
            sql = f"""SELECT json_group_array(json_array(key, id, doc || '')) FROM "{kind}" WHERE campaign = ?"""
            self._asked[kind,] = orjson.loads(self.execute(sql, (self.campaign,)).fetchone()[0])
        return self._asked[kind,]

    def keys(self, kind: str, condition: Filter) -> list[str]:
        sql = f'SELECT json_group_array(key) FROM "{kind}" WHERE campaign = ? AND {condition.sql}'
        keys: list[str] = orjson.loads(self.execute(sql, (self.campaign, *condition.values)).fetchone()[0])
        return keys

    def distinct(self, kind: str, field: str, condition: Filter) -> list[str]:
        """The values of a field, each once. An object comes as its JSON."""
        sql = f"""SELECT DISTINCT json_extract(doc, '$.{field}') FROM "{kind}" WHERE campaign = ? AND {condition.sql}"""
        return [value for (value,) in self.execute(sql, (self.campaign, *condition.values))]

    def count(self, kind: str, condition: Filter = ANY) -> int:
        sql = f'SELECT count(*) FROM "{kind}" WHERE campaign = ? AND {condition.sql}'
        return int(self.execute(sql, (self.campaign, *condition.values)).fetchone()[0])

    def put(self, kind: str, rows: Sequence[Row]) -> None:
        self._forget(kind)
        update = "ON CONFLICT (campaign, id) DO UPDATE SET key = excluded.key, doc = excluded.doc"
        if len(rows) == 1:
            self.execute(f'INSERT INTO "{kind}" VALUES (?, ?, ?, ?) {update}', (self.campaign, *rows[0]))
            return
        columns = ", ".join(f"json_extract(value, '$[{column}]')" for column in range(3))
        sql = f'INSERT INTO "{kind}" SELECT ?, {columns} FROM json_each(?) WHERE true {update}'
        self.execute(sql, (self.campaign, orjson.dumps(rows).decode()))

    def delete(self, kind: str, ids: Sequence[str]) -> None:
        self._forget(kind)
        sql = f'DELETE FROM "{kind}" WHERE campaign = ? AND id IN (SELECT value FROM json_each(?))'
        self.execute(sql, (self.campaign, orjson.dumps(ids).decode()))

    def _forget(self, kind: str) -> None:
        self._asked = {question: rows for question, rows in self._asked.items() if question[0] != kind}
