"""Each course's odds for one ship and crew, through the same plan that `/jump` rolls."""

from bisect import bisect_left, bisect_right
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from bot.cogs.books.astrogation.jump.commands import Jumping
from bot.cogs.books.astrogation.jump.voyage import Fleet, Leg, prepare, reach_pc
from bot.engine.table import Table
from data.models.chart import Course, System
from data.models.ship import Ship
from rules.astrogation import routes
from rules.astrogation.jump import Fate, Plan, jump_odds
from rules.astrogation.reach import effective_pc
from rules.astrogation.ship import Extension
from rules.errors import Refusal


class Stage(NamedTuple):
    start: System
    end: System
    course: Course
    plan: Plan  # before the last leg it may be a like course's, with the same odds and preparation
    chance: Fraction
    unknown: bool


class _Rating(NamedTuple):
    chance: float
    exact: Fraction
    plan: Plan


class _Rater:
    def __init__(self, table: Table, ship: Ship, command: Jumping, start: System) -> None:
        self._table, self._command = table, command
        self._fleet = Fleet(ship.model_copy(deep=True))
        self._fleet.lead.drop(Extension)  # it would last for one leg only
        # This refuses a missing skill now, and not on every course.
        prepare(table, command, self._fleet, Leg(start, None, 0))
        self.reach_pc = float(reach := reach_pc(table, self._fleet))
        self._edges = [float(reach * quarters / 4) for quarters in range(1, 6)]
        self._by_kind: dict[tuple[object, ...], _Rating | None] = {}
        self._by_numbers: dict[tuple[int, int | None, int], Fraction] = {}
        self.systems = {system.id: system for system in table.all(System)}
        self._sectors = {id: system.sector for id, system in self.systems.items()}

    def _plan(self, start: str, course: Course) -> Plan:
        leg = Leg(self.systems[start], self.systems[course.other_end(start)], course.distance_pc, course)
        return prepare(self._table, self._command, self._fleet, leg).plan

    def _exact(self, plan: Plan) -> Fraction:
        numbers = plan.task.target, plan.malf, plan.malf_bonus
        if numbers not in self._by_numbers:
            self._by_numbers[numbers] = jump_odds(plan).chance(lambda prospect: prospect.fate is Fate.ARRIVED)
        return self._by_numbers[numbers]

    def _rate(self, start: str, course: Course) -> _Rating | None:
        """Courses that are alike in all that the odds depend on share one answer. None if it cannot be tried."""
        distance = course.distance_pc
        if course.wormholes:
            distance = float(effective_pc(distance, course.magnifications))
        band = bisect_left(self._edges, distance) + bisect_right(self._edges, distance)
        kind = band, course.difficulty, course.malf, course.certified, course.untested, self._sectors[start]
        try:
            return self._by_kind[kind]
        except KeyError:
            self._by_kind[kind] = None
        with suppress(Refusal):  # beyond Reach, or a target under 3
            exact = self._exact(plan := self._plan(start, course))
            self._by_kind[kind] = _Rating(float(exact), exact, plan)
        return self._by_kind[kind]

    def rated(self, course: Course) -> tuple[str, str, float, float, Course]:
        first, second = course.origin, course.destination
        out = self._chance(first, course)
        back = out if self._sectors[first] == self._sectors[second] else self._chance(second, course)
        return first, second, out, back, course

    def _chance(self, start: str, course: Course) -> float:
        return rating.chance if (rating := self._rate(start, course)) else 0

    def stage(self, start: str, end: str, course: Course, *, last: bool) -> Stage:
        rating, unknown = self._rate(start, course), not self._table.sees(course, "numbers")
        assert rating
        plan = self._plan(start, course) if last else rating.plan
        return Stage(self.systems[start], self.systems[end], course, plan, rating.exact, unknown)


class Planner:
    def __init__(self, table: Table, ship: Ship, command: Jumping, start: System) -> None:
        self._rater = rater = _Rater(table, ship, command, start)
        self.reach_pc, self.systems, self.courses = rater.reach_pc, rater.systems, table.all(Course)
        self.chart = routes.Chart(map(rater.rated, self.courses))

    def way(self, start: System, goal: System, *, fewest_jumps: bool = False) -> list[Stage] | None:
        hops = self.chart.way(start.id, goal.id, fewest_jumps=fewest_jumps)
        return None if hops is None else [self._rater.stage(*hop, last=hop.end == goal.id) for hop in hops]

    def gap(self, start: System, goal: System) -> tuple[System, System, float | None]:
        near, far = self.chart.around(start.id, outward=True), self.chart.around(goal.id, outward=False)
        first, second, distance = routes.narrowest_gap(
            near, far, lambda a, b: self.systems[a].distance_to(self.systems[b])
        )
        return self.systems[first], self.systems[second], distance
