"""An .xlsx workbook's sheets as CSV text: the values that were saved, never the formulas.

openpyxl's own loader is not used: it builds every style, range, chart and formula, at a cost that has no bound.
"""

import csv
import io
import posixpath
import re
from collections.abc import Iterator
from datetime import time, timedelta

from data.files.package import Package, over_limit
from rules.errors import Refusal

MOST_COLUMNS, LONGEST_ROW = 200, 200_000  # of a table in any format
MOST_SHEETS, MOST_CHARACTERS, WIDEST_ROW, _MOST_FORMATS = 50, 8_000_000, 16_384, 5_000
UNCALCULATED = "#FORMULA!"  # stands for a formula that was saved without its value
_ADVICE = "Save it again as .xlsx or CSV."


def is_workbook(content: bytes) -> bool:
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal(f"That is an old .xls workbook, or one that has a password. {_ADVICE}")
    return content.startswith(b"PK\x03\x04")


def sheets_of(content: bytes) -> Iterator[tuple[str, str]]:
    """Each sheet's title and text, read only when it is asked for."""
    try:
        book = _Workbook(Package(content))
        for title, part in book.sheets:
            yield title, book.text(part)
    except Refusal:
        raise
    except Exception:  # a damaged zip can raise nearly anything
        raise Refusal(f"That workbook is damaged, and cannot be opened. {_ADVICE}") from None


class _Workbook:
    def __init__(self, package: Package) -> None:
        if not any(name.startswith("xl/") and name.endswith(".xml") for name in package.names):
            raise Refusal(f"That is a zip, an .ods or another file that is not an .xlsx workbook. {_ADVICE}")
        self._package, self._characters, self._from_1904 = package, 0, False
        main, strings = "xl/workbook.xml", "xl/sharedStrings.xml"
        for _, tag, attributes, _ in package.elements("[Content_Types].xml"):
            if tag == "Override" and attributes["ContentType"].endswith(".main+xml"):
                main = attributes["PartName"][1:]
            elif tag == "Override" and attributes["ContentType"].endswith(".sharedStrings+xml"):
                strings = attributes["PartName"][1:]
        self.sheets = self._sheets(main)
        self._strings, self._times = list(self._shared_strings(strings)), self._time_styles()

    def _sheets(self, main: str) -> list[tuple[str, str]]:
        """The title and the part of each sheet that holds cells."""
        listed, parts = list[tuple[str, str]](), dict[str, str]()
        for _, tag, attributes, _ in self._package.elements(main):
            if tag == "workbookPr":
                self._from_1904 = attributes.get("date1904") in ("1", "true")
            elif tag == "sheet":
                listed += [(attributes["name"], id) for key, id in attributes.items() if key.endswith(":id")]
                if len(listed) > MOST_SHEETS:
                    raise over_limit(f"has over {MOST_SHEETS} sheets")
        folder, name = posixpath.split(main)
        for _, _, link, _ in self._package.elements(f"{folder}/_rels/{name}.rels"):
            if link.get("Type", "").endswith("/worksheet") and any(link["Id"] == id for _, id in listed):
                parts[link["Id"]] = posixpath.normpath(posixpath.join("/", folder, link["Target"]))[1:]
        if not parts:
            raise ValueError("it has no sheets")
        return [(title, parts[id]) for title, id in listed if id in parts]

    def _shared_strings(self, part: str) -> Iterator[str]:
        runs = []
        for parent, tag, _, text in self._package.elements(part):
            if tag == "t" and parent in ("si", "r"):
                runs.append(text)
            elif tag == "si":
                self._count(sum(map(len, runs)))
                yield "".join(runs).replace("x005F_", "")
                runs.clear()

    def _time_styles(self) -> list[bool | None]:
        """For each style: None if it shows a plain number, else whether it shows a duration and not a date."""
        from openpyxl.styles import numbers

        def shows(code: str) -> bool | None:
            return numbers.is_timedelta_format(code) if numbers.is_date_format(code) else None

        formats = {str(id): shows(code) for id, code in numbers.BUILTIN_FORMATS.items()}
        styles, own = [], 0
        for parent, tag, attributes, _ in self._package.elements("xl/styles.xml"):
            if (parent, tag) == ("numFmts", "numFmt"):
                formats[attributes["numFmtId"]] = shows(attributes["formatCode"][:255])
                if (own := own + 1) > _MOST_FORMATS:
                    raise over_limit(f"has over {_MOST_FORMATS:,} number formats")
            elif (parent, tag) == ("cellXfs", "xf"):
                styles.append(formats.get(attributes.get("numFmtId", "0")))
        return styles

    def text(self, part: str) -> str:
        """The sheet as CSV, with each row on the line of its number."""
        writer, written = csv.writer(file := io.StringIO()), 0
        for number, cells in self._rows(part):
            record = [cells.get(column, "") for column in range(1, max(cells) + 1)]
            if (length := sum(map(len, record))) > LONGEST_ROW:
                raise over_limit(f"has over {LONGEST_ROW:,} characters in row {number}")
            skipped, written = max(0, number - written - 1), max(number, written + 1)
            self._count(skipped + length + len(record))
            file.write("\n" * skipped)
            writer.writerow(record)
        return file.getvalue()

    def _rows(self, part: str) -> Iterator[tuple[int, dict[int, str]]]:
        """The number of each row that has any filled cells, and those by column."""
        from openpyxl.utils import column_index_from_string

        number = column = width = 0
        cells, runs, formula = dict[int, str](), list[str](), False
        for parent, tag, attributes, text in self._package.elements(part):
            if tag == "c":
                letters = attributes.get("r", "").rstrip("0123456789")
                column = column_index_from_string(letters) if letters else column + 1
                if (width := width + 1) > WIDEST_ROW:
                    raise over_limit(f"has over {WIDEST_ROW:,} cells in a row")
                if column <= MOST_COLUMNS and (value := self._value(attributes, "".join(runs), formula)):
                    cells[column] = value
                runs, formula = [], False
            elif (tag == "v" and parent == "c") or (tag == "t" and parent in ("is", "r")):
                runs.append(text)
            elif tag == "f" and parent == "c":
                formula = True
            elif tag == "row":
                number = int(float(attributes.get("r", number + 1)))
                if cells:
                    yield number, cells
                cells, column, width = {}, 0, 0

    def _value(self, attributes: dict[str, str], saved: str, formula: bool) -> str:
        kind, style = attributes.get("t", "n"), int(attributes.get("s") or 0)
        if not saved:
            return UNCALCULATED if formula and kind == "n" else ""
        if kind == "s":
            return self._strings[int(saved)]
        if kind == "b":
            return str(bool(int(saved)))
        if kind != "n":
            return saved
        if style < len(self._times) and (duration := self._times[style]) is not None:
            return self._time(float(saved), duration)
        return _written(int(saved) if saved.isdigit() else float(saved))

    def _time(self, days: float, duration: bool) -> str:
        from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

        try:
            return _written(from_excel(days, MAC_EPOCH if self._from_1904 else WINDOWS_EPOCH, duration))
        except (OverflowError, ValueError):
            return "#VALUE!"

    def _count(self, characters: int) -> None:
        self._characters += characters
        if self._characters > MOST_CHARACTERS:
            raise over_limit(f"has over {MOST_CHARACTERS:,} characters of text")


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
