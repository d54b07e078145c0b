"""Changes as JSON merge patches (RFC 7396), so that a held outcome overwrites only what it changed."""

from typing import Any

import orjson

from data.documents import Documents
from data.models.base import KINDS
from data.models.pending import Change
from rules.errors import Refusal


def _difference(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    patch: dict[str, Any] = dict.fromkeys(sorted(before.keys() - after.keys()))
    for key, value in after.items():
        if value != before.get(key):
            nested = isinstance(value, dict) and isinstance(before.get(key), dict)
            patch[key] = _difference(before[key], value) if nested else value
    return patch


def take_changes(documents: Documents) -> list[Change]:
    """Lift the unflushed writes out, leaving the documents as they are stored."""
    changes = []
    for ref, document in documents.writes.items():
        stored = documents.stored(ref)
        patch = _difference(orjson.loads(stored or "{}"), orjson.loads(document.dump())) if document else None
        changes.append(Change(ref=ref, patch=patch, new=stored is None))
    documents.discard()
    return changes


def apply_changes(documents: Documents, changes: list[Change]) -> None:
    gone = Refusal("Something that this depends on has been removed since. Discard it, or undo the removal.")
    for change in changes:
        if change.patch is None:
            documents.write(change.ref, None)
            continue
        stored = documents.stored(change.ref)
        if stored is None and not change.new:
            raise gone
        values = (stored or "{}", orjson.dumps(change.patch).decode())
        (merged,) = documents.rows.conn.execute("SELECT json_patch(?, ?)", values).fetchone()
        documents.save(KINDS[change.ref.partition(":")[0]].model_validate_json(merged))
    for document in documents.writes.values():
        if document and not all(documents.peek(ref) for ref in document.needs()):
            raise gone
