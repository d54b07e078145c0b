from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from rules import BlindJump, CourseJump, PlotCourse, Recover
from rules.astrogation.company import Company
from rules.astrogation.landfall import Jumped
from rules.astrogation.ship import Diverted, Extension, InDanger, Stardrive
from rules.dice import Dice
from rules.space.crew import CrewMember
from rules.space.effects import Elapse, apply
from rules.space.moves import Ruling, Secret
from rules.space.situation import Situation
from rules.space.state import BetweenStars, InSpace, Landed, Orbiting, Port, ShipState
from rules.space.worlds import Chart, Course, System

HERE, THERE, YON = (
    System(id="here", name="Here", sector="Rim"),
    System(id="there", name="There"),
    System(id="yon", name="Yon"),
)
MURK = Course(id="murk", name="Murk", origin="here", destination="there", distance_pc=700, malf=12)
SKILLS = {"astrogation": 18}


def at(ship=None, *parts, found=(), course=MURK, **more):
    ship = ship or ShipState(place=Orbiting(system="here"), parts={part.key: part for part in parts})
    return Situation(ship, Chart([HERE, THERE, YON, *found], courses=[course]), **{"skills": SKILLS} | more)


def test_a_jump_keeps_the_velocity_and_spends_the_extension():
    ship = ShipState(place=InSpace(system="here", velocity_kms=30), parts={"extension": Extension(percent=5)})
    after = apply(ship, CourseJump(MURK).resolve(at(ship), Dice([3, 3, 4])).effects)
    assert (after.system, after.velocity_kms, after.clock, after.parts) == ("there", 30, 0.5, {})
    assert after.to_go_au == pytest.approx(0.21)


def test_a_diverted_ship_is_between_stars_until_it_recovers():
    start = at()
    result = CourseJump(MURK, to=Port(called="Dock")).resolve(start, Dice([4, 4, 4, 4, 5]))
    ship = apply(start.ship, result.effects)
    assert (result.mishap, result.tape, result.facts["remaining_pc"]) == (True, (4, 5), 300)
    assert ship.place == BetweenStars(system=result.discovered[0].id)
    adrift = at(ship, found=result.discovered)
    assert "diverted" in str(CourseJump(MURK).why_not(adrift))
    after = apply(ship, Recover().resolve(adrift, Dice([3, 3, 4])).effects)
    assert (after.system, after.goal, after.has(Diverted)) == ("there", Port(called="Dock"), False)


def test_a_ruling_keeps_the_check_and_a_result_survives_json():
    start = at()
    result = CourseJump(MURK).resolve(start, Dice([4, 4, 4, 4, 5]))
    adapter = TypeAdapter(Jumped)
    stored = adapter.validate_json(adapter.dump_json(result), context={"diverted": Diverted})
    assert stored == result
    ruled = stored.again(start, Dice(), Ruling("wrong system", YON))
    assert (ruled.roll, ruled.discovered, apply(start.ship, ruled.effects).system) == (result.roll, (), "yon")


@pytest.mark.parametrize("move", [BlindJump(course=MURK), BlindJump(to=THERE)])
def test_a_known_course_lends_a_blind_jump_its_malf(move):
    assert move.resolve(at(), Dice([2, 2, 2, 6])).facts["malf"] == 10


def test_an_untested_course_lends_nothing_and_refuses_nothing():
    course = MURK.model_copy(update={"untested": True, "difficulty": -30})
    assert BlindJump(to=THERE).resolve(at(course=course), Dice([2, 2, 2, 6])).facts["malf"] == 16
    assert CourseJump(course).why_not(at()) is None
    assert dict(CourseJump(course).odds(at())) == dict(
        CourseJump(course.model_copy(update={"malf": 3})).odds(at())
    )


@pytest.mark.parametrize(
    ("move", "named"),
    [
        (BlindJump(course=MURK, to=YON), "to:"),
        (BlindJump(course=MURK, distance_pc=5), "distance:"),
        (CourseJump(MURK, company=Company(spread="loose")), "convoy:"),
    ],
)
def test_a_choice_that_would_be_ignored_is_refused(move, named):
    assert named in str(move.why_not(at()))


def test_a_convoy_goes_to_the_later_clock():
    late = at(ShipState(clock=10, place=Orbiting(system="here")), ref="ship:2")
    result = CourseJump(MURK, company=Company((late,))).resolve(at(), Dice([3, 3, 4]))
    ships = apply(at().ship, result.effects), apply(late.ship, result.others["ship:2"])
    assert [(ship.system, ship.clock) for ship in ships] == [("there", 10.5)] * 2


@pytest.mark.parametrize(
    ("place", "parts", "word"),
    [(Landed(system="here"), {}, "landed"), (Orbiting(system="here"), {"hazard": InDanger()}, "danger")],
)
def test_a_tow_must_be_free_in_space(place, parts, word):
    tow = at(ShipState(place=place, parts=parts | {"stardrive": Stardrive(volume=10)}), ref="ship:2")
    assert word in str(CourseJump(MURK, company=Company(tow=tow)).why_not(at()))


def test_a_lost_ship_is_placed_from_where_it_really_is():
    lost = at(at().ship.unlocated(), true_system="here")
    result = BlindJump().resolve(lost, Dice([3, 3, 3, 6, 1, 3, 3, 3, 50]))
    assert result.discovered[0].bearings == {"here": 500}
    told = result.without(Secret("ship", "1", "position"))
    assert (told.heading, told.ending.scatter_pc, told.roll) == (None, None, result.roll)


@pytest.mark.parametrize("seated", [False, True])
def test_an_astrogator_who_cannot_plot_waits_a_week(seated):
    iri = CrewMember(ref="character:1", name="Iri")
    start = at(stations={"astrogator": iri} if seated else {})
    result = PlotCourse(THERE).resolve(start, Dice([6, 6, 6]))
    after = replace(start, ship=apply(start.ship, result.effects))
    if seated:
        after = replace(after, stations={"astrogator": apply(iri, result.others[iri.ref])})
    assert "/wait hours:168" in str(PlotCourse(HERE, THERE).why_not(after))
    assert PlotCourse(YON, distance_pc=5).why_not(after) is None
    assert PlotCourse(THERE).why_not(replace(after, ship=apply(after.ship, [Elapse(167)]))) is not None
    assert PlotCourse(THERE).why_not(replace(after, ship=apply(after.ship, [Elapse(168)]))) is None
