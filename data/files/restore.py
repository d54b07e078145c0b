"""Reading an export back: checked whole first, then written in place of a campaign."""

import codecs
import io
import re
import sqlite3
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from typing import Any, NamedTuple

import orjson
from pydantic import ValidationError

from data.files.export import FORMAT
from data.models.base import Document
from data.models.campaign import ONLY
from data.models.pending import Change, Pending
from data.schema import Schema
from data.store import log, servers
from data.store.patience import give_way
from data.store.rows import Row
from data.upgrade.campaign import DAMAGED, upgraded_export
from rules.errors import Refusal
from rules.names import clean

LARGEST_UNPACKED = 128 * 2**20
_ALL_BUT_THE_LOG = (
    "SELECT json_remove(text, '$.log'), json_type(text, '$.log') = 'array' FROM (SELECT CAST(? AS TEXT) text)"
)
_EACH_ENTRY = "SELECT CAST(coalesce(value, '') AS TEXT) FROM json_each(CAST(? AS TEXT), '$.log')"
_MADE_BY = re.compile(r"(\d+)\.\d+")  # new ids derive from entry numbers, so these must stay taken


class Campaign(NamedTuple):
    documents: dict[str, list[Row]]
    log: list[log.Stored]


def read(content: bytes, schema: Schema, check: Callable[[Document], None]) -> Campaign:
    """`check` may refuse a document with ValueError."""
    # SQLite splits the log into entries, because a full one would take a gigabyte as Python's objects.
    with _blaming("the file"), closing(sqlite3.connect(":memory:")) as conn:
        text = _unpacked(content).removeprefix(codecs.BOM_UTF8)
        rest, has_log = conn.execute(_ALL_BUT_THE_LOG, (text,)).fetchone()
        whole = orjson.loads(rest)
        _require_known_format(whole)
        if not isinstance(listed := whole.get("documents"), dict) or not has_log:
            raise Refusal("That export is damaged: it needs both documents and a log.")
        entries = list(_log(item for (item,) in conn.execute(_EACH_ENTRY, (text,))))
    if whole["format"] == 1:
        try:
            listed = upgraded_export(listed)
        except DAMAGED:
            raise _damaged("its documents", "one of them is not as format 1 wrote it") from None
    return Campaign(_documents(listed, schema, check, entries[-1][0] if entries else 0), entries)


def _require_known_format(whole: object) -> None:
    if not isinstance(whole, dict) or type(whole.get("format")) is not int or whole["format"] < 1:
        raise Refusal("That is not a campaign export. Use the file that /campaign export gives.")
    if whole["format"] > FORMAT:
        raise Refusal(
            f"That export is in format {whole['format']}, from a newer release. This bot needs upgrading."
        )


def _unpacked(content: bytes) -> bytes:
    if not content.startswith(b"PK"):
        return content
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        (member,) = (
            info
            for info in archive.infolist()
            if info.filename.endswith(".json") and "__MACOSX" not in info.filename
        )
        if member.compress_type not in (
            zipfile.ZIP_STORED,
            zipfile.ZIP_DEFLATED,
        ):  # others unpack without a bound
            raise Refusal("That zip is packed in an unusual way. Attach the file that /campaign export gave.")
        if member.file_size > LARGEST_UNPACKED:
            raise Refusal(f"That export unpacks to over {LARGEST_UNPACKED // 2**20} MiB, which is the limit.")
        with archive.open(member) as file:
            return file.read(LARGEST_UNPACKED)


@contextmanager
def _blaming(where: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        raise _damaged(where, f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from None
    except (
        ValueError,
        TypeError,
        KeyError,
        RuntimeError,
        EOFError,
        OSError,
        zipfile.BadZipFile,
        zlib.error,
        sqlite3.Error,
    ) as error:
        raise _damaged(where, str(error)) from None


def _damaged(where: str, why: str) -> Refusal:
    return Refusal(clean(f"That export cannot be read, at {where}: {why[:200]}. Nothing was changed."))


def _documents(
    listed: dict[str, Any], schema: Schema, check: Callable[[Document], None], newest: int
) -> dict[str, list[Row]]:
    rows: dict[str, list[Row]] = {kind: [] for kind in schema.kinds}
    refs: set[str] = set()
    needs: dict[str, str] = {}
    for kind, items in listed.items():
        if kind not in rows or not isinstance(items, list):
            raise _damaged(kind[:40], "this release keeps no such list")
        rationed = 0
        for number, item in enumerate(items, 1):
            with _blaming(f"{kind} {number}"):
                document = schema.read(kind, item)
                if not document.id or document.ref in refs:
                    raise ValueError("its id is missing or used twice")
                if (made := _MADE_BY.fullmatch(document.id)) and int(made[1]) > newest:
                    raise ValueError(f"log entry {made[1]} made it, and the log stops before that")
                if (rationed := rationed + document.rationed) > document.quota:
                    raise ValueError(f"a campaign can keep only {document.quota:,}")

                if isinstance(document, Pending) and document.held:
                    _check_changes(document.held.changes, schema)
                check(document)
                rows[kind].append((document.id, document.key, document.dump()))
            refs.add(document.ref)
            needs |= dict.fromkeys(document.needs(), f"{kind} {number}")
    for ref, where in ({f"setting:{ONLY}": "setting"} | needs).items():
        if ref not in refs:
            raise _damaged(where, f"{ref} is missing")
    return rows


def _check_changes(changes: list[Change], schema: Schema) -> None:
    for change in changes:
        if (kind := change.ref.partition(":")[0]) not in schema.kinds:
            raise ValueError(
                f"it would change {change.ref}, which is no kind of thing that this release keeps"
            )
        if change.new and change.patch:
            schema.read(kind, change.patch)


def _log(items: Iterable[str]) -> Iterator[log.Stored]:
    last = 0
    for number, item in enumerate(items, 1):
        with _blaming(f"log entry {number}"):
            entry = log.Entry.model_validate_json(item)
            if entry.n <= last:
                raise ValueError("entries must be numbered in rising order")
            if number > 2 * log.MOST_ENTRIES:
                raise ValueError("the log has too many entries")
        yield (last := entry.n), entry.person, entry.dump().encode(), entry.craft


def replace(conn: sqlite3.Connection, replaced: int, campaign: Campaign, now: float) -> None:
    """It is saved a piece at a time, where nobody sees it, and then takes the other's place at a stroke."""
    reserved = servers.reserve(conn, now)
    for start in range(0, len(campaign.log), servers.PIECE):
        log.restore(servers.reserved(conn, reserved), campaign.log[start : start + servers.PIECE])
        give_way(conn)
    for kind, documents in campaign.documents.items():
        for start in range(0, len(documents), servers.PIECE):
            servers.reserved(conn, reserved).put(kind, documents[start : start + servers.PIECE])
            give_way(conn)
    servers.adopt(servers.reserved(conn, reserved), replaced)
