"""Tables as spreadsheets really save them, read whole or refused with each fault's row and column."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from data.files import cells
from data.files.text import text_of
from data.files.workbook import MOST_COLUMNS, UNCALCULATED, is_workbook, sheets_of
from rules.errors import Refusal
from rules.names import clean, fold, valid_name
from rules.units import listing

MOST_ROWS, MOST_FAULTS = 10_000, 10
PARSECS = dict.fromkeys(("pc", "parsec", "parsecs"), 1.0) | dict.fromkeys(
    ("ly", "lightyear", "lightyears"), 1 / 3.261563777
)
_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 200  # rows
_ERRORS = {"#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!", UNCALCULATED}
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

    sixtieths: str = ""  # for an angle: the unit of one written as 06:45:09
    sparse_as: str = ""  # under this heading, a row that leaves it blank is skipped

    def is_blank(self, cell: str) -> bool:
        if self.kind is not str:
            return cell.lower() in _NO_VALUE
        return not cell if self.required or self.literal else cell.lower() in _NO_TEXT

    @property
    def unit(self) -> str:
        return next(iter(self.units))

    @property
    def heading(self) -> str:
        return f"{self.name} ({self.unit})" if self.units else self.name


class Row(NamedTuple):
    number: int  # as the spreadsheet shows it
    values: dict[str, Any]  # by column; a blank cell is left out


class Reading(NamedTuple):
    """How a file was understood, for its import's card."""

    used: Sequence[str]  # columns, each with its units
    ignored: Sequence[str]
    notes: Sequence[str] = ()


class Sheet(NamedTuple):
    rows: list[Row]
    headings: dict[str, str]  # as the file has them
    ignored: list[str]
    used: dict[str, str]  # by column: how it was read
    assumed: dict[str, float]  # by column: the greatest of its numbers that came with no unit
    notes: list[str]

    @property
    def reading(self) -> Reading:
        return Reading(list(self.used.values()), self.ignored, self.notes)

    def emptied(self, row: Row) -> set[str]:
        """The file's columns that this row leaves blank."""
        return self.headings.keys() - row.values.keys()

    def without(self, *columns: str) -> "Sheet":
        """As if these columns had not been known."""

        def kept(by_column: dict[str, Any]) -> dict[str, Any]:
            return {name: value for name, value in by_column.items() if name not in columns}

        rows = [Row(number, kept(values)) for number, values in self.rows]
        ignored = [*(heading for name, heading in self.headings.items() if name in columns), *self.ignored]
        return Sheet(rows, kept(self.headings), ignored, kept(self.used), kept(self.assumed), self.notes)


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
    found: dict[int, tuple[Column, str | None]]  # by position, with its unit

    @property
    def headings(self) -> dict[str, str]:
        return {column.name: self.cells[place] for place, (column, _) in self.found.items()}

    def lacks(self, columns: Sequence[Column]) -> list[str]:
        return [column.name for column in columns if column.required and column.name not in self.headings]

    @property
    def merit(self) -> tuple[int, int, int]:
        return len(self.found), -self.number, len(self.cells)


def _words(text: str) -> str:
    return re.sub(r"[\W_]", "", fold(text))


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=delimiter != "\t"
    )
    return enumerate(reader, 1)


def _body(text: str, header: _Header) -> tuple[list[tuple[int, list[str]]], int]:
    """The rows under the header but for blanks, remarks and repeats of it, and how many more were skipped."""
    body: list[tuple[int, list[str]]] = []
    sparse = [at for at, (column, _) in header.found.items() if column.sparse_as == header.cells[at].lower()]
    needed, skipped = sparse or list(header.found), 0
    headings = [cell for cell in header.cells if cell]
    trimmed = text.rstrip(f"{header.delimiter} \r\n")  # a spreadsheet may save a million empty rows
    for number, raw in islice(_records(trimmed + _END, header.delimiter), header.number, None):
        if raw and raw[-1].endswith(_END):
            raise Refusal(f"Row {number}: a quotation mark is never closed. Nothing was imported.")
        record = [clean(cell) if cell else "" for cell in raw[:MOST_COLUMNS]]
        filled = [cell for cell in record if cell]
        remark = len(filled) == 1 and _REMARK.match(raw[0])
        if filled and not remark and filled != headings:
            if any(record[place] for place in needed if place < len(record)):
                body.append((number, record))
            else:
                skipped += 1
        if len(body) > MOST_ROWS or number > 20 * MOST_ROWS:
            raise Refusal(f"That file has over {MOST_ROWS:,} rows, which is the limit. Split it in two.")
    return body, skipped


