"""Voyages planned and flown with the rules alone."""

import random

import pytest

from rules import (
    Autopilot,
    BlindJump,
    Chart,
    Course,
    Destination,
    Dice,
    Orbiting,
    Refusal,
    RocketPlanner,
    ShipState,
    Situation,
    System,
    TorchPlanner,
)

SKILLS = {"astrogation": 11, "navigation": 14, "piloting": 14, "astrogation-dm": 1, "pilot-dm": 1}


def bound_for_the_far_end(planner, skills=SKILLS, malf=16, **house_rules):
    a, b, c = (System(id=id, name=id, coordinates=(1.9 * n, 0, 0)) for n, id in enumerate("abc"))
    courses = [
        Course(id=x + y, name=x + y, origin=x, destination=y, distance_pc=1.9, malf=malf)
        for x, y in ("ab", "bc")
    ]
    ship, chart = ShipState(place=Orbiting(system="a")), Chart([a, b, c], courses=courses)
    return Autopilot(Situation(ship, chart, skills, house_rules=house_rules), Destination("c", c), [planner])


@pytest.mark.parametrize(
    ("planner", "face", "house_rules"),
    [(TorchPlanner(), 3, {}), (TorchPlanner(), 3, {"track-windows": True}), (RocketPlanner(), 4, {})],
)
def test_a_plan_changes_nothing_and_is_what_its_usual_dice_fly(planner, face, house_rules):
    autopilot = bound_for_the_far_end(planner, **house_rules)
    before, plan = autopilot.situation.ship, autopilot.plan()
    assert autopilot.situation.ship == before and plan.obstacle is None and 0 < plan.chance < 1
    flown = [(leg.label, autopilot.situation.ship) for leg, _ in autopilot.fly(Dice([face] * 200))]
    assert flown == [(each.leg.label, each.after) for each in plan.legs]


def test_it_flies_on_out_of_diversions_and_can_plan_from_each():
    verbs = set()
    for seed in range(12):
        autopilot = bound_for_the_far_end(TorchPlanner(), SKILLS | {"astrogation": 9}, malf=10)
        for leg, result in autopilot.fly(Dice(source=random.Random(seed))):
            verbs.add(leg.verb)
            if result.facts.get("outcome") == "wrong_system":  # no course leaves it
                break
            assert autopilot.plan().obstacle is None
        else:
            assert autopilot.arrived
    assert {"cloud", "recover"} <= verbs


def test_a_missing_skill_is_supposed_in_a_plan_and_refused_in_flight():
    autopilot = bound_for_the_far_end(TorchPlanner(), {})
    assert list(autopilot.plan().missing) == ["astrogation"]
    with pytest.raises(Refusal, match="Astrogation"):
        next(autopilot.fly(Dice()))


def test_a_move_that_rolls_is_never_forecast_by_rolling():
    with pytest.raises(NotImplementedError):
        BlindJump().forecast(Situation(skills={"astrogation": 18}))
