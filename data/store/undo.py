"""Undo for every command, from the images that the log keeps."""

from data.models.pending import Pending
from data.store import log
from data.store.documents import Documents
from data.store.log import Entry
from data.store.patches import require_needs
from rules.errors import Refusal


def undo_newest(documents: Documents, craft: str | None = None, person: str | None = None) -> list[Entry]:
    """Take back the newest change, or one craft's or person's newest. Returns what was undone, newest first."""
    rows = documents.rows
    newest = log.newest_undoable(rows, craft, person)
    if newest is None:
        raise Refusal("There is nothing left to undo.")
    numbers = {newest[0].n, *newest[1].closes}
    closed = (log.undoable(rows, n) for n in sorted(numbers - {newest[0].n}, reverse=True))
    undone: list[Entry] = []
    for entry, trace in (newest, *filter(None, closed)):
        if later := log.last_to_use(rows, trace.before, entry.n, besides=numbers):
            other = later[0]
            raise Refusal(
                f"Entry {other.n} (/{other.command}) came later and depends on entry {entry.n} "
                f"(/{entry.command}). Undo that first: /gm undo with no ship goes back in order."
            )
        for ref, image in trace.before.items():
            documents.write(ref, documents.schema.parse(ref, image) if image else None)
        entry.undone_by = documents.n
        undone.append(entry)
    for item in list(documents.writes.values()):
        if isinstance(item, Pending) and (item.held or item.call) and item.entries[0] in numbers:
            documents.remove(item)  # the entry that queued it was imported or trimmed, so has no trace
    require_needs(
        documents, f"Entry {newest[0].n} cannot be undone: something that it needs has been removed."
    )
    _refuse_if_names_clash(documents, numbers)
    documents.flush()  # first, since it works everything out before it writes, and others wait from then on
    for entry in undone:
        log.retire(rows, entry)
    return undone


def _refuse_if_names_clash(documents: Documents, numbers: set[int]) -> None:
    restored = [document for document in documents.writes.values() if document]
    rivals = {rival.ref: rival for document in restored if (rival := documents.rival(document))}
    if rivals and (later := log.last_to_change(documents.rows, rivals, min(numbers), besides=numbers)):
        rival = next(rivals[ref] for ref in later[1].before if ref in rivals)
        raise Refusal(
            f"That would leave two {rival.plural()} called {rival.name}. Rename the newer one first."
        )
