"""What the spreadsheet imports share: a quick index by name, and their cards."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Generic

from pydantic import ValidationError

from bot.cogs.importing.commands import Exporting
from bot.core import units
from bot.core.cards import Card, Tone
from bot.core.options import explain
from bot.core.table import Table
from data import export
from data.importing.spreadsheet import MOST_ROWS, Column, Faults, write_sheet
from data.models.base import Named
from data.names import LONGEST_NAME, fold
from data.view import N, tag
from rules.errors import Refusal


class Index(Generic[N]):
    """One kind's documents, loaded at once instead of a query a row."""

    def __init__(self, table: Table, kind: type[N]) -> None:
        self._table, self._kind = table, kind
        self.by_id = {document.id: document for document in table.all(kind)}
        self._by_key: defaultdict[str, list[N]] = defaultdict(list)
        for document in self.by_id.values():
            self._by_key[document.key].append(document)

    def namesakes(self, name: str) -> list[N]:
        return self._by_key.get(fold(name), [])

    def get(self, text: str) -> N | None:
        """By exact name, or by the name and tag that `label` gave."""
        found, (stem, _, id) = self.namesakes(text), text.rpartition(" #")
        if not found and (tagged := self.by_id.get(id)) and tagged.key.startswith(fold(stem)):
            found = [tagged]
        if len(found) > 1:
            raise ValueError(
                f"more than one {self._kind.kind} has that name. Write {' or '.join(map(self.label, found[:3]))}"
            )
        if found:
            self._table.documents.reads.add(found[0].ref)
        return found[0] if found else None

    def label(self, document: Named) -> str:
        shared = len(self._by_key[document.key]) > 1
        return f"{document.name[: LONGEST_NAME - 15]} {tag(document)}" if shared else document.name

    def add(self, document: N) -> N:
        self.by_id[self._table.add(document).id] = document
        self._by_key[document.key].append(document)
        return document


@contextmanager
def blamed(faults: Faults, row: int, column: str = "") -> Iterator[None]:
    """Whatever goes wrong inside is a fault of that row."""
    try:
        yield
    except ValidationError as error:
        faults.add(row, column, explain(error, 1))
    except (ValueError, Refusal) as error:
        faults.add(row, column, str(error))


def require_new(seen: dict[str, int], document: Named, row: int) -> None:
    if (earlier := seen.setdefault(document.id, row)) != row:
        raise ValueError(f"row {earlier} already has {document.name}")


def imported(noun: str, added: Sequence[Named], kept: int, ignored: Sequence[str], *more: str) -> Card:
    lines = [
        f"New: {units.listing(document.name for document in added)}." * bool(added),
        f"Already here, and brought up to date: {kept:,}." * bool(kept),
        *more,
        f"Columns that were not read: {units.listing(ignored)}." * bool(ignored),
    ]
    return Card(
        f"{units.count(len(added) + kept, noun)} imported",
        lines,
        tone=Tone.GOOD,
        notes=["/gm undo takes it all back"],
    )


def exported(
    command: Exporting, noun: str, columns: Sequence[Column], rows: Iterable[Mapping[str, object]]
) -> Card:
    """A list past the import's limit comes as several files, each of which imports."""
    every = [] if command.template else list(rows)
    files = [
        file
        for start in range(0, len(every) or 1, MOST_ROWS)
        for file in export.attachments(
            f"{noun}s{f'-{start // MOST_ROWS + 1}' * bool(start)}.csv",
            [write_sheet(columns, every[start : start + MOST_ROWS])],
        )
    ]
    advice = f"Edit it in a spreadsheet, save it as CSV UTF-8, and use /{command.verb.replace('export', 'import')}."
    return Card(units.count(len(every), noun), [advice], files=files)
