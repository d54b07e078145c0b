"""What the spreadsheet imports share: a quick index by name, and their cards."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Generic

from pydantic import ValidationError

from bot.engine.cards import Card, Tone
from bot.engine.context import CommandContext
from bot.engine.options import Options, Upload, explain, flag, required
from data.files import export
from data.files.columns import MOST_ROWS, Column, Faults, Reading
from data.files.sheet_writing import write_sheet
from data.matching import unpunctuated
from data.models.base import Hideable, Named
from data.store.view import N, tag
from rules import units
from rules.errors import Refusal
from rules.names import LONGEST_NAME, fold

ID = Column("astrogator id")  # see `reimporting.row_id`


def label_with_tag(document: Named) -> str:
    suffix = f" {tag(document)}"
    return document.name[: LONGEST_NAME - len(suffix)].rstrip() + suffix


class Importing(Options):
    file: Upload = required("A CSV or .xlsx file; the export is its template")


class Exporting(Options):
    template: bool = flag("Only the header row, to fill in")


class Index(Generic[N]):
    """One kind's documents, loaded at once instead of a query a row."""

    def __init__(self, ctx: CommandContext, kind: type[N], keep: Callable[[N], bool] = bool) -> None:
        self._ctx, self._kind = ctx, kind
        self.by_id = {document.id: document for document in ctx.all(kind) if keep(document)}
        self._by_key: defaultdict[str, list[N]] = defaultdict(list)
        for document in self.by_id.values():
            self._by_key[document.key].append(document)

        self._taken_for: dict[str, str] = {}

    @cached_property
    def _keys_like(self) -> defaultdict[str, set[str]]:
        keys = defaultdict[str, set[str]](set)
        for key in self._by_key:
            keys[unpunctuated(key)].add(key)
        return keys

    def namesakes(self, name: str) -> list[N]:
        return self._by_key.get(fold(name), [])

    def get(self, text: str, distinct: Container[str] = ()) -> N | None:
        """By exact name, by the name and tag that `label` gave, or by a name that is punctuated otherwise.

        The last is not tried for the keys in `distinct`.
        """
        found = self.namesakes(text)
        stem, _, id = text.rpartition(" #")
        tagged = self.by_id.get(id) if stem else None
        if not found and tagged and tagged.key.startswith(fold(stem)):
            found = [tagged]
        if not found:
            keys = sorted(self._keys_like.get(unpunctuated(fold(text)), ()))
            if found := [like for key in keys if key not in distinct for like in self._by_key[key]]:
                self._taken_for[text] = found[0].name
        if len(found) > 1:
            raise ValueError(
                f"more than one {self._kind.kind} has that name. Write {' or '.join(map(self.label, found[:3]))}"
            )
        if found:
            self._ctx.documents.reads.add(found[0].ref)
        return found[0] if found else None

    def label(self, document: Named) -> str:
        shared = len(self._by_key[document.key]) > 1
        return label_with_tag(document) if shared else document.name

    def lines(self) -> list[str]:
        """For the card: the names that were taken for others."""
        pairs = [f"“{text}” as {name}" for text, name in self._taken_for.items()]
        return [f"Read {units.listing(pairs, 3)}."] if pairs else []

    def add(self, document: N) -> N:
        return self.include(self._ctx.add(document))

    def include(self, document: N) -> N:
        """One that the table has already."""
        self.by_id[document.id] = document
        self._by_key[document.key].append(document)
        self._keys_like[unpunctuated(document.key)].add(document.key)
        return document

    def rename(self, document: N, name: str) -> None:
        self._by_key[document.key].remove(document)
        document.name = name
        self.include(document)


class _CellError(Exception):
    def __init__(self, column: str, why: str) -> None:
        self.column, self.why = column, why


@contextmanager
def in_column(column: str) -> Iterator[None]:
    """Within `blamed`, names the column at fault."""
    try:
        yield
    except ValidationError as error:
        raise _CellError(column, explain(error, 1)) from None
    except (ValueError, Refusal) as error:
        raise _CellError(column, str(error)) from None


@contextmanager
def blamed(faults: Faults, row: int) -> Iterator[None]:
    """Whatever goes wrong inside is a fault of that row: of its name, unless `in_column` says otherwise."""
    try:
        with in_column("name"):
            yield
    except _CellError as error:
        faults.add(row, error.column, error.why)


def set_hidden(ctx: CommandContext, document: Hideable, hidden: bool) -> None:
    """As with /gm hide, players must not come to know two things of one name."""
    revealed, document.hidden = document.hidden and not hidden, hidden
    with in_column("hidden"):
        if revealed and (rival := ctx.documents.rival(ctx.save(document))):
            raise ValueError(f"players already know a {rival.kind} called {rival.name}. Rename one first")


def require_new(seen: dict[str, int], document: Named, row: int) -> None:
    if (earlier := seen.setdefault(document.id, row)) != row:
        raise ValueError(f"row {earlier} already has {document.name}")


def imported(noun: str, added: Sequence[Named], kept: int, reading: Reading, *more: str) -> Card:
    """Every table's card, so that each says how its file was read."""
    lines = [
        f"New: {units.listing(document.name for document in added)}." if added else "",
        f"Already here: {kept:,}." if kept else "",
        *more,
        *reading.notes,
        f"Columns read: {', '.join(reading.used)}.",
        f"Columns that were not read: {units.listing(reading.ignored, 40)}." if reading.ignored else "",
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
    columns = [column for column in columns if column is not ID or any(ID.name in row for row in every)]
    files = []
    for part, start in enumerate(range(0, len(every) or 1, MOST_ROWS), 1):
        filename = f"{noun}s.csv" if part == 1 else f"{noun}s-{part}.csv"
        files += export.attachments(filename, [write_sheet(columns, every[start : start + MOST_ROWS])])
    advice = f"Edit it in a spreadsheet, save it as .xlsx or CSV UTF-8, and use /{command.verb.replace('export', 'import')}."
    return Card(units.count(len(every), noun), [advice], files=files)
