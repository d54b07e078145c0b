"""CSV as spreadsheets really save it, read whole or refused with each fault's row and column."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from data.files import cells
from data.files.text import text_of
from rules.errors import Refusal
from rules.names import clean, fold, valid_name

MOST_ROWS, MOST_COLUMNS, MOST_FAULTS = 10_000, 200, 10
PARSECS = dict.fromkeys(("pc", "parsec", "parsecs"), 1.0) | dict.fromkeys(
    ("ly", "lightyear", "lightyears"), 1 / 3.261563777
)
_HEADER_WITHIN = 200  # rows
# A spreadsheet set to split at semicolons starts a new cell after each one.
_CELL_START, _FORMULA = "(^|;)", """(?="*[-=+@＝＋－＠'])"""
_NO_TEXT = {"", "-", "–", "—", "n/a", "#n/a", "none"}
_NO_VALUE = _NO_TEXT | {"na", "null"}  # in a column of numbers or flags
_REMARK = re.compile(r"#(?![^\W_])|```")
_TOTALS = {"total", "totals", "grandtotal", "subtotal", "sum"}
_END = "\n\ufdd0"  # a last row that cleans to nothing, unless an open quotation mark swallows it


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
    literal: bool = False  # "none" is a value here, not a way to leave the cell blank

    def is_blank(self, cell: str) -> bool:
        if self.kind is not str:
            return cell.lower() in _NO_VALUE
        return not cell if self.required or self.literal else cell.lower() in _NO_TEXT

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
    found: dict[int, tuple[Column, float | None]]  # by position, with the factor for its unit

    @property
    def merit(self) -> tuple[int, int, int]:
        return len(self.found), -self.number, len(self.cells)


def _words(text: str) -> str:
    return re.sub(r"[\W_]", "", fold(text))


def _identify(heading: str, known: Mapping[str, Column]) -> tuple[Column, float | None] | None:
    """The column, and its unit's factor or None for a unit that it cannot take."""
    word = _words(heading)
    if word in known:
        return known[word], known[word].units.get(word, 1)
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


def _possible_headers(text: str, columns: Sequence[Column]) -> Iterator[_Header]:
    known = {_words(name): column for column in columns for name in (column.name, *column.aliases)}
    for delimiter in ",;\t|":
        for number, record in islice(_records(text[:100_000], delimiter), _HEADER_WITHIN):
            headings = [clean(cell)[:100] for cell in record[:MOST_COLUMNS]]
            matches = {place: _identify(heading, known) for place, heading in enumerate(headings) if heading}
            yield _Header(number, delimiter, headings, {place: m for place, m in matches.items() if m})


def _header(text: str, columns: Sequence[Column]) -> _Header:
    """Of every delimiter and every early row, the one that names the most columns."""
    header = max(_possible_headers(text, columns), key=lambda h: h.merit, default=_Header(0, ",", [], {}))
    number, _, record, found = header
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
    return header


def _body(text: str, header: _Header) -> list[tuple[int, list[str]]]:
    """The rows under the header, without blank ones, remarks and repeats of the header."""
    body: list[tuple[int, list[str]]] = []
    headings = [cell for cell in header.cells if cell]
    trimmed = text.rstrip(f"{header.delimiter} \r\n")  # a spreadsheet may save a million empty rows
    for number, raw in islice(_records(trimmed + _END, header.delimiter), header.number, None):
        if raw and raw[-1].endswith(_END):
            raise Refusal(f"Row {number}: a quotation mark is never closed. Nothing was imported.")
        record = [clean(cell) if cell else "" for cell in raw[:MOST_COLUMNS]]
        filled = [cell for cell in record if cell]
        remark = len(filled) == 1 and _REMARK.match(raw[0])
        if filled and not remark and filled != headings:
            body.append((number, record))
        if len(body) > MOST_ROWS or number > 20 * MOST_ROWS:
            raise Refusal(f"That file has over {MOST_ROWS:,} rows, which is the limit. Split it in two.")
    return body


def _is_total(record: list[str]) -> bool:
    label, *figures = filter(None, record)
    return _words(label) in _TOTALS and bool(figures) and all(map(cells.is_number, figures))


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
    if digits := re.fullmatch(r'="(\d+)"', cell):
        return digits[1]
    if cell.startswith("'") and cell[1:].lower() in _NO_TEXT:
        return cell[1:] or cell
    return re.sub(f"{_CELL_START}'{_FORMULA}", r"\1", cell)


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
            advice = "Put quotation marks around any that holds a separator"
            faults.add(number, "", f"it has more cells than the header. {advice}")
        elif _is_total(record):
            faults.add(number, "", "it looks like a row of totals. Delete it")
        elif any(record[place] for place in header.found if place < len(record)):  # or it is only a note
            rows.append(_row(number, record, header, mark, faults))
    faults.refuse_if_any()
    if not rows:
        raise Refusal("That file has a header and no rows, so there is nothing to import.")
    ignored = [cell for place, cell in enumerate(header.cells) if cell and place not in header.found]
    return Sheet(rows, headings, ignored)


def _row(number: int, record: list[str], header: _Header, mark: str | None, faults: Faults) -> Row:
    values = {}
    for place, (column, factor) in header.found.items():
        cell = record[place] if place < len(record) else ""
        if column.is_blank(cell):
            if column.required:
                faults.add(number, column.name, "it is empty")
            continue
        try:
            values[column.name] = _value(_unguarded(cell), column, factor or 1, mark, header.delimiter)
        except ValueError as error:
            faults.add(number, column.name, f"“{cell[:40]}” {error}")
    return Row(number, values)


def _written(value: object, column: Column) -> str:
    if value is None or value == "":
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, str):
        return repr(value).removesuffix(".0")
    return f"'{value}" if column.is_blank(value) else re.sub(_CELL_START + _FORMULA, r"\1'", value)


def write_sheet(columns: Sequence[Column], rows: Iterable[Mapping[str, object]]) -> bytes:
    """UTF-8 with the mark that Excel looks for. No text can become a formula."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(column.heading for column in columns)
    writer.writerows([_written(row.get(column.name), column) for column in columns] for row in rows)
    return file.getvalue().encode("utf-8-sig")


def split_list(cell: str) -> list[str]:
    """Several things in one cell, split by semicolons."""
    items = next(csv.reader([cell], delimiter=";", skipinitialspace=True))
    return [item.strip() for item in items if item.strip()]


def join_list(items: Iterable[str]) -> str:
    quoted = ('"{}"'.format(item.replace('"', '""')) if set(item) & set(';"') else item for item in items)
    return "; ".join(quoted)
