from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.dice import Dice
from rules.flight_plans.flying import Pilot, Step
from rules.flight_plans.house import FlightRules
from rules.flight_plans.legs import Approach
from rules.flight_plans.maneuvers import Kind, Maneuver
from rules.flight_plans.moves import FlyManeuver
from rules.flight_plans.percentile import cleanliness, judge, pilot_roll
from rules.flight_plans.ship import NAVIGATION, Thrusters
from rules.space.crew import Hand
from rules.space.situation import Situation
from rules.space.worlds import World

MARS = World(name="Mars", orbital_velocity_kms=24.08, gravity_g=0.38, diameter_km=6779)
RULES = FlightRules()


def step(maneuver, skill, verified=False, pilot=None):
    trial = maneuver.trial(Hand(skill, ""), Thrusters(), RULES, verified)
    return Step(Approach(Situation(), maneuver), trial, Thrusters(), pilot)


@pytest.mark.parametrize(
    ("target", "roll", "verified", "margin", "verdict"),
    [
        (40, 40, False, 0, "success"),
        (40, 41, False, -1, "failure"),
        (40, 33, False, 7, "success"),
        (40, 44, False, -4, "fumble"),
        (10, 11, False, -1, "fumble"),
        (-30, 0, False, 0, "success"),
        (-30, 1, False, -31, "failure"),
        (120, 98, False, 22, "success"),
        (120, 99, False, -1, "fumble"),
        (40, 77, True, 0, "success"),
        (40, 99, True, 0, "success"),
        (40, 78, True, -38, "failure"),
    ],
)
def test_the_percentile_test(target, roll, verified, margin, verdict):
    assert judge(target, roll, verified) == (margin, verdict)


@pytest.mark.parametrize(
    ("velocity", "threshold"),
    [(0, 30), (0.1, 40), (12.04, 50), (12.05, 30), (20, 30), (20.01, 40), (48.15, 60), (48.16, 80)],
)
def test_an_insertion_is_harder_at_half_or_twice_the_orbital_velocity(velocity, threshold):
    assert Maneuver(Kind.INSERTION, MARS, velocity).threshold(RULES) == threshold


@pytest.mark.parametrize(
    ("kind", "velocity", "faces", "threshold", "thrust", "turns"),
    [
        ("insertion", 15, [3], 30, 28, 3),
        ("insertion", 30, [2], 40, 12, 2),
        ("insertion", 24.08, [6], 40, 1, 1),
        ("insertion", 14.08, [3], 30, 30, 3),
        ("transfer", 0, [2], 30, 39, 4),
        ("raise", 0, [5], 20, 19, 2),
        ("lower", 0, [4], 20, 40, 4),
        ("incline", 0, [1], 20, 10, 1),
        ("raise-incline", 0, [1, 6], 20, 64, 7),
        ("lower-incline", 0, [2, 3], 20, 50, 5),
        ("gravity-assist", 0, [], 30, 0, 0),
        ("aerobrake", 0, [], 30, 0, 0),
        ("correction", 0, [], 20, 0, 0),
    ],
)
def test_each_maneuver(kind, velocity, faces, threshold, thrust, turns):
    maneuver, dice = Maneuver(Kind(kind), MARS, velocity), Dice([5, *faces])
    flown = step(maneuver, 60).fly(dice)
    assert (flown.trial.threshold, flown.thrust, flown.turns) == (threshold, thrust, turns)
    assert dice.tape == [5, *faces]


@pytest.mark.parametrize(
    ("options", "ship", "verified", "other", "bonus"),
    [
        ({}, {}, True, 0, 20),
        ({"simulations": 3}, {}, False, 0, 30),
        ({}, {"maneuver": 4}, False, 0, 0),
        ({"nimble": True}, {"maneuver": 3}, False, 0, 10),
        ({"nimble": True}, {"maneuver": -3}, False, 0, -10),
        ({"nimble": True}, {"maneuver": -1}, False, 0, 0),
        ({}, {"engine_damage": 2}, False, 0, -20),
        ({"simulations": 4}, {}, True, 1, 60),
        ({"simulations": 8}, {"engine_damage": 3}, False, 0, 50),
        ({}, {"engine_damage": 6}, False, -1, -60),
    ],
)
def test_modifiers_and_their_cap(options, ship, verified, other, bonus):
    trial = Maneuver(Kind.LOWER, **options).trial(Hand(50, ""), Thrusters(**ship), RULES, verified, other)
    assert trial.target == 30 + bonus


@pytest.mark.parametrize(
    ("die", "margin", "counts"), [(70, 25, 45), (70, -15, 85), (36, 25, 11), (34, 25, 10)]
)
def test_the_plot_moves_the_pilots_roll(die, margin, counts):
    assert pilot_roll(die, margin) == counts


@pytest.mark.parametrize(
    ("roll", "words"),
    [
        (10, "flawless"),
        (12, "clean"),
        (30, "clean"),
        (31, "ragged"),
        (50, "ragged"),
        (51, "not quite"),
        (70, "not quite"),
        (71, "well wide"),
        (55, "fumbled"),
    ],
)
def test_a_margin_in_words(roll, words):
    assert cleanliness(judge(50, roll)).startswith(words)


def test_the_three_dangers_are_equally_likely():
    move, situation = FlyManeuver(Kind.CORRECTION), Situation(skills={NAVIGATION.key: 50})
    dangers = [move.resolve(situation, Dice([99, face])).danger.split()[-1] for face in range(1, 7)]
    assert dangers == ["course", "course", "drag", "drag", "orbit", "orbit"]


def test_thrust_on_every_pair_of_dice_matches_icepool():
    from icepool import d6

    expected = (38 * d6 + 100 * d6 + 9) // 10
    maneuver = Maneuver(Kind.RAISE_INCLINE, MARS)
    seen = Counter(maneuver.thrust(Thrusters(), faces) for faces in product(range(1, 7), repeat=2))
    assert seen == dict(expected.items())
    assert [maneuver.thrust_on(Thrusters(), face) for face in (1, 6)] == [min(seen), max(seen)]


@pytest.mark.parametrize("kind", [Kind.AEROBRAKE, Kind.GRAVITY_ASSIST])
@pytest.mark.parametrize(("skill", "verified", "pilot"), [(70, False, 50), (20, True, 9), (150, False, 10)])
def test_odds_match_every_pair_of_dice(kind, skill, verified, pilot):
    ready = step(Maneuver(kind), skill, verified, Pilot(pilot))
    seen = Counter(ready.fly(Dice(faces)).ending for faces in product(range(100), repeat=2))
    assert dict(iter(ready.odds())) == {ending: Fraction(count, 10_000) for ending, count in seen.items()}
