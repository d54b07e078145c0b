"""Changes as JSON merge patches (RFC 7396), so that a held outcome overwrites only what it changed."""

from collections.abc import Iterable
from typing import Any

import orjson
from pydantic import ValidationError

from data.models.base import KINDS, Document
from data.models.pending import Change
from data.store.documents import Documents
from rules.errors import Refusal
from rules.space.parts import PARTS, Fitting, Part


def _difference(before: dict[str, Any], after: dict[str, Any]) -> dict[str, Any]:
    patch: dict[str, Any] = dict.fromkeys(sorted(before.keys() - after.keys()))
    for key, value in after.items():
        if value != before.get(key):
            nested = isinstance(value, dict) and isinstance(before.get(key), dict)
            patch[key] = _difference(before[key], value) if nested else value
    return patch


def _with_stock(stored: str | None, keys: Iterable[str]) -> dict[str, Any]:
    """The document, with the stock fitting written out for each of these parts that it lacks.

    A first refit then patches only what it changes, and leaves alone any other made while it waits.
    """
    document: dict[str, Any] = orjson.loads(stored or "{}")
    for key in keys:
        if stored and issubclass(kind := PARTS.get(key, Part), Fitting) and key not in document["parts"]:
            document["parts"][key] = kind().model_dump(mode="json", exclude_none=True)
    return document


def _patch(stored: str | None, document: Document) -> dict[str, Any]:
    after = orjson.loads(document.dump())
    added = after.get("parts", {}).keys() - orjson.loads(stored or "{}").get("parts", {}).keys()
    patch = _difference(_with_stock(stored, sorted(added)), after)
    for key in sorted(added):  # it is fitted even if it differs in nothing from stock
        patch.setdefault("parts", {}).setdefault(key, {})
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
    gone = Refusal("Something that this depends on has been removed since. Discard it, or undo the removal.")
    for change in changes:
        if change.patch is None:
            documents.write(change.ref, None)
            continue
        stored = documents.stored(change.ref)
        if stored is None and not change.new:
            raise gone
        if stored is not None and change.new:  # made meanwhile, as a channel's ship can be
            continue
        parts = [key for key, part in change.patch.get("parts", {}).items() if part is not None]
        values = (orjson.dumps(_with_stock(stored, parts)).decode(), orjson.dumps(change.patch).decode())
        (merged,) = documents.rows.conn.execute("SELECT json_patch(?, ?)", values).fetchone()
        try:
            documents.save(KINDS[change.ref.partition(":")[0]].model_validate_json(merged))
        except ValidationError:  # as from an export that was edited
            raise Refusal(
                "What this would change is damaged, so it cannot apply. Discard or reject it."
            ) from None
    for document in documents.writes.values():
        if document and not all(documents.peek(ref) for ref in document.needs()):
            raise gone
