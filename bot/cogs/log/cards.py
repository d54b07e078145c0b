from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import cache
from itertools import groupby, islice

from bot.engine.cards import Card, section
from bot.engine.context import CommandContext
from bot.engine.history import Told
from bot.engine.markup import SEPARATOR, italic, stamp, to_file_markdown
from data.store.log import Line

_DAY_SECONDS = 86_400
_AT_ONCE = 100  # entries to escape in one pass


class _Captions:
    """What stands beside each story. It asks the table once for what a whole log shares."""

    def __init__(self, ctx: CommandContext) -> None:
        self._gm, self._name_of, self._date = ctx.audience.gm, cache(ctx.name_of), ctx.date

    def heading(self, entry: Line) -> str:
        """Players get no entry numbers, whose gaps would count the GM's secrets."""
        number = f"#{entry.n} · " if self._gm else ""
        date = "" if entry.clock is None else f"{self._date(entry.clock)} · "
        return f"{number}{date}{self._name_of(entry.person)}{' · undone' if entry.undone_by else ''}"

    def typed(self, entry: Line) -> str:
        """For players, only the numbers of a command that the table saw: a name may have been hidden since."""
        if not (self._gm or entry.open):
            return ""
        words = [f"/{entry.command}"]
        for name, value in entry.options.items():
            if not isinstance(value, str):
                if self._gm or name != "entry":
                    words.append(f"{name}:{str(value).lower().removesuffix('.0')}")
            elif self._gm or name in ("dice", "result"):
                named = value.startswith("person:")
                words.append(f"{name}:{self._name_of(value.removeprefix('person:')) if named else value}")
        return " ".join(words)[:200]


def page(ctx: CommandContext, title: str, entries: list[Told]) -> Card:
    captions = _Captions(ctx)
    fields = [
        section(
            captions.heading(entry), story, " · ".join(filter(None, [captions.typed(entry), stamp(entry.at)]))
        )
        for entry, story in entries
    ]
    return Card(title, [] if fields else ["Nothing here yet."], fields)


def markdown(ctx: CommandContext, title: str, entries: Iterable[Told]) -> Iterator[bytes]:
    yield f"# {to_file_markdown(title)}\n".encode()
    captions = _Captions(ctx)
    for day, played in groupby(entries, lambda told: told.entry.at // _DAY_SECONDS):
        yield f"\n## Played on {datetime.fromtimestamp(day * _DAY_SECONDS, UTC).date()}\n\n".encode()
        items = (_item(captions, *told) for told in played)
        while some := SEPARATOR.join(islice(items, _AT_ONCE)):
            yield ("- " + to_file_markdown(some).replace(SEPARATOR, "\n- ") + "\n").encode()


def _item(captions: _Captions, entry: Line, story: str) -> str:
    typed = captions.typed(entry)
    return f"{italic(captions.heading(entry))}: {story}" + (f" ({typed})" if typed else "")
