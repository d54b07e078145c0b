"""The log as one reader gets it: only the entries that they may know of, in their words."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from bot.engine.reading import Reader
from bot.engine.table import Table
from data.store import log, tallies


class Told(NamedTuple):
    entry: log.Line
    story: str


class History:
    """Of the whole campaign, or of one craft, or one person, or both."""

    def __init__(self, table: Table, craft: str | None = None, person: str | None = None) -> None:
        self._rows, self._craft, self._person = table.rows, craft, person
        self._reader = Reader(table)
        self._recalled = cache(self._reader.recalled)

    def newest_first(self, after: int, through: int, skip: int = 0) -> Iterator[Told]:
        """A run of entries is read only if the reader is to be told of something in it."""

        def among(after: int, through: int, spans: tuple[int, ...]) -> Iterator[Told]:
            nonlocal skip
            if after >= through:
                return
            if not spans:
                for told in self._told(after, through, newest_first=True):
                    if skip:
                        skip -= 1
                    else:
                        yield told
                return
            span, shorter = spans[-1], spans[:-1]
            for last, counts in tallies.within(self._rows, span, after, through):
                yield from among(last, through, shorter)
                through = last - span
                if (count := self._count(counts)) <= skip:
                    skip -= count
                else:
                    yield from among(through, last, shorter)
            yield from among(after, through, shorter)

        return among(after, through, tallies.SPANS)

    def _count(self, counts: Mapping[tallies.Sort, int]) -> int:
        return sum(
            count
            for sort, count in counts.items()
            if self._person in (None, sort.person)
            and self._craft in (None, *sort.craft)
            and self._recalled(sort.outline, sort.known)
        )

    def oldest_first(self, after: int, through: int) -> Iterator[Told]:
        return self._told(after, through, newest_first=False)

    def _told(self, after: int, through: int, *, newest_first: bool) -> Iterator[Told]:
        lines = log.lines(self._rows, after, through, self._craft, self._person, newest_first=newest_first)
        return (Told(line, story) for line in lines if (story := self._reader.story(line)))
