"""CSV as spreadsheets really save it, read whole or refused with each fault's row and column."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from data.importing import cells, text_of
from data.names import clean, fold, valid_name
from rules.errors import Refusal

MOST_ROWS, MOST_COLUMNS, MOST_FAULTS = 10_000, 200, 10
PARSECS = dict.fromkeys(("pc", "parsec", "parsecs"), 1.0) | dict.fromkeys(
    ("ly", "lightyear", "lightyears"), 1 / 3.261563777
)
_HEADER_WITHIN = 200  # rows
_FORMULA = "=+-@＝＋－＠'"
_EMPTY = {"", "-", "–", "—", "n/a", "#n/a", "na", "null", "none"}  # in a column of numbers or flags


@dataclass(frozen=True)
class Column:
    name: str
    kind: type = str
    aliases: Sequence[str] = ()
    required: bool = False
    low: float = float("-inf")
    high: float = float("inf")
    units: Mapping[str, float] = field(default_factory=dict)  # the first is the one that exports use
    is_name: bool = False

    @property
    def heading(self) -> str:
        return f"{self.name} ({next(iter(self.units))})" if self.units else self.name


class Row(NamedTuple):
    number: int  # as the spreadsheet shows it
    values: dict[str, Any]  # by column; a blank cell is left out


class Sheet(NamedTuple):
    rows: list[Row]
    headings: dict[str, str]  # as the file has them
    ignored: list[str]


class Faults:
    """Gathers what is wrong, so that one refusal can list it."""

    def __init__(self, headings: Mapping[str, str]) -> None:
        self._headings, self._lines = headings, list[str]()

    def add(self, row: int, column: str, why: str) -> None:
        where = f", column {self._headings.get(column, column)}" if column else ""
        self._lines.append(clean(f"Row {row}{where}: {why.rstrip('.')}.")[:330])
        if len(self._lines) > MOST_FAULTS:
            self._lines[-1] = "There is more, further down."
            self.refuse_if_any()

    def refuse_if_any(self) -> None:
        if self._lines:
            raise Refusal("\n".join(["Nothing was imported.", *self._lines]))


class _Header(NamedTuple):
    number: int
    delimiter: str
    cells: list[str]
    found: dict[int, tuple[Column, float]]  # by position, with the factor for its unit


def _words(text: str) -> str:
    return re.sub(r"[\W_]", "", fold(text))


def _identify(heading: str, known: Mapping[str, Column]) -> tuple[Column, float | None] | None:
    """The column, and its unit's factor or None for a unit that it cannot take."""
    word = _words(heading)
    if word in known:
        return known[word], 1
    for stem, measured in known.items():
        if measured.units and word.startswith(stem):
            unit = word.removeprefix(stem)
            if factor := measured.units.get(unit) or measured.units.get(unit.removeprefix("in")):
                return measured, factor
    bracketed = re.fullmatch(r"(.+?)\s*[(\[].*[)\]]", heading)
    column = known.get(_words(bracketed[1])) if bracketed else None
    return (column, None if column.units else 1) if column else None


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=delimiter != "\t"
    )
    return enumerate(reader, 1)


def _header(text: str, columns: Sequence[Column]) -> _Header:
    """Of every delimiter and every early row, the one that names the most columns."""
    known = {_words(name): column for column in columns for name in (column.name, *column.aliases)}
    best: tuple[int, str, list[str], dict[int, tuple[Column, float | None]]] = (0, ",", [], {})
    for delimiter in ",;\t|":
        for number, record in islice(_records(text[:100_000], delimiter), _HEADER_WITHIN):
            record = [clean(cell)[:100] for cell in record[:MOST_COLUMNS]]
            found = {
                place: match
                for place, cell in enumerate(record)
                if cell and (match := _identify(cell, known))
            }
            if (len(found), -number, len(record)) > (len(best[3]), -best[0], len(best[2])):
                best = number, delimiter, record, found
    number, delimiter, record, found = best
    names = [column.name for column, _ in found.values()]
    if missing := [column.name for column in columns if column.required and column.name not in names]:
        raise Refusal(
            f"The file needs a header row with these columns: {', '.join(missing)}. The matching export is a template."
        )
    for place, (column, factor) in found.items():
        if factor is None:
            raise Refusal(
                f"Row {number}, column {record[place]}: that unit is not one of {', '.join(column.units)}."
            )
        if names.count(column.name) > 1:
            raise Refusal(f"Row {number}: more than one column gives {column.name}. Keep only one.")
    return _Header(
        number, delimiter, record, {place: (column, factor or 1) for place, (column, factor) in found.items()}
    )


