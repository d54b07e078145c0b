from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from bot.engine.cards import Card, section
from bot.engine.history import Told
from bot.engine.markup import italic, stamp, to_file_markdown
from bot.engine.table import Table
from data.store.log import Entry


def _heading(table: Table, entry: Entry) -> str:
    """Players get no entry numbers, whose gaps would count the GM's secrets."""
    parts = [
        table.audience.gm and f"#{entry.n}",
        entry.clock is not None and table.date(entry.clock),
        table.name_of(entry.person),
        entry.undone_by and "undone",
    ]
    return " · ".join(part for part in parts if isinstance(part, str))


def _typed(table: Table, entry: Entry) -> str:
    """For players, only the numbers of a command that the table saw: a name may have been hidden since."""
    options = entry.options
    if not table.audience.gm:
        plain = {
            name: value
            for name, value in options.items()
            if name in ("dice", "result") or not isinstance(value, str)
        }
        options = {name: value for name, value in plain.items() if entry.open and name != "entry"}
        if not entry.open:
            return ""
    words = (f"{name}:{_value(table, value)}" for name, value in options.items())
    return " ".join([f"/{entry.command}", *words])[:200]


def _value(table: Table, value: object) -> str:
    if isinstance(value, str):
        return table.name_of(value.removeprefix("person:")) if value.startswith("person:") else value
    return str(value).lower().removesuffix(".0")


def page(table: Table, title: str, entries: list[Told]) -> Card:
    fields = [
        section(
            _heading(table, entry), story, " · ".join(filter(None, [_typed(table, entry), stamp(entry.at)]))
        )
        for entry, story in entries
    ]
    return Card(title, [] if fields else ["Nothing here yet."], fields)


def markdown(table: Table, title: str, entries: Iterable[Told]) -> Iterator[bytes]:
    yield f"# {to_file_markdown(title)}\n".encode()
    day = None
    for entry, story in entries:
        if (played := datetime.fromtimestamp(entry.at, UTC).date()) != day:
            day = played
            yield f"\n## Played on {day.isoformat()}\n\n".encode()
        typed = _typed(table, entry)
        text = f"{italic(_heading(table, entry))}: {story}" + (f" ({typed})" if typed else "")
        yield f"- {to_file_markdown(text)}\n".encode()
