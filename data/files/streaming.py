"""A JSON file of any size, perhaps zipped and in parts, read one bounded value at a time."""

import codecs
import io
import math
import sys
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from itertools import chain, islice
from typing import IO, Any, cast

import ijson

from rules.errors import Refusal

LARGEST_UNPACKED = 128 * 2**20
# One value may have no more than these, which bound its memory and the time that any one call can spend on it.
LARGEST_VALUE, MOST_TOKENS, DEEPEST = 2 * 2**20, 30_000, 100
_LARGEST_ZIP_DIRECTORY, _MOST_MEMBERS, _MOST_SKIPPED = 2**20, 100, 20_000_000
_DIGITS_AS_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)
_NESTING = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}

# What a damaged file raises.
UNREADABLE = (
    ijson.JSONError,
    zipfile.BadZipFile,
    zlib.error,
    ArithmeticError,
    EOFError,
    OSError,
    RuntimeError,
)


class _Joined(io.RawIOBase):
    """Several files, end to end."""

    def __init__(self, parts: Sequence[IO[bytes]]) -> None:
        self._parts = [(part, part.seek(0, io.SEEK_END)) for part in parts]
        self.size, self._at = sum(size for _, size in self._parts), 0

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        if (at := offset + (0, self._at, self.size)[whence]) < 0:
            raise OSError("it points to before its own start")
        self._at = at
        return at

    def read(self, size: int = -1) -> bytes:
        if size > _LARGEST_ZIP_DIRECTORY:  # nothing else is read whole
            raise zipfile.BadZipFile("the zip lists too many files")
        found, skip, wanted = b"", self._at, self.size if size < 0 else size
        for part, length in self._parts:
            if skip < length:
                part.seek(skip)
                found += part.read(wanted - len(found))
            skip = max(0, skip - length)
        self._at += len(found)
        return found


@contextmanager
def opened(parts: Sequence[IO[bytes]]) -> Iterator["Stream"]:
    """From its start, each time."""
    file = cast("IO[bytes]", _Joined(parts))
    zipped = file.read(2) == b"PK"
    file.seek(0)
    if not zipped:
        yield Stream(file)
        return
    with zipfile.ZipFile(file) as archive, archive.open(_member(archive)) as member:
        yield Stream(member)


def _member(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    found = [i for i in archive.infolist() if i.filename.endswith(".json") and "__MACOSX" not in i.filename]
    if len(found) != 1:
        raise zipfile.BadZipFile(f"the zip must hold one JSON file, and it has {len(found)}")
    if found[0].compress_type not in (
        zipfile.ZIP_STORED,
        zipfile.ZIP_DEFLATED,
    ):  # others unpack without a bound
        raise Refusal("That zip is packed in an unusual way. Attach the file that /campaign export gave.")
    if found[0].file_size > LARGEST_UNPACKED:
        raise Refusal(f"That export unpacks to over {LARGEST_UNPACKED // 2**20} MiB, which is the limit.")
    return found[0]


class TooBig(ValueError):
    """The JSON is sound so far, but the value in hand is more than may be held."""


class _Metered:
    """Keeps from the parser an endless string, and a number too long for `int`, which its C code mishandles."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self.taken, self._digits = file, 0, b""
        self._too_long = b"0" * (sys.get_int_max_str_digits() or sys.int_info.default_max_str_digits)
        if file.read(len(codecs.BOM_UTF8)) != codecs.BOM_UTF8:
            file.seek(0)

    def read(self, size: int) -> bytes:
        if self.taken > LARGEST_VALUE:
            raise TooBig(f"one item runs to over {LARGEST_VALUE // 2**20} MiB, which is the limit")
        self.taken += len(chunk := self._file.read(size))
        self._digits = self._digits[-len(self._too_long) :] + chunk.translate(_DIGITS_AS_ZEROS)
        if self._too_long in self._digits:
            raise ValueError("a number is too large")
        return chunk


class Stream:
    """It always stands at a value, which must be taken by one of `value`, `skip`, `members` and `items`."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._skipped = _Metered(file), 0
        # Not `ijson.parse`, whose paths take memory as the square of the depth.
        self._tokens: Iterator[tuple[str, Any]] = ijson.basic_parse(self._file)
        self._advance()

    @property
    def at_object(self) -> bool:
        return self._token[0] == "start_map"

    @property
    def at_array(self) -> bool:
        return self._token[0] == "start_array"

    def members(self) -> Iterator[str]:
        for _ in range(_MOST_MEMBERS + 1):
            if self._advance() != "map_key":
                return
            key = self._token[1]
            self._advance()
            yield key
        raise TooBig(f"it has over {_MOST_MEMBERS} sections, which is the limit")

    def items(self) -> Iterator[None]:
        while self._advance() != "end_array":
            yield None

    def value(self) -> Any:
        builder, depth = ijson.ObjectBuilder(), 0
        for event, value in chain([self._token], islice(self._tokens, MOST_TOKENS)):
            if type(value) is Decimal and math.isinf(value := float(value)):
                raise ValueError("a number is too large")
            builder.event(event, value)
            if event in _NESTING:
                depth = _deeper(depth, event)
            if not depth:
                return builder.value
        raise TooBig(f"one item has over {MOST_TOKENS:,} names and values, which is the limit")

    def skip(self) -> None:
        depth, event = 0, self._token[0]
        while depth := _deeper(depth, event):
            self._skipped += 1
            if self._skipped > _MOST_SKIPPED:
                raise TooBig(f"it has over {_MOST_SKIPPED:,} names and values, which is the limit")
            event = self._advance()

    def end(self) -> None:
        """Read on, so that a wrong checksum or anything after the last value is found."""
        next(self._tokens, None)

    def _advance(self) -> str:
        self._token = next(self._tokens)
        self._file.taken = 0
        return self._token[0]


def _deeper(depth: int, event: str) -> int:
    """The depth after this event."""
    if (depth := depth + _NESTING.get(event, 0)) > DEEPEST:
        raise TooBig(f"it is nested over {DEEPEST} deep, which is the limit")
    return depth


def explain(error: Exception) -> str:
    """The parser's complaints go on to draw an arrow, and are bytes if they quote what is not text."""
    if not isinstance(error, ijson.JSONError):
        return "a number is too large" if isinstance(error, ArithmeticError) else str(error)
    said = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else str(error)
    return f"it is not sound JSON ({said.splitlines()[0].rstrip('.')})"
