"""Edits as JSON merge patches (RFC 7396), so that one that waits for approval overwrites only what it changed."""

from typing import Any

import orjson
from pydantic import ValidationError

from data.models.base import Document
from data.models.pending import Change
from data.store.documents import Documents
from rules.errors import Refusal

GONE = "Something that this depends on has been removed since. Discard it, or undo the removal."


def _difference(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    patch: dict[str, Any] = dict.fromkeys(sorted(before.keys() - after.keys()))
    for key, value in after.items():
        if value != before.get(key):
            nested = isinstance(value, dict) and isinstance(before.get(key), dict)
            patch[key] = _difference(before[key], value) if nested else value
    return patch


def _patch(stored: str | None, document: Document) -> dict[str, Any]:
    patch = _difference(orjson.loads(stored or "{}"), orjson.loads(document.dump()))
    if stored:
        patch.pop(document.by_effects, None)
    return patch


def take_changes(documents: Documents) -> list[Change]:
    """Lift the unflushed writes out, leaving the documents as they are stored."""
    changes = []
    for ref, document in documents.writes.items():
        stored = documents.stored(ref)
        patch = _patch(stored, document) if document else None
        changes.append(Change(ref=ref, patch=patch, new=stored is None))
    documents.discard()
    return changes


def apply_changes(documents: Documents, changes: list[Change]) -> None:
    for change in changes:
        if change.patch is None:
            documents.write(change.ref, None)
            continue
        stored = documents.stored(change.ref)
        if stored is None and not change.new:
            raise Refusal(GONE)
        if stored is not None and change.new:  # made meanwhile, as a channel's ship can be
            continue
        values = (stored or "{}", orjson.dumps(change.patch).decode())
        (merged,) = documents.rows.conn.execute("SELECT json_patch(?, ?)", values).fetchone()
        try:
            documents.save(documents.schema.parse(change.ref, merged))
        except ValidationError:  # as from an export that was edited
            raise Refusal(
                "What this would change is damaged, so it cannot apply. Discard or reject it."
            ) from None


def require_needs(documents: Documents, refusal: str = GONE) -> None:
    """Refuse a late change that rests on something that has gone."""
    for document in documents.writes.values():
        if document and not all(documents.peek(ref) for ref in document.needs()):
            raise Refusal(refusal)
