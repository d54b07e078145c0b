"""Write docs/commands.md from the commands themselves: `python scripts/command_reference.py`."""

from collections.abc import Iterator
from enum import Enum
from itertools import groupby
from pathlib import Path
from typing import Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from bot.catalog import CATALOG
from bot.engine.options import Options, bare_type, fields_of, hint_of
from bot.engine.shared_options import Paged, Rolling, Shared

PAGE = Path(__file__).resolve().parent.parent / "docs" / "commands.md"
_KINDS = {
    "str": "text",
    "bool": "yes or no",
    "Member": "user",
    "Role": "role",
    "Channel": "channel",
    "Upload": "file",
}
_INTRODUCTION = """# Commands

`scripts/command_reference.py` writes this page, and a test keeps it current. Required options are in bold.
These options mean the same everywhere, so each command only names them:
"""


def _common() -> dict[str, FieldInfo]:
    return {name: field for mixin in (Rolling, Shared, Paged) for name, field in fields_of(mixin).items()}


def _takes(field: FieldInfo) -> str:
    kind, hint = bare_type(field.annotation), hint_of(field)
    if get_origin(kind) is Literal or issubclass(kind, Enum):
        return ", ".join(get_args(kind) or kind)
    return _KINDS.get(kind.__name__) or f"{hint.low:,.15g} to {hint.high:,.15g}"


def _table(fields: dict[str, FieldInfo]) -> Iterator[str]:
    yield from ("| Option | Takes | Meaning |", "| --- | --- | --- |")
    for name, field in fields.items():
        yield f"| {f'**{name}**' if field.is_required() else name} | {_takes(field)} | {field.description} |"
    yield ""


def _entry(command: type[Options]) -> Iterator[str]:
    fields = {name: field for name, field in fields_of(command).items() if field.description}
    shared = ", ".join(f"`{name}`" for name in fields if name in _common())
    remarks = {
        " GM only.": command.gm,
        f" Also takes {shared}.": shared,
    }
    marks = [remark for remark, holds in remarks.items() if holds]
    summary = (command.__doc__ or "").removeprefix("GM: ")
    yield from (f"### /{command.verb}", "", f"{summary[0].upper()}{summary[1:]}.{''.join(marks)}", "")
    if own := {name: field for name, field in fields.items() if name not in _common()}:
        yield from _table(own)


def reference() -> str:

    lines = [_INTRODUCTION, *_table(_common())]
    commands = sorted(
        (c for c in CATALOG.commands.values() if c.slash), key=lambda c: (" " in c.verb, c.verb)
    )
    for family, members in groupby(commands, key=lambda command: command.verb.rpartition(" ")[0]):
        lines += [f"## /{family}: {CATALOG.groups[family]}" if family else "## Single commands", ""]
        lines += [line for command in members for line in _entry(command)]
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
