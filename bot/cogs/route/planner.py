"""Each course's odds for one ship and crew, through the same plan that `/jump` rolls."""

from bisect import bisect_left, bisect_right
from fractions import Fraction
from typing import NamedTuple

from bot.cogs.jump.commands import Jumping
from bot.cogs.jump.voyage import Fleet, Leg, prepare, reach_pc
from bot.core.table import Table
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
    plan: Plan
    chance: Fraction
    unknown: bool


class _Rater:
    def __init__(self, table: Table, ship: Ship, command: Jumping, start: System) -> None:
        self._table, self._command = table, command
        self._fleet = Fleet(ship.model_copy(deep=True))
        self._fleet.lead.drop(Extension)  # it would last for one leg only
        # This refuses a missing skill now, and not on every course.
        prepare(table, command, self._fleet, Leg(start, None, 0))
        self.reach_pc = float(reach := reach_pc(table, self._fleet))
        self._edges = [float(reach * quarters / 4) for quarters in range(1, 6)]
        self._by_kind: dict[tuple[object, ...], float] = {}
        self._by_numbers: dict[tuple[int, int | None, int], Fraction] = {}
        self.systems = {system.id: system for system in table.all(System)}

    def _plan(self, start: str, course: Course) -> Plan:
        leg = Leg(self.systems[start], self.systems[course.other_end(start)], course.distance_pc, course)
        return prepare(self._table, self._command, self._fleet, leg).plan

    def _exact(self, plan: Plan) -> Fraction:
        numbers = plan.task.target, plan.malf, plan.malf_bonus
        if numbers not in self._by_numbers:
            self._by_numbers[numbers] = jump_odds(plan).chance(lambda prospect: prospect.fate is Fate.ARRIVED)
        return self._by_numbers[numbers]

    def chance(self, start: str, course: Course) -> float:
        """Courses that are alike in all that a plan reads share one answer."""
        distance = (
            float(effective_pc(course.distance_pc, course.magnifications))
            if course.wormholes
            else course.distance_pc
        )
        band = bisect_left(self._edges, distance), bisect_right(self._edges, distance)
        kind = (
            band,
            course.difficulty,
            course.malf,
            course.certified,
            course.untested,
            self.systems[start].sector,
        )
        if kind not in self._by_kind:
            try:
                self._by_kind[kind] = float(self._exact(self._plan(start, course)))
            except Refusal:  # beyond Reach, or a target under 3
                self._by_kind[kind] = 0
        return self._by_kind[kind]

    def stage(self, start: str, end: str, course: Course) -> Stage:
        plan, unknown = self._plan(start, course), not self._table.sees(course, "numbers")
        return Stage(self.systems[start], self.systems[end], course, plan, self._exact(plan), unknown)


class Planner:
    def __init__(self, table: Table, ship: Ship, command: Jumping, start: System) -> None:
        self._rater = rater = _Rater(table, ship, command, start)
        self.reach_pc, self.systems, self.courses = rater.reach_pc, rater.systems, table.all(Course)
        self.chart = routes.Chart(((c.origin, c.destination, c) for c in self.courses), rater.chance)

    def way(self, start: System, goal: System, *, fewest_jumps: bool = False) -> list[Stage] | None:
        hops = self.chart.way(start.id, goal.id, fewest_jumps=fewest_jumps)
        return None if hops is None else [self._rater.stage(*hop) for hop in hops]

    def gap(self, start: System, goal: System) -> tuple[System, System, float | None]:
        near, far = self.chart.around(start.id, outward=True), self.chart.around(goal.id, outward=False)
        first, second, distance = routes.narrowest_gap(
            near, far, lambda a, b: self.systems[a].distance_to(self.systems[b])
        )
        return self.systems[first], self.systems[second], distance
