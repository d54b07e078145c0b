"""Tables for a spreadsheet to open, and the guards that keep their text from being run."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence

from data.files.columns import ERRORS, NO_TEXT, Column

# A spreadsheet set to split at semicolons starts a new cell after each one.
_CELL_START, _FORMULA = "(^|;)", """(?="*[-=+@＝＋－＠'])"""


def unguarded(cell: str) -> str:
    """A cell's text, without the marks that stop a spreadsheet reading it as a formula or a number."""
    if digits := re.fullmatch(r'="(\d+)"', cell):
        return digits[1]
    if cell.startswith("'") and (cell[1:].lower() in NO_TEXT or cell[1:] in ERRORS):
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
        if column.is_blank(value) or value in ERRORS
        else re.sub(_CELL_START + _FORMULA, r"\1'", value)
    )


def write_sheet(columns: Sequence[Column], rows: Iterable[Mapping[str, object]]) -> bytes:
    """A CSV file in UTF-8, with the byte order mark that Excel looks for. No text can become a formula."""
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
