from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.astrogation.checks import Task, assist, judge, time_factor
from rules.astrogation.house import AstrogationRules
from rules.dice import Dice
from rules.errors import Refusal
from rules.modifiers import Modifier


@pytest.mark.parametrize(
    ("target", "roll", "margin", "grade"),
    [
        (3, 3, 0, "critical_success"),
        (3, 4, 0, "critical_success"),
        (-8, 4, 0, "critical_success"),
        (14, 5, 9, "exceptional_success"),
        (15, 5, 10, "critical_success"),
        (15, 6, 9, "exceptional_success"),
        (16, 6, 10, "critical_success"),
        (30, 7, 23, "exceptional_success"),
        (12, 7, 5, "exceptional_success"),
        (12, 8, 4, "success"),
        (12, 12, 0, "success"),
        (16, 16, 0, "success"),
        (4, 5, -1, "marginal_failure"),
        (12, 13, -1, "marginal_failure"),
        (12, 14, -2, "failure"),
        (6, 15, -9, "failure"),
        (6, 16, -10, "critical_failure"),
        (-5, 5, -10, "critical_failure"),
        (15, 17, -2, "critical_failure"),
        (16, 17, -1, "marginal_failure"),
        (17, 17, -1, "marginal_failure"),
        (25, 17, -1, "marginal_failure"),
        (25, 18, -1, "critical_failure"),
    ],
)
def test_grades_at_their_edges(target, roll, margin, grade):
    assert judge(target, roll) == (margin, grade)


@pytest.mark.parametrize(
    ("roll", "grade"),
    [(9, "exceptional_success"), (10, "success"), (14, "marginal_failure"), (15, "failure")],
)
def test_house_rules_move_the_exceptional_and_marginal_edges(roll, grade):
    rules = AstrogationRules.model_validate({"exceptional-margin": 3, "marginal-failure": 2})
    assert judge(12, roll, rules).grade == grade


@pytest.mark.parametrize(("roll", "bonus"), [(4, 2), (5, 1), (12, 1), (13, -1), (16, -1), (17, -2)])
def test_assists(roll, bonus):
    assert assist(judge(12, roll)) == bonus


@pytest.mark.parametrize(
    ("time", "factor"), [(-9, 0.1), (-5, 0.5), (-1, 0.9), (0, 1), (1, 2), (2, 4), (3, 8), (4, 15), (5, 30)]
)
def test_time_spent(time, factor):
    assert time_factor(time) == pytest.approx(factor)


def test_a_target_under_three_is_refused_with_its_cause_and_remedy():
    task = Task("Astrogation", 6, (Modifier("haste", -3),))
    assert task.require_possible("patience").target == 3
    with pytest.raises(Refusal, match=r"haste.*patience"):
        task.plus([Modifier("risk", -1)]).require_possible("patience")


@pytest.mark.parametrize("skill", [3, 7, 15, 16, 20])
def test_odds_agree_with_rolling_every_face(skill):
    task = Task("skill", skill + 1, (Modifier("risk", -1),))
    rolled = Counter(task.roll(Dice(faces)).result for faces in product(range(1, 7), repeat=3))
    assert dict(task.odds()) == {result: Fraction(ways, 216) for result, ways in rolled.items()}