def _is_total(record: list[str]) -> bool:
    label, *figures = filter(None, record)
    return _words(label) in _TOTALS and bool(figures) and all(map(cells.is_number, figures))


def _unguarded(cell: str) -> str:
    """Without what keeps a spreadsheet from reading it as a formula or a number."""
    if digits := re.fullmatch(r'="(\d+)"', cell):
        return digits[1]
    if cell.startswith("'") and (cell[1:].lower() in _NO_TEXT or cell[1:] in _ERRORS):
        return cell[1:] or cell
    return re.sub(f"{_CELL_START}'{_FORMULA}", r"\1", cell)


def _written(value: object, column: Column) -> str:
    if value is None or value == "":
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, str):
        return repr(value).removesuffix(".0")
    return (
        f"'{value}"
        if column.is_blank(value) or value in _ERRORS
        else re.sub(_CELL_START + _FORMULA, r"\1'", value)
    )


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


def _identify(heading: str, known: Mapping[str, Column]) -> tuple[Column, str | None] | None:
    """The column and the unit that its heading gives, if any; None for a unit that it cannot take."""
    word = _words(re.sub("[°º]", "deg", heading))
    if word in known:
        return known[word], word if word in known[word].units else ""
    for stem, measured in known.items():
        if measured.units and word.startswith(stem):
            rest = word.removeprefix(stem)
            for unit in (rest, rest.removeprefix("in")):
                if unit in measured.units:
                    return measured, unit
    bracketed = re.fullmatch(r"(.+?)\s*[(\[].*[)\]]", heading)
    column = known.get(_words(bracketed[1])) if bracketed else None
    return (column, None if column.units else "") if column else None


def _best_header(text: str, columns: Sequence[Column], delimiters: str) -> _Header:
    """Of every delimiter and every early row, the one that names the most columns."""
    known = {_words(name): column for column in columns for name in (column.name, *column.aliases)}
    headers = []
    for delimiter in delimiters:
        for number, record in islice(_records(text[:100_000], delimiter), _HEADER_WITHIN):
            headings = [clean(cell)[:100] for cell in record[:MOST_COLUMNS]]
            matches = {place: _identify(heading, known) for place, heading in enumerate(headings) if heading}
            headers.append(_Header(number, delimiter, headings, {at: m for at, m in matches.items() if m}))
    return max(headers, key=lambda header: header.merit, default=_Header(0, ",", [], {}))


def _header(text: str, columns: Sequence[Column], delimiters: str) -> _Header:
    header = _best_header(text, columns, delimiters)
    number, _, record, found = header
    if missing := header.lacks(columns):
        nearest = f"Row {number} has only {listing(filter(None, record))}. " if found else ""
        raise Refusal(
            f"The file needs a header row with these columns: {', '.join(missing)}. "
            f"{nearest}The matching export is a template."
        )
    for place, (column, unit) in found.items():
        if unit is None:
            raise Refusal(
                f"Row {number}, column {record[place]}: that unit is not one of {', '.join(column.units)}."
            )
        if len(same := [record[at] for at, (other, _) in found.items() if other is column]) > 1:
            raise Refusal(
                f"Row {number}: more than one column gives {column.name} ({listing(same, 3)}). Keep only one."
            )
    return header


