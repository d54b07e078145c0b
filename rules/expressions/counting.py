"""The exact odds of dice text, within a budget, so that no preview keeps others waiting."""

from collections import Counter
from functools import partial
from math import comb
from operator import mul

from rules.errors import Refusal
from rules.expressions.terms import MOST_EXPLOSIONS, Expression, Handful, Sum
from rules.odds import Odds, totals

MOST_RESULTS, MOST_STEPS = 3_000, 200_000


def odds_of(expression: Expression) -> Odds[int]:
    """Of each total of one repeat. Refuses if they would take too long to count."""
    return _Tally().sum(expression.sum)


def average_of(expression: Expression) -> float | None:
    """Without counting, which is possible only where all the dice are simply added up."""
    if any(each.selection or each.counting or each.exploding for each in expression.handfuls):
        return None
    return sum(expression.sum.bounds) / 2


class _Tally:
    def __init__(self) -> None:
        self.steps = 0

    def spend(self, steps: int, results: int = 0) -> None:
        self.steps += steps
        if self.steps > MOST_STEPS or results > MOST_RESULTS:
            raise Refusal("There are too many results to list. Try fewer dice, or dice with fewer sides.")

    def add(self, first: Odds[int], second: Odds[int]) -> Odds[int]:
        self.spend(len(first) * len(second))
        both = first.plus(second)
        self.spend(0, len(both))
        return both

    def sum(self, whole: Sum) -> Odds[int]:
        odds = Odds.certain(0)
        for factor, part in whole.terms:
            odds = self.add(odds, self.part(part).map(partial(mul, factor)))
        return odds

    def part(self, part: Handful | Sum | None) -> Odds[int]:
        if part is None:
            return Odds.certain(1)
        return self.sum(part) if isinstance(part, Sum) else self.handful(part)

    def handful(self, handful: Handful) -> Odds[int]:
        faces, count = handful.faces, handful.count
        if handful.keeps < count:
            return self.selected(handful)
        if handful.counting:
            die = Odds.among(int(handful.counting.holds(face)) for face in faces)
        elif handful.exploding:
            self.spend(0, len(faces) * (MOST_EXPLOSIONS + 1))
            die = _exploding(len(faces))
        elif isinstance(faces, range):
            self.spend(count * count * len(faces) // 2, count * (len(faces) - 1) + 1)
            return totals(count, len(faces)).map(lambda total: total + count * (faces[0] - 1))
        else:
            die = Odds.among(faces)
        odds = die
        for _ in range(count - 1):
            odds = self.add(odds, die)
        return odds

    def selected(self, handful: Handful) -> Odds[int]:
        """Deal out the faces from the best down. Once enough dice are kept, the rest may show anything worse."""
        faces = sorted(handful.faces, reverse=handful.keeps_highest)
        count, keeps = handful.count, handful.keeps
        settled: Counter[int] = Counter()
        unsettled = {(0, 0): 1}  # ways, by the dice kept so far and their total
        for worse, face in zip(reversed(range(len(faces))), faces, strict=True):
            self.spend(3 * keeps * len(unsettled) + 3 * keeps * count, len(settled))
            filling = [  # the ways for enough of the other dice to show this face, and none a better one
                sum(
                    comb(count - kept, same) * worse ** (count - kept - same)
                    for same in range(keeps - kept, count - kept + 1)
                )
                for kept in range(keeps)
            ]
            after: Counter[tuple[int, int]] = Counter()
            for (kept, total), ways in unsettled.items():
                settled[total + (keeps - kept) * face] += ways * filling[kept]
                for same in range(keeps - kept):
                    after[kept + same, total + same * face] += ways * comb(count - kept, same)
            unsettled = after
        return Odds(settled)


def _exploding(sides: int) -> Odds[int]:
    weights = {
        depth * sides + face: sides ** (MOST_EXPLOSIONS - depth)
        for depth in range(MOST_EXPLOSIONS + 1)
        for face in range(1, sides)
    }
    return Odds(weights | {(MOST_EXPLOSIONS + 1) * sides: 1})
