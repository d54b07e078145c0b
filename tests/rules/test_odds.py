from fractions import Fraction

import icepool
import pytest

from rules.odds import Odds, totals


def exactly(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items()}


@pytest.mark.parametrize(("count", "sides"), [(1, 6), (3, 6), (2, 12), (2, 20), (10, 4)])
def test_totals_agree_with_icepool(count, sides):
    assert dict(totals(count, sides)) == exactly(count @ icepool.d(sides))


def test_a_stage_merges_equal_results():
    assert dict(totals(3).map(lambda roll: roll // 4)) == exactly((3 @ icepool.d6) // 4)


def test_branches_of_different_sizes_keep_their_weights():
    ours = totals(2).then(lambda roll: totals(2, roll) if roll % 2 else Odds.certain(0))
    theirs = (2 @ icepool.d6).map(lambda roll: 2 @ icepool.d(roll) if roll % 2 else 0)
    assert dict(ours) == exactly(theirs)


def test_chances_are_exact():
    assert totals(3).chance(lambda roll: roll < 12) == Fraction(135, 216)
    assert (totals(3).of(18), totals(3).of(19)) == (Fraction(1, 216), 0)
    assert totals(3).mean(float) == pytest.approx(10.5)
    assert Odds.among("aab").of("a") == Fraction(2, 3)