class _Cells:
    """Reads the rows under one header, and notes the units that it meets."""

    def __init__(self, header: _Header, body: list[tuple[int, list[str]]]) -> None:
        numeric = [place for place, (column, _) in header.found.items() if column.kind in (int, float)]
        self._header = header
        self._mark = cells.decimal_mark(
            record[place] for _, record in body for place in numeric if place < len(record)
        )
        self.faults = Faults(header.headings)
        self.units = defaultdict[str, set[str]](set)
        self.assumed: dict[str, float] = {}

    def row(self, number: int, record: list[str]) -> Row:
        values = {}
        for place, (column, unit) in self._header.found.items():
            cell = record[place] if place < len(record) else ""
            if cell == UNCALCULATED:
                advice = "Open the workbook in a spreadsheet, and save it again"
                self.faults.add(number, column.name, f"its formula was saved without a value. {advice}")
            elif not column.is_blank(cell):
                try:
                    values[column.name] = self._value(cell, column, unit or "")
                except ValueError as error:
                    self.faults.add(number, column.name, f"“{cell[:40]}” {error}")
            elif column.required:
                self.faults.add(number, column.name, "it is empty")
        return Row(number, values)

    def _value(self, cell: str, column: Column, heading_unit: str) -> Any:
        if cell in _ERRORS:
            raise ValueError("is what a broken formula leaves")
        text = _unguarded(cell)
        if column.kind is str:
            return valid_name(text) if column.is_name else text
        if column.kind is bool:
            return cells.read_flag(text)
        number = self._number(text, column, heading_unit)
        if not column.low <= number <= column.high:
            unit = f" {column.unit}" if column.units else ""
            raise ValueError(f"is outside {column.low:,.10g} to {column.high:,.10g}{unit}")
        if column.kind is int and number != int(number):
            raise ValueError("is not a whole number")
        return column.kind(number)

    def _number(self, text: str, column: Column, heading_unit: str) -> float:
        """A cell's unit wins over its heading's."""
        angle = cells.read_sixtieths(text) if column.sixtieths else None
        number, unit = angle or cells.read_number(
            text, self._mark, column.units, self._header.delimiter == ","
        )
        if not column.units:
            return number
        unit = unit or heading_unit or (column.sixtieths if angle else "")
        if not unit:
            self.assumed[column.name] = max(number, self.assumed.get(column.name, number))
            return number
        if (factor := column.units.get(unit)) is None:
            raise ValueError(f"is not in {column.unit}")
        self.units[column.name].add(next(name for name, same in column.units.items() if same == factor))
        return number if factor == 1 else round(number * factor, 6)


def read_sheet(text: str, columns: Sequence[Column], delimiters: str = _DELIMITERS) -> Sheet:
    try:
        header = _header(text, columns, delimiters)
        body, skipped = _body(text, header)
    except csv.Error as error:
        raise Refusal(
            f"That file cannot be read as CSV: {error}. Look for a quotation mark that is never closed."
        ) from None
    reader, rows = _Cells(header, body), []
    for number, record in body:
        if any(record[len(header.cells) :]):
            advice = (
                "Give each column a heading, and put quotation marks around any cell that holds a separator"
            )
            reader.faults.add(number, "", f"it has more cells than the header. {advice}")
        elif _is_total(record):
            reader.faults.add(number, "", "it looks like a row of totals. Delete it")
        else:
            rows.append(reader.row(number, record))
    reader.faults.refuse_if_any()
    notes = [f"Rows skipped, having no name: {skipped:,}."] if skipped else []
    if not rows:
        raise Refusal(
            " ".join(["That file has a header and no rows, so there is nothing to import.", *notes])
        )
    ignored = [
        heading or f"column {place + 1} (no heading)"
        for place, heading in enumerate(header.cells)
        if place not in header.found
        and (heading or any(any(record[place : place + 1]) for _, record in body))
    ]
    used = {
        column.name: _as_read(
            header.cells[place], column, reader.units[column.name], column.name in reader.assumed
        )
        for place, (column, _) in header.found.items()
    }
    return Sheet(rows, header.headings, ignored, used, reader.assumed, notes)


def _as_read(heading: str, column: Column, units: set[str], assumed: bool) -> str:
    """Such as "proper as name", or "distance (pc assumed)"."""
    name = column.name if _words(heading).startswith(_words(column.name)) else f"{heading} as {column.name}"
    stated = [*sorted(units), f"{column.unit} assumed"] if assumed else sorted(units)
    return f"{name} ({' and '.join(stated)})" if stated else name


class Page(NamedTuple):
    """A text file, or one sheet of a workbook."""

    text: str
    title: str | None = None  # the sheet's

    def read(self, columns: Sequence[Column]) -> Sheet:
        if self.title is None:
            return read_sheet(self.text, columns)
        try:
            sheet = read_sheet(self.text, columns, ",")
        except Refusal as refusal:
            raise Refusal(f"Sheet “{self.title}”: {refusal}") from None
        return sheet._replace(notes=[f"Only the sheet “{self.title}” was read.", *sheet.notes])


def open_page(content: bytes, columns: Sequence[Column]) -> Page:
    """Of a workbook, the first sheet whose header has the required columns, or else the nearest to that."""
    if not is_workbook(content):
        return Page(text_of(content, "Save it as .xlsx or “CSV UTF-8”."))
    nearest, most = Page(""), -1
    for title, text in sheets_of(content):
        page, header = Page(text, clean(title)[:40]), _best_header(text, columns, ",")
        if not header.lacks(columns):
            return page
        if len(header.found) > most:
            nearest, most = page, len(header.found)
    return nearest


def read_table(content: bytes, columns: Sequence[Column]) -> Sheet:
    return open_page(content, columns).read(columns)
