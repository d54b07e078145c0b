"""Format 1 took invisible characters for letters, so it may hold names that are now blank, or the same."""

import sqlite3
import zlib
from itertools import count
from typing import Any

import orjson

from data.upgrade.folding import INVISIBLE, LONGEST_NAME, fold, fold_letters
from data.upgrade.merging import Json, dumped

_KINDS = ("ship", "character", "pending", "system", "course", "school", "body", "plan", "vehicle")
_NAMES = ("name", "place", "sector", "hazard")
_UNTAGGED = ("mounts", "wormholes")  # documents of one name are told apart by their tags, but these have none


def mended(value: Any, field: str = "") -> Any:
    """Any part of a document, or a patch."""
    if isinstance(value, str):
        return _visible(value) if field in _NAMES else value
    if isinstance(value, list):
        items = [mended(item) for item in value]
        return _numbered(items) if field in _UNTAGGED else items
    if not isinstance(value, dict):
        return value
    if field == "fired":  # by folded name
        return {fold(_visible(key)): last for key, last in value.items()}
    return {key: mended(item, key) for key, item in value.items()}


def _visible(name: str) -> str:
    """The number comes from the name, so whatever refers to it by name still does."""
    key = fold_letters(name)
    return f"Unnamed {zlib.crc32(key.encode()) % 100_000}" if key and not fold(name) else name


def _numbered(items: list[Json]) -> list[Json]:
    taken: set[str] = set()
    for item in sorted(items, key=lambda item: bool(INVISIBLE.search(item["name"]))):
        if fold(item["name"]) in taken:
            names = (f"{item['name'][: LONGEST_NAME - 4]} {number}" for number in count(2))
            item["name"] = next(name for name in names if fold(name) not in taken)
        taken.add(fold(item["name"]))
    return items


def mend_database(conn: sqlite3.Connection) -> None:
    """The documents, the keys that they are found by, and the images that undo keeps."""
    for kind in _KINDS:
        for rowid, key, stored in _affected(conn, kind, "key", "doc"):
            document = mended(orjson.loads(stored))
            key = fold(document["name"]) if "name" in document else key
            conn.execute(
                f'UPDATE "{kind}" SET key = ?, doc = ? WHERE rowid = ?', (key, dumped(document), rowid)
            )
    for rowid, _, stored in _affected(conn, "log", "n", "trace"):
        trace = orjson.loads(stored)
        for ref, image in trace["before"].items():
            if image and ref.partition(":")[0] in _KINDS:
                trace["before"][ref] = dumped(mended(orjson.loads(image)))
        conn.execute("UPDATE log SET trace = ? WHERE rowid = ?", (dumped(trace), rowid))


def mended_document(kind: str, document: Any) -> Any:
    return mended(document) if kind in _KINDS else document


def _affected(conn: sqlite3.Connection, table: str, key: str, text: str) -> list[tuple[int, str, str]]:
    not_ascii = f"length({text}) < length(CAST({text} AS BLOB))"
    rows = conn.execute(f'SELECT rowid, {key}, {text} FROM "{table}" WHERE {not_ascii}')
    return [row for row in rows if INVISIBLE.search(row[2])]
