import pytest

from rules import Refusal
from rules.astrogation.courses import KeptCourse
from rules.space.worlds import MOST_WORMHOLES, Wormhole


def course(**given):
    return KeptCourse(name="Run", origin="here", destination="there", distance_pc=700, **given)


@pytest.mark.parametrize(
    ("holder", "held"),
    [
        ({}, False),
        ({"owner": "ann"}, True),
        ({"owner": "bob"}, False),
        ({"owner": "ann", "character": "iri"}, True),
        ({"owner": "ann", "character": "vey"}, False),
    ],
)
def test_a_character_holds_their_own_courses_and_their_players(holder, held):
    assert course(**holder).is_held_by("iri", "ann") == held


def test_an_npc_does_not_hold_public_courses():
    assert not course().is_held_by("iri", None)


def test_a_copy_must_go_to_another_blackbox():
    iris = course(owner="ann", character="iri")
    iris.require_other_holder("bob", None)
    iris.require_other_holder("ann", "vey")
    for character in (None, "iri"):
        with pytest.raises(Refusal, match="already"):
            iris.require_other_holder("ann", character)


def test_an_improvement_is_unknown_until_it_is_flown():
    run = course(feeling="bad")
    run.improve(1, 17)
    assert run == course(difficulty=1, malf=17, untested=True, improved=True)
    run.give_feeling()
    run.mark_flown()
    assert run == course(difficulty=1, malf=17)


@pytest.mark.parametrize(("difficulty", "malf", "felt"), [(0, 14, "good"), (-1, 16, "bad"), (2, 13, "bad")])
def test_a_feeling_is_truthful_unless_it_is_chosen(difficulty, malf, felt):
    run = course(difficulty=difficulty, malf=malf, untested=True)
    run.give_feeling()
    assert run.feeling == felt
    for chosen in ("good", "bad"):
        run.give_feeling(chosen)
        assert run.feeling == chosen


def test_a_flown_course_takes_no_feeling():
    with pytest.raises(Refusal, match="flown"):
        course().give_feeling()


def test_certifying_makes_a_course_public_and_tested():
    run = course(malf=13, owner="ann", character="iri", resale=False, certified=False, untested=True)
    run.certify()
    assert run == course(malf=13)
    run.certify(course(difficulty=2, malf=15, owner="ann", untested=True))
    assert run == course(difficulty=2, malf=15)


def test_wormholes_are_added_changed_and_removed_by_name():
    run = course()
    for name, times in (("Eye", 2), ("Gate", 3), ("EYE", 5)):
        run.add_wormhole(Wormhole(name=name, magnification=times))
    assert run.magnifications == (5, 3)
    run.remove_wormhole("eye")
    assert run.magnifications == (3,)
    with pytest.raises(Refusal, match="does not pass"):
        run.remove_wormhole("Eye")


def test_a_chain_of_wormholes_has_a_limit():
    run = course(wormholes=[Wormhole(name=f"W{number}") for number in range(MOST_WORMHOLES)])
    with pytest.raises(Refusal, match="may pass"):
        run.add_wormhole(Wormhole(name="Extra"))
    assert len(run.wormholes) == MOST_WORMHOLES


@pytest.mark.parametrize(("owner", "person"), [("bob", "ann"), ("npc", "ann"), (None, "ann"), (None, None)])
def test_only_its_owner_or_a_gm_may_sell_a_course(owner, person):
    course(owner="ann").require_owner("ann", "sell", gm=False)
    course(owner=owner).require_owner(person, "sell", gm=True)
    with pytest.raises(Refusal, match="Only a GM can sell"):
        course(owner=owner).require_owner(person, "sell", gm=False)


def test_only_a_gm_may_pass_on_what_is_not_for_resale():
    course().require_resale(gm=False)
    course(resale=False).require_resale(gm=True)
    with pytest.raises(Refusal, match="not for resale"):
        course(resale=False).require_resale(gm=False)
