"""Refuses a workbook that openpyxl would need too much memory or time for, by streaming each part first."""

import io
import zipfile
from collections import Counter
from xml.parsers import expat

from rules.errors import Refusal

MOST_UNPACKED, MOST_PARTS, DEEPEST = 16 * 2**20, 2_000, 100
_MOST_NAMES, _LONGEST_CODE, _CHUNK = 5_000, 255, 2**18
_MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main "
ROW, STRING, _CELL, _FORMULA, _VALUE = (_MAIN + tag for tag in ("row", "si", "c", "f", "v"))

# openpyxl builds a row or a shared string whole, and then drops it. It keeps every other element.
_IN_ALL, _IN_ONE, _KEPT = "XML elements", "XML elements in one row or text", "rows, styles and ranges"
_LIMITS = {_IN_ALL: 1_000_000, _IN_ONE: 50_000, _KEPT: 100_000}


def over_limit(what: str) -> Refusal:
    return Refusal(f"That workbook {what}, which is the limit. Save the one sheet as CSV.")


class GuardedZip(zipfile.ZipFile):
    """A workbook's zip. The limits cover all that is read from it, so a part that is read twice counts twice."""

    def __init__(self, content: bytes) -> None:
        super().__init__(io.BytesIO(content))
        self._unpacked, self._counts = 0, Counter[str]()

    def read(self, name: str | zipfile.ZipInfo, pwd: bytes | None = None) -> bytes:
        self.check(str(name))
        return super().read(name, pwd)

    def check(self, name: str, streamed_by: str | None = None) -> set[str]:
        """Check a part that openpyxl will read whole, or by `ROW` or `STRING`.

        Returns the cells whose formula was saved without a value, which openpyxl takes for blanks.
        """
        part, scan = self.getinfo(name), _Scan(self._counts, streamed_by)
        self._unpacked += part.file_size
        if self._unpacked > MOST_UNPACKED:
            raise over_limit(f"unpacks to over {MOST_UNPACKED // 2**20} MiB")
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile("other methods unpack without a bound")
        with self.open(part) as file:
            while chunk := file.read(_CHUNK):
                scan.feed(chunk)
        return scan.uncalculated


class _Scan:
    """Counts the elements of one part."""

    def __init__(self, counts: Counter[str], streamed_by: str | None) -> None:
        self._counts, self._streamed_by = counts, streamed_by
        self._open: list[str] = []
        self._cell: dict[str, str] = {}
        self._group = _KEPT
        self.uncalculated: set[str] = set()
        self._parser = parser = expat.ParserCreate(namespace_separator=" ")
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        parser.StartNamespaceDeclHandler = lambda _, uri: _require(len(uri or "") <= _LONGEST_CODE)
        parser.StartDoctypeDeclHandler = lambda *_: _require(False)  # its entities expand without a bound

    def feed(self, chunk: bytes) -> None:
        before = self._counts[_IN_ALL]
        self._parser.Parse(chunk)
        if len(chunk) == _CHUNK and self._counts[_IN_ALL] == before:
            raise over_limit(f"has an XML element of over {_CHUNK // 1024} KiB")
        if len(self._parser.intern) > _MOST_NAMES:
            raise over_limit(f"has over {_MOST_NAMES:,} kinds of XML element and attribute")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._open.append(tag)
        if len(self._open) > DEEPEST:
            raise over_limit(f"has XML nested over {DEEPEST} deep")
        _require(len(attributes.get("formatCode", "")) <= _LONGEST_CODE)
        weight = 1 + len(attributes) // 4 + len(attributes.get("sqref", "").split())
        self._count(_IN_ALL, 1)
        if tag != STRING or tag != self._streamed_by:
            self._count(_KEPT if tag == ROW else self._group, weight)
        if tag == self._streamed_by and self._group == _KEPT:
            self._group, self._counts[_IN_ONE] = _IN_ONE, 0
        elif tag == _CELL:
            self._cell = attributes
        elif tag == _FORMULA and self._cell.get("t", "n") == "n":
            self.uncalculated.add(self._cell.get("r", ""))

    def _text(self, text: str) -> None:
        if self._group == _KEPT:
            self._count(_KEPT, len(text.split()))  # each word may be a range
        elif self._open[-1] == _VALUE:
            self.uncalculated.discard(self._cell.get("r", ""))

    def _end(self, tag: str) -> None:
        if self._open.pop() == self._streamed_by and tag not in self._open:
            self._group = _KEPT

    def _count(self, what: str, number: int) -> None:
        self._counts[what] += number
        if self._counts[what] > _LIMITS[what]:
            raise over_limit(f"has over {_LIMITS[what]:,} {what}")


def _require(sound: bool) -> None:
    if not sound:
        raise ValueError("no spreadsheet writes that")
