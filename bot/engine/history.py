"""The log as one reader gets it: only the entries that they may know of, in their words."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.engine.context import CommandContext
from bot.engine.reading import Reader
from data.store import log


class Told(NamedTuple):
    entry: log.Line
    story: str


class History:
    """Of the whole campaign, or of one craft, or one person, or both."""

    def __init__(self, ctx: CommandContext, craft: str | None = None, person: str | None = None) -> None:
        self._rows, self._craft, self._person = ctx.rows, craft, person
        self._reader, self._gm = Reader(ctx), ctx.audience.gm

    def newest_first(self, after: int, through: int) -> Iterator[Told]:
        return self._told(after, through, newest_first=True)

    def oldest_first(self, after: int, through: int) -> Iterator[Told]:
        return self._told(after, through, newest_first=False)

    def _told(self, after: int, through: int, *, newest_first: bool) -> Iterator[Told]:
        lines = log.lines(self._rows, after, through, self._craft, self._person, newest_first=newest_first)
        known = (line for line in lines if self._gm or self._craft not in line.unseen)
        return (Told(line, story) for line in known if (story := self._reader.story(line)))
