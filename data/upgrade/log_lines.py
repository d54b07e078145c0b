"""Formats 1 and 2 kept one story with parts for different readers. Format 3 keeps each audience's own line."""

import re
import sqlite3
from collections.abc import Callable
from typing import Any

import orjson

Json = dict[str, Any]

KINDS = ("ship", "vehicle", "system", "world", "course", "plan", "class", "character")
_PLAIN = "([^\ufdd4\ufdd5\ufdd6]*)"
_INNERMOST_PART = re.compile(
    f"\ufdd4{_PLAIN}\ufdd5{_PLAIN}\ufdd5{_PLAIN}\ufdd6"
)  # keys, text, other readers' text
_KEYS = re.compile(f"\ufdd4{_PLAIN}")
_PAGE = 500


def _read(story: str, knows: Callable[[str], bool]) -> str:
    found = 1
    while found:
        story, found = _INNERMOST_PART.subn(
            lambda part: part[2] if all(map(knows, part[1].split())) else part[3], story
        )
    return story.strip()


class Secrets:
    """What is hidden, and what is private, at the time of the upgrade. `note` each document first."""

    def __init__(self) -> None:
        self._hidden: set[str] = set()
        self._owners: dict[str, str] = {}

    def note(self, kind: str, document: Json) -> None:
        ref = f"{kind}:{document['id']}"
        if document.get("hidden"):
            self._hidden.add(ref)
        elif kind in ("course", "character") and document.get("owner"):
            self._owners[ref] = document["owner"]

    def converted(self, entry: Json) -> Json:
        """Players keep what they knew at the time, bar what has been hidden since: an upgrade reveals nothing."""
        if not (isinstance(entry, dict) and isinstance(entry.get("story"), str)):
            return entry  # it is damaged, and whoever reads it will say how
        entry = dict(entry)
        story, known = entry["story"], set(entry.pop("known", ())) - self._hidden
        keys = {key for listed in _KEYS.findall(story) for key in listed.split()}
        owners = {
            key: key[7:] if key.startswith("person:") else self._owners.get(key) for key in keys - known
        }
        public = _read(story, known.__contains__)
        told = {"table": public} if public else {}
        for person in sorted(set(filter(None, owners.values()))):
            theirs = known | {key for key, owner in owners.items() if owner == person}
            if (line := _read(story, theirs.__contains__)) not in ("", public):
                told[person] = line
        unseen = [ref for ref in entry.get("craft", ()) if ref in self._hidden or ref in keys - known]
        return entry | {"story": _read(story, lambda key: True), "told": told, "unseen": unseen}


def _details(kept: str) -> str:
    """Each card was kept with the keys that its reader needed."""
    cards: dict[str, Json] = {}
    for keys, title, lines, fields, notes, tone in orjson.loads(kept):
        private = len(keys) == 1 and (keys[0] == "gm" or keys[0].startswith("person:"))
        card = {"title": title, "lines": lines, "fields": fields, "notes": notes, "tone": tone}
        cards.setdefault(keys[0].removeprefix("person:") if private else "table", card)
    return orjson.dumps(cards).decode()


def upgrade_logs(conn: sqlite3.Connection) -> None:
    later = f"SELECT n, entry, details FROM log WHERE campaign = ? AND n > ? ORDER BY n LIMIT {_PAGE}"
    for (campaign,) in conn.execute("SELECT id FROM campaign").fetchall():
        secrets, last = Secrets(), 0
        for kind in KINDS:
            for (stored,) in conn.execute(f'SELECT doc FROM "{kind}" WHERE campaign = ?', (campaign,)):
                secrets.note(kind, orjson.loads(stored))
        while page := conn.execute(later, (campaign, last)).fetchall():
            for last, entry, kept in page:
                converted = orjson.dumps(secrets.converted(orjson.loads(entry))).decode()
                conn.execute(
                    "UPDATE log SET entry = ?, details = ? WHERE campaign = ? AND n = ?",
                    (converted, kept and _details(kept), campaign, last),
                )
