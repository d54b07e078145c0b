"""Each course's odds for one ship and crew, through the same plan that `/jump` rolls."""

from bisect import bisect_left, bisect_right
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from bot.cogs.books.astrogation.route.reached import Reached
from bot.engine.context import CommandContext
from data.models.chart import Course, System
from rules.astrogation import routes
from rules.astrogation.jump import Fate, Plan, jump_odds
from rules.astrogation.legs import Leg, along
from rules.astrogation.moves.jumps import JumpChoices
from rules.astrogation.reach import effective_pc
from rules.astrogation.ship import Extension
from rules.errors import Refusal
from rules.space.effects import Drop, apply
from rules.space.situation import Situation

_BEYOND_DICE = 19  # no roll meets this Malf, or any higher
_BEYOND_DOUBT = 40  # a higher target arrives no more often, however badly it is assisted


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
    def __init__(
        self, ctx: CommandContext, situation: Situation, choices: JumpChoices, start: System
    ) -> None:
        self._ctx, self._choices = ctx, choices
        # An extension would last for one leg only.
        self._situation = replace(situation, ship=apply(situation.ship, [Drop(Extension.key)]))
        # This refuses a missing skill now, and not on every course.
        choices.lay_in(self._situation, Leg(start, None, 0))
        self.reach_pc = float(reach := choices.company.reach_pc(self._situation))
        self._edges = [float(reach * quarters / 4) for quarters in range(1, 6)]
        self._by_kind: dict[tuple[object, ...], _Rating | None] = {}
        self._by_numbers: dict[tuple[int, int | None, int], Fraction] = {}
        self.chart = Reached(ctx)

    def _plan(self, start: str, course: Course) -> Plan:
        leg = along(course, self.chart.system(start), self.chart.system(course.other_end(start)))
        plan = self._choices.lay_in(self._situation, leg).plan
        return plan if self._ctx.sees(course, "numbers") else replace(plan, malf=None)

    def _exact(self, plan: Plan) -> Fraction:
        malf = None if plan.malf is None else min(plan.malf, _BEYOND_DICE - plan.malf_bonus)
        numbers = min(plan.task.target, _BEYOND_DOUBT), malf, plan.malf_bonus
        if numbers not in self._by_numbers:
            self._by_numbers[numbers] = jump_odds(plan).chance(lambda prospect: prospect.fate is Fate.ARRIVED)
        return self._by_numbers[numbers]

    def _rate(self, start: str, course: Course) -> _Rating | None:
        """Courses that are alike in all that the odds depend on share one answer. None if it cannot be tried."""
        distance = course.distance_pc
        if course.wormholes:
            distance = float(effective_pc(distance, course.magnifications))
        band = bisect_left(self._edges, distance) + bisect_right(self._edges, distance)
        sector = self.chart.system(start).sector
        kind = band, course.difficulty, course.malf, course.certified, course.untested, sector
        try:
            return self._by_kind[kind]
        except KeyError:
            self._by_kind[kind] = None
        with suppress(Refusal):  # beyond Reach, or a target under 3
            exact = self._exact(plan := self._plan(start, course))
            self._by_kind[kind] = _Rating(float(exact), exact, plan)
        return self._by_kind[kind]

    def exits(self, system: str) -> list[routes.Link[Course]]:
        return [(c.other_end(system), self._chance(system, c), c) for c in self.chart.courses(system)]

    def entrances(self, system: str) -> list[routes.Link[Course]]:
        return [(start := c.other_end(system), self._chance(start, c), c) for c in self.chart.courses(system)]

    def _chance(self, start: str, course: Course) -> float:
        return rating.chance if (rating := self._rate(start, course)) else 0

    def stage(self, start: str, end: str, course: Course, *, last: bool) -> Stage:
        rating, unknown = self._rate(start, course), not self._ctx.sees(course, "numbers")
        assert rating
        plan = self._plan(start, course) if last else rating.plan
        return Stage(self.chart.system(start), self.chart.system(end), course, plan, rating.exact, unknown)


class Planner:
    def __init__(
        self, ctx: CommandContext, situation: Situation, choices: JumpChoices, start: System
    ) -> None:
        self._rater = rater = _Rater(ctx, situation, choices, start)
        self.reach_pc, self.chart = rater.reach_pc, rater.chart
        self.network = routes.Network(cache(rater.exits), cache(rater.entrances))

    def way(self, start: System, goal: System, *, fewest_jumps: bool = False) -> list[Stage] | None:
        hops = self.network.way(start.id, goal.id, fewest_jumps=fewest_jumps)
        return None if hops is None else [self._rater.stage(*hop, last=hop.end == goal.id) for hop in hops]

    def gap(self, start: System, goal: System) -> tuple[System, System, float | None]:
        near, far = self.network.around(start.id, outward=True), self.network.around(goal.id, outward=False)
        first, second, distance = routes.narrowest_gap(
            near, far, lambda a, b: self.chart.system(a).distance_to(self.chart.system(b))
        )
        return self.chart.system(first), self.chart.system(second), distance
