"""An .xlsx workbook's sheets as CSV text: the values that were saved, never the formulas."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from datetime import time, timedelta
from itertools import islice
from typing import Any

from rules.errors import Refusal

MOST_UNPACKED, MOST_SHEETS, MOST_COLUMNS = 16 * 2**20, 50, 200
UNCALCULATED = "#FORMULA!"  # stands for a formula that was saved without its value
_LAST_ROW = 2**20  # Excel's own
_MOST_PARTS = 2_000
_TOO_BIG = f"That workbook unpacks to over {MOST_UNPACKED // 2**20} MiB, which is the limit. Save the one sheet as CSV."
_ADVICE = "Save it again as .xlsx or CSV."


def is_workbook(content: bytes) -> bool:
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal(f"That is an old .xls workbook, or one that has a password. {_ADVICE}")
    return content.startswith(b"PK\x03\x04")


def sheets_of(content: bytes) -> Iterator[tuple[str, str]]:
    """Each sheet's title and text, read only when it is asked for."""
    try:
        yield from _sheets(_unpacked(content))
    except Refusal:
        raise
    except Exception:  # zipfile and openpyxl let a damaged file raise nearly anything
        raise Refusal(f"That workbook is damaged, and cannot be opened. {_ADVICE}") from None


def _unpacked(content: bytes) -> bytes:
    """The same zip uncompressed, so that no part can turn out larger than it claims to be."""
    plain, sheets = io.BytesIO(), 0
    with zipfile.ZipFile(io.BytesIO(content)) as packed, zipfile.ZipFile(plain, "w") as copy:
        parts = {part.filename: part for part in packed.infolist()}
        if not any(name.startswith("xl/") and name.endswith(".xml") for name in parts):
            raise Refusal(f"That is a zip, an .ods or another file that is not an .xlsx workbook. {_ADVICE}")
        if len(parts) > _MOST_PARTS or sum(part.file_size for part in parts.values()) > MOST_UNPACKED:
            raise Refusal(_TOO_BIG)
        for name, part in parts.items():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with packed.open(part) as file:
                copy.writestr(name, body := file.read(part.file_size))
            sheets += len(re.findall(rb"[<:]sheet\s", body))
    if sheets > MOST_SHEETS:
        raise Refusal(
            f"That workbook has over {MOST_SHEETS} sheets, which is the limit. Save the one sheet as CSV."
        )
    return plain.getvalue()


def _sheets(package: bytes) -> Iterator[tuple[str, str]]:
    from openpyxl import load_workbook

    def opened(*, values: bool) -> Any:
        return load_workbook(io.BytesIO(package), read_only=True, data_only=values, keep_links=False)

    formulas = opened(values=False) if re.search(rb"<(\w+:)?f[ >]", package) else None
    room = MOST_UNPACKED  # one long text may be shared by any number of cells
    for place, sheet in enumerate(opened(values=True).worksheets):
        writer = csv.writer(text := io.StringIO())
        for record in _records(sheet, formulas.worksheets[place] if formulas else None):
            if (room := room - writer.writerow(record)) < 0:
                raise Refusal(_TOO_BIG)
        yield sheet.title, text.getvalue()


def _rows(sheet: Any) -> Iterator[tuple[Any, ...]]:
    sheet.reset_dimensions()  # some programs state them wrongly
    return islice(sheet.iter_rows(), _LAST_ROW)


def _records(sheet: Any, with_formulas: Any) -> Iterator[list[str]]:
    sources = _rows(with_formulas) if with_formulas else None
    for row in _rows(sheet):
        source, record = next(sources) if sources else row, list[str]()
        for place, cell in enumerate(row[:MOST_COLUMNS]):
            if cell.value is not None:
                record += [""] * (place - len(record)) + [_written(cell.value)]
            elif cell.data_type == "n" and source[place].data_type == "f":
                record += [""] * (place - len(record)) + [UNCALCULATED]
        yield record


def _written(value: object) -> str:
    if isinstance(value, float):
        # Fifteen digits are what a spreadsheet shows. A fourth decimal keeps 1.234 from looking like 1234.
        return re.sub(r"^-?\d{1,3}\.\d{3}$", r"\g<0>0", f"{value:.15g}")
    if isinstance(value, time):  # what a spreadsheet makes of an angle typed as 06:45:09
        value = timedelta(
            hours=value.hour, minutes=value.minute, seconds=value.second, microseconds=value.microsecond
        )
    if isinstance(value, timedelta):
        minutes, seconds = divmod(abs(value.total_seconds()), 60)
        return f"{'-' if value.days < 0 else ''}{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}"
    return str(value)
