import pytest

from rules.burns import refit
from rules.burns.ship import Rocket
from rules.burns.trips import best_profile, brake
from rules.errors import Refusal


@pytest.mark.parametrize("burns", [1, 2, 3, 4, 5])
@pytest.mark.parametrize("thrust", [0.5, 2])
def test_a_trip_from_rest(burns, thrust):
    trip, top = best_profile(1e6, 0, burns, thrust, True), 3.6 * burns * thrust
    expected = (top, 1e6 / top / 3600 + burns / 10, 2 * burns * thrust, 0)
    assert (trip.top_kms, trip.hours, trip.points, trip.end_kms) == pytest.approx(expected)


@pytest.mark.parametrize(("km", "burns"), [(11_664, 3), (11_663, 2), (5184, 2), (5183, 1), (1296, 1)])
def test_a_short_trip_uses_the_burns_that_fit(km, burns):
    assert best_profile(km, 0, 3, 1, True).burns == burns


@pytest.mark.parametrize(
    ("km", "start", "burns", "why"),
    [(1295, 0, 3, "too short"), (5831, 10.8, 0, "5,832 km"), (1e6, 0, 0, "at rest")],
)
def test_impossible_trips(km, start, burns, why):
    with pytest.raises(Refusal, match=why):
        best_profile(km, start, burns, 1, True)


def test_braking_spends_only_what_stopping_takes():
    assert brake(10.8, 2, 1) == pytest.approx((3.6, 2, 0.2))
    assert brake(10.8, 9, 2) == pytest.approx((0, 3, 0.15))


@pytest.mark.parametrize(("advantages", "tons"), [(0, 30), (1, 24), (2, 18), (3, 12)])
def test_advantages_add_together(advantages, tons):
    rocket = Rocket(tons=200, thrust=3, hours=2, tl=10, advantages=advantages)
    assert refit.fuel_tons(refit.require_buildable(rocket)) == tons


@pytest.mark.parametrize("drive", [{"tl": 9}, {"thrust": 3.1}])
def test_advantages_need_a_modest_modern_drive(drive):
    refit.require_buildable(Rocket(**drive))
    with pytest.raises(Refusal, match="Advantages"):
        refit.require_buildable(Rocket(advantages=1, **drive))
