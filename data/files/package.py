"""The zip of XML files that makes up a workbook, read as a stream of elements so that no tree is ever built."""

import io
import zipfile
from collections.abc import Iterator
from xml.parsers import expat

from rules.errors import Refusal

MOST_UNPACKED, MOST_PARTS, MOST_ELEMENTS, DEEPEST = 16 * 2**20, 2_000, 1_000_000, 100
_MOST_NAMES, _CHUNK = 5_000, 2**18

Element = tuple[str, str, dict[str, str], str]  # its parent's name, its own, its attributes, and its text


def over_limit(what: str) -> Refusal:
    return Refusal(f"That workbook {what}, which is the limit. Save the one sheet as CSV.")


class Package:
    """The limits cover all that is read from it, so a part that is read twice counts twice."""

    def __init__(self, content: bytes) -> None:
        if content.count(b"PK\x01\x02") > MOST_PARTS:  # each entry of a zip's directory starts so
            raise over_limit(f"has over {MOST_PARTS:,} parts")
        self._zip = zipfile.ZipFile(io.BytesIO(content))
        self.names = set(self._zip.namelist())
        self._unpacked = self._elements = 0

    def elements(self, name: str) -> Iterator[Element]:
        """Each element of one part as it ends, named without its namespace. A missing part has none."""
        if name not in self.names:
            return
        ended: list[Element] = []
        parents: list[tuple[str, dict[str, str]]] = [("", {})]
        text: list[str] = []

        def start(tag: str, attributes: dict[str, str]) -> None:
            parents.append((tag.rpartition(":")[2], attributes))
            text.clear()
            if len(parents) > DEEPEST + 1:
                raise over_limit(f"has XML nested over {DEEPEST} deep")

        def end(_: str) -> None:
            tag, attributes = parents.pop()
            ended.append((parents[-1][0], tag, attributes, "".join(text)))
            text.clear()

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = text.append, _refuse_doctype
        for chunk in self._chunks(name):
            parser.Parse(chunk, not chunk)
            self._elements += len(ended)
            if self._elements > MOST_ELEMENTS:
                raise over_limit(f"has over {MOST_ELEMENTS:,} XML elements")
            if len(chunk) == _CHUNK and not ended:
                raise over_limit(f"has an XML element of over {_CHUNK // 1024} KiB")
            if len(parser.intern) > _MOST_NAMES:
                raise over_limit(f"has over {_MOST_NAMES:,} kinds of XML element and attribute")
            yield from ended
            ended.clear()

    def _chunks(self, name: str) -> Iterator[bytes]:
        """The last is empty. zipfile never unpacks more than the size that a part claims."""
        part = self._zip.getinfo(name)
        self._unpacked += part.file_size
        if self._unpacked > MOST_UNPACKED:
            raise over_limit(f"unpacks to over {MOST_UNPACKED // 2**20} MiB")
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile("other methods unpack without a bound")
        with self._zip.open(part) as file:
            while chunk := file.read(_CHUNK):
                yield chunk
        yield b""


def _refuse_doctype(*_: object) -> None:
    raise ValueError("a document type can declare entities, which expand without a bound")
