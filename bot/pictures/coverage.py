"""Which characters a font file has, from its `cmap` table. Pillow cannot say, and draws a box for the rest."""

import mmap
import struct
from bisect import bisect
from collections.abc import Iterator
from pathlib import Path

_UNICODE = ((3, 10), (0, 4), (3, 1), (0, 3))  # platform and encoding, the fullest first
_SEGMENTS, _GROUPS = 4, 12  # the two formats in use


class Coverage:
    """The characters of a font, or of the first in a collection. A file that cannot be read has none."""

    def __init__(self, path: Path) -> None:
        try:
            with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as font:
                self._edges = [edge for first, last in _ranges(font) for edge in (first, last + 1)]
        except (OSError, ValueError, KeyError, struct.error):
            self._edges = []

    def __contains__(self, character: str) -> bool:
        return bisect(self._edges, ord(character)) % 2 == 1


def _ranges(font: mmap.mmap) -> Iterator[tuple[int, ...]]:
    def read(layout: str, at: int) -> tuple[int, ...]:
        return struct.unpack_from(f">{layout}", font, at)

    start = read("I", 12)[0] if font[:4] == b"ttcf" else 0
    entries = (start + 12 + 16 * number for number in range(read("H", start + 4)[0]))
    (cmap,) = read("I", {font[at : at + 4]: at for at in entries}[b"cmap"] + 8)
    records = (read("HHI", cmap + 4 + 8 * number) for number in range(read("H", cmap + 2)[0]))
    tables = {(platform, encoding): cmap + offset for platform, encoding, offset in records}
    for table in [tables[kind] for kind in _UNICODE if kind in tables][:1]:
        if read("H", table) == (_GROUPS,):
            yield from (read("II", table + 16 + 12 * group) for group in range(read("I", table + 12)[0]))
        elif read("H", table) == (_SEGMENTS,):
            (size,) = read("H", table + 6)
            for at in range(table + 16, table + 14 + size, 2):  # the last segment only ends the list
                last, first, offset = (read("H", at + step)[0] for step in (-2, size, 3 * size))
                if offset:  # it lists a glyph for each character, and 0 is none
                    glyphs = read(f"{last - first + 1}H", at + 3 * size + offset)
                    yield from ((code, code) for code, glyph in enumerate(glyphs, first) if glyph)
                else:
                    yield first, last
