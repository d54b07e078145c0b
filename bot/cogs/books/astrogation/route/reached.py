"""The part of a reader's chart that a search has reached."""

from collections import defaultdict
from functools import cached_property

from bot.engine.context import CommandContext
from data.models.chart import Course, System

_FEW = 50  # systems, which are always read one by one
_MOST_ONE_BY_ONE = 0.03  # of the chart. Past that it is read whole, at a third of the cost a system


class Reached:
    def __init__(self, ctx: CommandContext) -> None:
        self._ctx, self._whole = ctx, False
        self._systems: dict[str, System] = {}
        self._courses: defaultdict[str, list[Course]] = defaultdict(list)

    def system(self, id: str) -> System:
        if id not in self._systems:
            self._systems[id] = self._ctx.need(System, id)
        return self._systems[id]

    def courses(self, system: str) -> list[Course]:
        """Those that touch it, by name."""
        if not (self._whole or system in self._courses):
            if len(self._courses) < _FEW or len(self._courses) < _MOST_ONE_BY_ONE * self._size:
                found = (c for end in ("origin", "destination") for c in self._ctx.where(Course, end, system))
                self._courses[system] = sorted(found, key=lambda course: (course.key, course.id))
            else:
                self._read_all()
        return self._courses[system]

    @cached_property
    def _size(self) -> int:
        return self._ctx.documents.rows.count(System.kind)

    def _read_all(self) -> None:
        self._whole, self._systems = True, {system.id: system for system in self._ctx.all(System)}
        self._courses.clear()
        for course in self._ctx.all(Course):
            self._courses[course.origin].append(course)
            self._courses[course.destination].append(course)
