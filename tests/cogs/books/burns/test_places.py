"""Where trips and jumps leave a ship, and how it gets back."""

import pytest

from tests.harness.standin.messages import components

CENTAURI = '/burn jump to:"Alpha Centauri" skill:4'
HOMEWARD = ("Refuel", "Brake to rest", "Burn back to Earth")


def test_a_trip_to_a_place_takes_its_distance_from_the_chart(kestrel):
    assert "Sol, at Moon" in kestrel.ann("/burn trip to:Moon").has(burns_left=4, braking_hours=0)
    assert "already at Moon" in kestrel.ann("/burn trip to:Moon")
    assert kestrel.ann("/burn trip to:Erth").refused


def test_a_short_distance_leaves_the_rest_to_go(kestrel):
    assert "from Moon" in kestrel.ann("/burn trip to:Moon distance:50000 burns:1")
    assert "Sol, at Moon" in kestrel.ann.click("Coast in")


def test_a_ship_never_forgets_where_it_was(kestrel):
    kestrel.gm("/gm move to:Sol place:Neptune")
    assert "50,000 km from Neptune" in kestrel.ann("/burn trip distance:50000 burns:1")
    assert kestrel.ann("/burn trip to:Moon").facts["hours"] > 100_000


def test_a_limit_is_flown_along_the_way_and_arrives_only_if_it_covers_it(kestrel):
    kestrel.gm("/gm move to:Sol place:Jupiter distance:1.92")
    assert "1.91 AU from Jupiter" in kestrel.ann("/burn trip body:Earth burns:1")
    kestrel.gm("/gm move to:Sol place:Jupiter distance:0.005")
    assert "Sol, at Jupiter" in kestrel.ann("/burn trip body:Earth").has(hours=33.073)


def test_what_is_left_is_flown_however_far(kestrel):
    kestrel.ann("/ship rocket thrust:100")
    kestrel.gm("/gm move to:Sol place:Mars distance:100000")
    assert "Sol, at Mars" in kestrel.ann("/burn trip")


def test_a_moving_ship_brakes_before_it_turns(kestrel):
    kestrel.ann("/burn trip to:Mars distance:100000 burns:3 stop:false")
    assert "Braking to turn" in kestrel.ann("/burn trip to:Earth")
    r = kestrel.ann("/burn trip to:Earth burns:2").has(braking_hours=0.3, velocity_kms=7.2, burns_left=0)
    assert "Sol, at Earth" in r


@pytest.mark.parametrize(
    "trip", ["body:Earth", "body:Earth stop:false", "body:Earth burns:5", "distance:200 thrust:0.1"]
)
def test_this_books_buttons_lead_back_to_port(kestrel, trip):
    r = kestrel.ann(f"/burn trip {trip}")
    for _ in range(4):
        if "Sol, at Earth" not in r:
            r = kestrel.ann.click(next(label for label in r.buttons if label in HOMEWARD))
    assert "Sol, at Earth" in r and "km/s" not in kestrel.ann("/ship show")


def test_a_trip_says_when_it_nears_the_speed_of_light(kestrel):
    kestrel.ann("/ship rocket thrust:100 hours:20")
    assert "tenth of light" in kestrel.ann("/burn trip to:Neptune burns:90")


def test_a_jump_takes_its_parsecs_from_the_chart(kestrel):
    assert "Only a GM" in kestrel.ann(f"{CENTAURI} parsecs:1")
    kestrel.ann(f"{CENTAURI} parsecs:2").has(parsecs=2)
    kestrel.gm("/gm undo")
    kestrel.gm(f"{CENTAURI} parsecs:1").has(parsecs=1)


def test_a_jump_comes_out_at_the_limit_as_fast_as_it_went_in(kestrel):
    kestrel.gm('/gm move to:"Alpha Centauri"')
    kestrel.ann("/burn thrust burns:3")
    r = kestrel.ann("/burn jump to:Sol skill:4 pilot:4").has(velocity_kms=10.8)
    assert "1.27 million km from Earth" in r and "· 10.8 km/s" in r
    assert "Sol, at Earth" in kestrel.ann.click("Coast in").has(hours=32.923, burns_left=4)


def test_a_jump_to_nowhere_leaves_the_place_as_it_was(kestrel):
    kestrel.gm("/gm move to:Sol place:Mars distance:2")
    assert "2 AU from Mars" in kestrel.ann("/burn jump parsecs:1 skill:4").has(jumped=True)


def test_the_jump_limit_warns_or_refuses(kestrel):
    assert "100-diameter" in kestrel.ann("/burn jump parsecs:1 skill:4").has(jumped=True)
    kestrel.gm("/gm rule name:jump-limit value:enforce")
    kestrel.ann("/burn trip distance:1000000 burns:1")
    r = kestrel.ann(CENTAURI)
    assert r.refused and "100-diameter" in r
    kestrel.ann("/burn trip distance:274200 burns:1")
    assert "100-diameter" not in kestrel.ann(CENTAURI).has(jumped=True)


def test_correction_burns_stay_owed_until_they_are_made(kestrel):
    kestrel.ann("/ship rocket hours:0.2")
    kestrel.ann("/burn thrust")
    kestrel.ann(f'{CENTAURI} pilot:0 dice:"4 4 1 1"').has(correction_burns=4, burns_owed=3, adrift=True)
    kestrel.ann.click("Refuel")
    for line in ("/burn trip distance:100000", "/burn jump parsecs:1 skill:4 pilot:4"):
        assert "/burn correct" in kestrel.ann(line)
    kestrel.ann.click("Correct heading").has(burns_owed=1, velocity_kms=3.6)
    kestrel.ann.click("Refuel")
    kestrel.ann.click("Correct heading").has(burns_owed=0, burns_left=1)
    kestrel.ann.click("Brake to rest").has(velocity_kms=0)
    assert kestrel.ann("/burn correct").refused


def test_a_refit_away_from_port_keeps_the_fuel_aboard(kestrel):
    kestrel.ann("/burn trip body:Earth")
    assert "4 of 20 burns" in kestrel.ann("/ship rocket hours:2")


def test_the_bridge_asks_for_the_diameter_of_a_world_that_the_chart_gives_no_size(kestrel):
    kestrel.gm("/world set system:Sol name:Speck")
    kestrel.gm("/gm move to:Sol place:Speck")
    kestrel.ann("/bridge")
    form = kestrel.ann.choose("More actions", "/burn trip").form
    assert {"distance", "diameter"} <= {item.get("custom_id") for item in components(form)}
