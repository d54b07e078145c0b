import math

import pytest

from rules.astrogation.checks import judge
from rules.astrogation.house import AstrogationRules
from rules.astrogation.jump import roll_jump
from rules.astrogation.mishaps import end_jump, scatter_pc
from rules.astrogation.off_chart import scattered_from_origin_pc, scattered_point
from rules.dice import Dice, read_faces
from tests.rules.astrogation.test_jump import plan


def fly(planned, faces):
    """The ending, which must take exactly these dice."""
    dice = Dice(read_faces(faces))
    ending = end_jump(roll_jump(planned, dice), dice)
    assert dice.tape == read_faces(faces)
    return ending


@pytest.mark.parametrize("target", [5, 18])
def test_malf_alone_decides_between_arrival_and_diversion(target):
    arrived, diverted = fly(plan(target, 12), "4 4 3 12 7"), fly(plan(target, 12), "4 4 4 2 5")
    assert (arrived.fate, arrived.arrival.direction) == ("arrived", (12, 7))
    assert (diverted.fate, diverted.sevenths, diverted.arrival) == ("diverted", 2, None)


def test_malf_diverts_even_a_critical_success():
    assert fly(plan(16, 6), "2 2 2 1 1").fate == "diverted"


@pytest.mark.parametrize(
    ("face", "cause"),
    list(enumerate([*["dust cloud"] * 3, "dark nebula", "uncharted object", "gravity anomaly"], 1)),
)
def test_causes_of_a_diversion(face, cause):
    ending = fly(plan(malf=10), f"3 3 4 6 {face}")
    assert (ending.cause, ending.in_cloud) == (cause, face <= 4)


def test_the_course_has_the_last_word_on_the_cause():
    dice = Dice([3, 3, 4, 6, 1])
    assert end_jump(roll_jump(plan(malf=10, own_hazard="pulsar"), dice), dice).cause == "pulsar"


@pytest.mark.parametrize("face", [1, 3])
def test_a_wrong_system_takes_its_arrival_error_from_a_second_check(face):
    ending = fly(plan(), f"6 6 6 {face} 5 3 3 4 1 1")
    assert (ending.fate, ending.direction, ending.scatter_pc) == ("wrong_system", 5, 400)
    assert ending.arrival.miss_au == pytest.approx(0.7 * 0.6)


@pytest.mark.parametrize(
    ("face", "word"),
    list(enumerate(["planetoid", "comet", "asteroid", "meteor", "planet's", "black hole"], 1)),
)
def test_hazards(face, word):
    ending = fly(plan(5), f"5 5 5 4 {face} 1 1")
    assert (ending.fate, ending.sevenths) == ("hazard", None)
    assert word in ending.hazard


def test_a_hazard_that_met_malf_is_a_diversion_too():
    ending = fly(plan(5, 15), "5 5 5 6 1 3")
    assert (ending.fate, ending.sevenths, ending.arrival) == ("hazard", 3, None)


@pytest.mark.parametrize(
    ("target", "distance", "reach", "unit", "scatter"),
    [
        (20, 1000, 1000, 100, 100),
        (15, 1000, 1000, 100, 300),
        (5, 400, 1000, 100, 200),
        (5, 400.01, 1000, 100, 300),
        (5, 3.65, 1000, 100, 100),
        (5, 3.65, 5, 100, 5),
        (5, 4.2, 1000, 0.3, 2.1),
    ],
)
def test_scatter_and_its_two_caps(target, distance, reach, unit, scatter):
    rules = AstrogationRules.model_validate({"scatter-unit": unit})
    planned = plan(distance_pc=distance, reach_pc=reach, rules=rules)
    assert scatter_pc(planned, judge(target, 18)) == pytest.approx(scatter)


@pytest.mark.parametrize(
    ("pip", "x", "y"), [(1, 0, 2), (2, 1, 1), (3, 1, -1), (4, 0, -2), (5, -1, -1), (6, -1, 1)]
)
def test_each_pip_turns_sixty_degrees_clockwise(pip, x, y):
    assert scattered_point((0, -9, 0), (0, 0, 0), 2, pip) == pytest.approx((x * math.sqrt(3), y, 0))


@pytest.mark.parametrize("aim", [(3, 4, 12), (0, 0, -13)])
def test_scatter_keeps_its_distances_on_a_steep_course(aim):
    point = scattered_point((0, 0, 0), aim, 5, 2)
    assert math.dist(point, aim) == pytest.approx(5)
    assert math.hypot(*point) == pytest.approx(math.sqrt(259)) == scattered_from_origin_pc(13, 5, 2)