def _body(text: str, header: _Header) -> list[tuple[int, list[str]]]:
    body: list[tuple[int, list[str]]] = []
    for number, raw in islice(_records(text, header.delimiter), header.number, None):
        if number > 20 * MOST_ROWS or len(body) > MOST_ROWS:
            break
        record = [clean(cell) if cell else "" for cell in raw[:MOST_COLUMNS]]
        filled = [cell for cell in record if cell]
        comment = len(filled) == 1 and raw[0].startswith("#") and not raw[0][1:2].isalnum()
        if filled and not comment and filled != [cell for cell in header.cells if cell]:
            body.append((number, record))
    else:
        if len(body) <= MOST_ROWS:
            return body
    raise Refusal(f"That file has over {MOST_ROWS:,} rows, which is the limit. Split it in two.")


def _value(text: str, column: Column, factor: float, mark: str | None, delimiter: str) -> Any:
    if column.kind is str:
        return valid_name(text) if column.is_name else text
    if column.kind is bool:
        return cells.read_flag(text)
    number = cells.read_number(text, mark, column.units, factor, delimiter == ",")
    if not column.low <= number <= column.high:
        raise ValueError(f"is outside {column.low:,.10g} to {column.high:,.10g}")
    if column.kind is int and number != int(number):
        raise ValueError("is not a whole number")
    return column.kind(number)


def _unguarded(cell: str) -> str:
    """Without what keeps a spreadsheet from reading it as a formula or a number."""
    if cell.startswith("'") and cell[1:2] and cell[1] in _FORMULA:
        return cell[1:]
    return cell[2:-1] if re.fullmatch(r'="\d+"', cell) else cell


def sheet_text(content: bytes) -> str:
    return text_of(content, "In your spreadsheet, save it as “CSV UTF-8”.")


def read_sheet(text: str, columns: Sequence[Column]) -> Sheet:
    try:
        header = _header(text, columns)
        body = _body(text, header)
    except csv.Error as error:
        raise Refusal(
            f"That file cannot be read as CSV: {error}. Look for a quotation mark that is never closed."
        ) from None
    headings = {column.name: header.cells[place] for place, (column, _) in header.found.items()}
    numeric = [place for place, (column, _) in header.found.items() if column.kind in (int, float)]
    mark = cells.decimal_mark(record[place] for _, record in body for place in numeric if place < len(record))
    faults, rows = Faults(headings), []
    for number, record in body:
        if any(record[len(header.cells) :]):
            faults.add(
                number,
                "",
                "it has more cells than the header. Put quotation marks around any that holds a separator",
            )
            continue
        rows.append(row := Row(number, {}))
        for place, (column, factor) in header.found.items():
            cell = _unguarded(record[place]) if place < len(record) else ""
            if not cell or (column.kind is not str and cell.lower() in _EMPTY):
                if column.required:
                    faults.add(number, column.name, "it is empty")
                continue
            try:
                row.values[column.name] = _value(cell, column, factor, mark, header.delimiter)
            except ValueError as error:
                faults.add(number, column.name, f"“{cell[:40]}” {error}")
    faults.refuse_if_any()
    if not rows:
        raise Refusal("That file has a header and no rows, so there is nothing to import.")
    return Sheet(
        rows,
        headings,
        [cell for place, cell in enumerate(header.cells) if cell and place not in header.found],
    )


def _written(value: object) -> str:
    if isinstance(value, str):
        return f"'{value}" if value[:1] and value[0] in _FORMULA else value
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else repr(value).removesuffix(".0")


def write_sheet(columns: Sequence[Column], rows: Iterable[Mapping[str, object]]) -> bytes:
    """UTF-8 with the mark that Excel looks for. No text can become a formula."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(column.heading for column in columns)
    writer.writerows([_written(row.get(column.name)) for column in columns] for row in rows)
    return file.getvalue().encode("utf-8-sig")


def split_list(cell: str) -> list[str]:
    """Several things in one cell, split by semicolons."""
    return [
        item.strip()
        for item in next(csv.reader([cell], delimiter=";", skipinitialspace=True))
        if item.strip()
    ]


def join_list(items: Iterable[str]) -> str:
    quoted = ('"{}"'.format(item.replace('"', '""')) if set(item) & set(';"') else item for item in items)
    return "; ".join(quoted)
