"""Undo for every command, from the images that the log keeps."""

from collections.abc import Iterator

from data.models.pending import Pending
from data.store import log
from data.store.documents import Documents
from data.store.log import Entry, Trace
from rules.errors import Refusal


def undo_newest(documents: Documents, craft: str | None = None, person: str | None = None) -> list[Entry]:
    """Take back the newest change, or one craft's or person's newest. Returns what was undone, newest first."""
    newest = next(log.undoable(documents.rows, craft, person), None)
    if newest is None:
        raise Refusal("There is nothing left to undo.")
    numbers = {newest[0].n, *newest[1].closes}
    undone: list[Entry] = []
    later: list[tuple[Entry, Trace]] = []
    for entry, trace in list(_back_to(documents, min(numbers))):
        if entry.n not in numbers:
            later.append((entry, trace))
            continue
        _refuse_if_relied_on(entry, trace, later)
        for ref, image in trace.before.items():
            documents.write(ref, documents.schema.parse(ref, image) if image else None)
        entry.undone_by = documents.n
        log.retire(documents.rows, entry)
        undone.append(entry)
    for item in list(documents.writes.values()):
        if isinstance(item, Pending) and (item.held or item.call) and item.entries[0] in numbers:
            documents.remove(item)  # the entry that queued it was imported or trimmed, so has no trace
    for document in documents.writes.values():
        if document and not all(documents.peek(ref) for ref in document.needs()):
            raise Refusal(f"Entry {newest[0].n} cannot be undone: something that it needs has been removed.")
    _refuse_if_names_clash(documents, later)
    return undone


def _refuse_if_names_clash(documents: Documents, later: list[tuple[Entry, Trace]]) -> None:
    touched = {ref for _, trace in later for ref in trace.before}
    for document in list(documents.writes.values()) if touched else ():
        if document and (rival := documents.rival(document)) and rival.ref in touched:
            raise Refusal(
                f"That would leave two {document.plural()} called {rival.name}. Rename the newer one first."
            )


def _back_to(documents: Documents, oldest: int) -> Iterator[tuple[Entry, Trace]]:
    for entry, trace in log.undoable(documents.rows):
        if entry.n < oldest:
            return
        yield entry, trace


def _refuse_if_relied_on(entry: Entry, trace: Trace, later: list[tuple[Entry, Trace]]) -> None:
    for other, its in later:
        if trace.before.keys() & {*its.reads, *its.before}:
            raise Refusal(
                f"Entry {other.n} (/{other.command}) came later and depends on entry {entry.n} "
                f"(/{entry.command}). Undo that first: /gm undo with no ship goes back in order."
            )
