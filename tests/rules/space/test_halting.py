import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.space.effects import Add, Burn, Coast, Drop, Elapse, Jump, Land, Put, Steer, Transfer, apply
from rules.space.halting import INSTANT_HOURS, arrival, in_step, split, trail
from rules.space.hull import Wear
from rules.space.parts import Damaged, Drive
from rules.space.situation import Situation
from rules.space.state import InSpace, Orbiting, Port, ShipState
from rules.space.ways import Way
from rules.space.worlds import Chart, System, World


class Engine(Drive):
    key = "engine"

    @property
    def tank(self):
        return 1000


CHART = Chart(
    [System(id="home", name="Home"), System(id="far", name="Far")],
    [
        World(id="inner", name="Inner", system="home", orbit_au=3),
        World(id="outer", name="Outer", system="home", orbit_au=4, rank=1),
    ],
)
INNER, OUTER = Port(world="inner"), Port(world="outer")
SHIP = ShipState(clock=2e6, place=Orbiting(system="home", port=INNER))
TRIP = (Elapse(100), Burn(Engine(), 40), Steer(OUTER, 5), Coast(5))

amounts = st.integers(0, 5000).map(lambda hundredths: hundredths / 100)
ports = st.sampled_from([INNER, OUTER])
paid_for = st.one_of(
    st.builds(Burn, st.just(Engine()), amounts, amounts | amounts.map(lambda kms: -kms)),
    st.builds(Steer, ports | st.none(), amounts),
    st.builds(Coast, amounts),
    st.builds(Transfer, ports, amounts),
    st.builds(Jump, st.sampled_from(["home", "far"]), ports | st.none(), amounts),
    st.sampled_from([Land(), Put(Damaged()), Drop(Damaged.key), Add(Wear(hull=1))]),
)
stretches = st.tuples(st.builds(Elapse, amounts), st.lists(paid_for, max_size=4))
sequences = st.lists(stretches, max_size=4).map(lambda all: [e for time, rest in all for e in (time, *rest)])
moments = st.integers(-100, 20_000).map(lambda hundredths: SHIP.clock + hundredths / 100)


def halves(effects, hours, ship=SHIP):
    return split(Situation(ship, CHART), effects, SHIP.clock + hours)


def flat(value, path=""):
    if isinstance(value, dict):
        return {
            key: leaf for name, item in value.items() for key, leaf in flat(item, f"{path}.{name}").items()
        }
    return {path: value}


def total(effects, kind, field):
    return sum(getattr(effect, field) for effect in effects if isinstance(effect, kind))


@given(sequences, moments)
def test_the_halves_applied_in_turn_equal_the_whole(effects, moment):
    before, after = split(Situation(SHIP, CHART), effects, moment)
    in_turn, whole = apply(apply(SHIP, before), after), apply(SHIP, effects)
    assert flat(in_turn.model_dump()) == pytest.approx(flat(whole.model_dump()), abs=1e-6)


@given(sequences, moments)
def test_the_three_laws_hold_at_the_halt(effects, moment):
    before, _ = split(Situation(SHIP, CHART), effects, moment)
    halted, states = apply(SHIP, before), trail(SHIP, effects)
    assert halted.clock == pytest.approx(min(max(moment, SHIP.clock), states[-1].clock), abs=1e-5)

    done = sum(state.clock <= halted.clock + INSTANT_HOURS for state in states[1:])
    last, partial = states[done], before[done:]
    assert list(before[:done]) == effects[:done]
    if not partial:
        return
    share = partial[0].hours / effects[done].hours
    stretch = [
        e for e, state in zip(effects, states[1:], strict=True) if state.clock == states[done + 1].clock
    ]
    # Distance takes time.
    assert halted.system == last.system
    if not any(isinstance(effect, Transfer) for effect in stretch):
        assert total(partial, Coast, "distance_au") <= share * total(stretch, Coast, "distance_au") + 1e-9
    assert halted.at in (None, last.at) or not total(partial, Coast, "distance_au")
    # Only thrust changes velocity, at its price.
    burns = [effect for effect in stretch if isinstance(effect, Burn)][:1]
    for field in ("change_kms", "fuel"):
        taken = total(partial, Burn, field)
        assert taken == pytest.approx(share * total(burns, Burn, field), abs=1e-6) or not taken
    assert halted.velocity_kms == pytest.approx(
        max(0, last.velocity_kms + total(partial, Burn, "change_kms")), abs=1e-6
    )
    assert last.fuel(Engine) - halted.fuel(Engine) == pytest.approx(total(partial, Burn, "fuel"), abs=1e-6)
    # Nothing is shed.
    assert halted.parts == last.parts


def test_time_fuel_and_distance_divide_in_proportion():
    halted = apply(SHIP, halves(TRIP, 25).before)
    assert (halted.clock - SHIP.clock, halted.fuel(Engine), halted.to_go_au) == (25, 990, 3.75)


def test_a_jump_goes_wholly_after_and_so_does_what_follows_it():
    jump = (Jump("far", Port(), 2), Coast(1))
    assert halves((Elapse(10), *jump), 4) == ((Elapse(4),), (Elapse(6), *jump))


def test_a_transfer_can_be_halted_twice_on_its_way_across():
    before, after = halves((Elapse(100), Transfer(OUTER, 7)), 20)
    halted = apply(SHIP, before)
    assert halted.place == InSpace(system="home", origin=INNER, out_au=1, goal=OUTER, to_go_au=4)
    assert apply(halted, halves(after, 60, halted).before).to_go_au == pytest.approx(2)


def test_a_halt_at_the_last_moment_leaves_nothing():
    assert halves(TRIP, 100 - 1e-9) == (TRIP, ())


def test_a_hair_short_of_the_goal_is_no_arrival():
    hop = (Elapse(1), Steer(OUTER, 2e-9), Coast(2e-9))
    before, after = halves(hop, 0.9)
    assert apply(SHIP, before).at == INNER
    assert apply(SHIP, (*before, *after)).place == Orbiting(system="home", port=OUTER)


@pytest.mark.parametrize("distance_au", [1.5e-9, 1, 1e6])
@pytest.mark.parametrize("spans", [(1, 5, 1), (0, 3, 0), (1, 0, 0), (0, 0, 0)])
def test_a_way_flown_in_stages_ends_at_its_goal(distance_au, spans):
    stages = Way(distance_au, distance_au, OUTER).flown_in(*spans)
    assert apply(SHIP, [e for stage in stages for e in stage]).place == Orbiting(system="home", port=OUTER)


def test_an_arrival_is_the_first_coming_and_never_a_stay():
    states = trail(SHIP, (*TRIP, Elapse(5), Jump("far", Port(), 2)))
    assert arrival(states, CHART, "home", "outer") == SHIP.clock + 100
    assert arrival(states, CHART, "far") == SHIP.clock + 105
    assert arrival(states, CHART, "home") is arrival(states, CHART, "home", "inner") is None


def test_ships_that_act_together_do_nothing_but_wait_until_all_can_finish():
    deed = Put(Damaged())
    behind, ahead = halves((Elapse(10), deed), 4), halves((Elapse(0), deed), 4)
    assert in_step({"behind": behind, "ahead": ahead}) == {"behind": behind, "ahead": ((Elapse(0),), (deed,))}
    assert in_step({"one": ahead, "other": ahead}) == {"one": ahead, "other": ahead}
