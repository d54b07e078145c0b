"""Finding a table's header row, its delimiter, and the column and unit that each heading means."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from data.files.columns import Column
from data.files.workbook import MOST_COLUMNS
from rules.errors import Refusal
from rules.names import clean, fold
from rules.units import listing

_HEADER_WITHIN = 200  # rows


class Header(NamedTuple):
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


def plain_words(text: str) -> str:
    return re.sub(r"[\W_]", "", fold(text))


def records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=delimiter != "\t"
    )
    return enumerate(reader, 1)


def _identify(heading: str, known: Mapping[str, Column]) -> tuple[Column, str | None] | None:
    """The column and the unit that its heading gives, if any; None for a unit that it cannot take."""
    word = plain_words(re.sub("[°º]", "deg", heading))
    if word in known:
        return known[word], word if word in known[word].units else ""
    for stem, measured in known.items():
        if measured.units and word.startswith(stem):
            rest = word.removeprefix(stem)
            for unit in (rest, rest.removeprefix("in")):
                if unit in measured.units:
                    return measured, unit
    bracketed = re.fullmatch(r"(.+?)\s*[(\[].*[)\]]", heading)
    column = known.get(plain_words(bracketed[1])) if bracketed else None
    return (column, None if column.units else "") if column else None


def best_header(text: str, columns: Sequence[Column], delimiters: str) -> Header:
    """Of every delimiter and every early row, the one that names the most columns."""
    known = {plain_words(name): column for column in columns for name in (column.name, *column.aliases)}
    headers = []
    for delimiter in delimiters:
        for number, record in islice(records(text[:100_000], delimiter), _HEADER_WITHIN):
            headings = [clean(cell)[:100] for cell in record[:MOST_COLUMNS]]
            matches = {place: _identify(heading, known) for place, heading in enumerate(headings) if heading}
            headers.append(Header(number, delimiter, headings, {at: m for at, m in matches.items() if m}))
    return max(headers, key=lambda header: header.merit, default=Header(0, ",", [], {}))


def find_header(text: str, columns: Sequence[Column], delimiters: str) -> Header:
    header = best_header(text, columns, delimiters)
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
