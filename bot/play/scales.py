"""The books' scales of skill, for converting between them."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Protocol, cast

from bot.engine.table import Table
from rules.house import TableRules
from rules.space.conversion import Scale
from rules.space.crew import Skill


class _Book(Protocol):
    skills: Sequence[Skill]
    average_chance: Callable[[Table], Callable[[int], Fraction]] | None


class _Catalog(Protocol):
    """As much of the catalog as is needed here: `bot.play.books` itself depends on situations."""

    books: Sequence[_Book]


class Scales:
    """A book that is switched off counts too, so that a sheet from another game can join this one."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def __iter__(self) -> Iterator[Scale]:
        if self._table.rules(TableRules).convert_skills:
            for book in cast("_Catalog", self._table.catalog).books:
                if book.average_chance:
                    yield Scale(book.skills, book.average_chance(self._table))
