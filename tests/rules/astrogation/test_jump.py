from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import prod

import icepool
import pytest

from rules.astrogation.checks import Task, judge
from rules.astrogation.house import STANDARD
from rules.astrogation.jump import Plan, jump_odds, likely_miss_au, miss_au, off_window_modifier, roll_jump
from rules.astrogation.mishaps import end_jump
from rules.astrogation.travel import travel_hours
from rules.dice import Dice

FACES = list(product(range(1, 7), repeat=3))
WAYS = Counter(map(sum, FACES))
FACES_FOR = {sum(faces): faces for faces in FACES}


def plan(target=14, malf=16, helpers=(), **changes):
    plain = Plan(
        task=Task("Astrogation", target),
        malf=malf,
        malf_bonus=0,
        assists=tuple(Task("helper", skill) for skill in helpers),
        tuning=None,
        distance_pc=700,
        error_pc=700,
        reach_pc=1000,
        accel_g=1,
        prep_minutes=30,
        rules=STANDARD,
    )
    return replace(plain, **changes)


def fates(planned):
    return dict(jump_odds(planned).map(lambda prospect: prospect.fate.value))


@pytest.mark.parametrize(
    ("hours", "modifier"),
    [(0, 0), (0.99, 0), (1, -1), (1.99, -1), (2, -2), (3.99, -2), (4, -3), (7.99, -3), (8, -4), (1024, -11)],
)
def test_off_window(hours, modifier):
    assert off_window_modifier(hours) == modifier


@pytest.mark.parametrize(
    ("target", "roll", "au"),
    [
        (10, 10, 1),
        (11, 10, 0.9),
        (18, 10, 0.2),
        (19, 10, 0.1),
        (25, 10, 0.1),
        (9, 10, 1.1),
        (5, 14, 1.9),
        (4, 4, 0.1),
    ],
)
def test_arrival_error_over_a_thousand_parsecs(target, roll, au):
    assert miss_au(1000, judge(target, roll)) == pytest.approx(au)


@pytest.mark.parametrize(("au", "accel", "factor"), [(1, 1, 1), (4, 1, 2), (1, 4, 0.5), (0, 1, 0)])
def test_travel_time(au, accel, factor):
    assert travel_hours(au, accel) == pytest.approx(68.617 * factor, rel=1e-5)


def test_dice_go_to_astrogator_pilot_engineer_and_tuning_in_that_order():
    jump = roll_jump(
        plan(helpers=(12, 10), tuning=Task("tow", 9)), Dice([3, 3, 4, 1, 1, 2, 5, 5, 5, 2, 2, 2])
    )
    assert [check.roll for check in (jump.check, *jump.assists, jump.tuning)] == [10, 4, 15, 6]
    assert jump.check.task.target == 14 + 2 - 1


def test_assists_may_take_the_target_under_three():
    jump = roll_jump(plan(3, helpers=(10, 10)), Dice([1, 1, 2, *[6] * 6]))
    assert (jump.check.task.target, *jump.check.result) == (-1, 0, "critical_success")


def test_the_likely_miss_is_the_median_of_arrivals():
    # Malf 12 leaves 135 arrivals, and the 68th of them is a roll of 9.
    planned = plan(14, 12)
    assert likely_miss_au(planned, jump_odds(planned)) == pytest.approx(0.35)
    assert likely_miss_au(plan(14, 3), jump_odds(plan(14, 3))) is None


@pytest.mark.parametrize(
    ("target", "malf", "helpers"),
    [(15, 16, ()), (14, 12, ()), (3, 16, (5, 16)), (15, 18, (12, 15)), (7, 11, (10,))],
)
def test_odds_agree_with_icepool(target, malf, helpers):
    three = 3 @ icepool.d6

    def botched(skill, roll):
        return roll > 4 and (roll == 18 or (roll == 17 and skill <= 15) or roll >= skill + 10)

    def help_from(skill):
        def bonus(roll):
            if roll <= (6 if skill >= 16 else 5 if skill == 15 else 4):
                return 2
            return -2 if botched(skill, roll) else 1 if roll <= min(skill, 16) else -1

        return three.map(bonus)

    def ending(skill, roll):
        if botched(skill, roll):
            return icepool.Die(["wrong_system", "hazard"])
        return "diverted" if roll >= malf else "arrived"

    die = icepool.map(ending, sum(map(help_from, helpers), icepool.Die([target])), three)
    assert fates(plan(target, malf, helpers)) == {k: Fraction(n, die.denominator()) for k, n in die.items()}


@pytest.mark.parametrize(
    "planned",
    [
        plan(15),
        plan(5, 12, [12]),
        plan(16, 17, [15]),
        plan(9, None, malf_bonus=1),
        plan(tuning=Task("tow", 11)),
    ],
    ids=["plain", "hard", "easy", "random malf", "tow"],
)
def test_odds_agree_with_flying_every_roll(planned):
    checks = 1 + len(planned.assists) + bool(planned.tuning)
    flown = Counter()
    for rolls in product(WAYS, repeat=checks):
        for singles in product(range(1, 7), repeat=1 + (planned.malf is None)):
            dice = Dice([*(face for roll in rolls for face in FACES_FOR[roll]), *singles, *[1] * 6])
            flown[end_jump(roll_jump(planned, dice), dice).fate.value] += prod(WAYS[roll] for roll in rolls)
    assert fates(planned) == {fate: Fraction(ways, flown.total()) for fate, ways in flown.items()}
