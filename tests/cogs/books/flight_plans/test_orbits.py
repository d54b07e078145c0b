import pytest

TO_MARS = "/maneuver kind:insertion body:Mars skill:70"


def test_mars_is_a_hohmann_orbit_away(kestrel):
    kestrel.ann('/maneuver kind:transfer body:Earth skill:70 dice:"10 2"').has(coast_days=0)
    assert "258.8 days" in kestrel.ann(f"{TO_MARS} preview:true")
    r = kestrel.ann(f'{TO_MARS} dice:"10 2"').has(threshold=40, thrust=12)
    assert r.facts["coast_days"] == pytest.approx(258.8, abs=0.05)
    assert "Sol, at Mars" in r and "km/s" not in r


def test_moons_are_days_apart_and_leave_with_their_planets_velocity(kestrel):
    kestrel.gm("/gm move to:Sol place:Io")
    r = kestrel.ann('/maneuver kind:insertion body:Europa skill:70 dice:"1 1"')
    assert "from 17.33 km/s" in r.details and r.facts["coast_days"] == pytest.approx(1.305, abs=0.005)
    assert "from 13.06 km/s" in kestrel.ann(f"{TO_MARS} dice:1").details


def test_a_turn_of_thrust_is_half_a_minute(kestrel):
    assert "00:03" in kestrel.ann('/maneuver kind:lower skill:70 dice:"1 6"').has(turns=6)


def test_a_world_of_another_system_is_out_of_reach_and_a_body_of_none_is_here(table):
    table.ann("/ship add name:Kestrel at:Vega")
    r = table.ann(TO_MARS)
    assert r.refused and "Sol" in r
    table.gm("/world set name:Hoth velocity:10 gravity:2 diameter:9000")
    table.gm("/gm set velocity:12")
    r = table.ann("/maneuver kind:insertion body:Hoth skill:70 dice:1").has(coast_days=0)
    assert "Vega" in r and "km/s" not in r


def test_days_are_the_tables_word_under_open_trust_only(kestrel):
    kestrel.ann("/ship thrusters size:10")
    kestrel.ann("/flightplan new name:Run")
    kestrel.ann(f"{TO_MARS} days:40 dice:1").has(coast_days=40)
    kestrel.gm("/gm rule name:trust value:strict")
    home = "kind:insertion body:Earth days:9"
    for line in (f"/maneuver {home} skill:70", f"/flightplan add plan:Run {home}"):
        assert "strict trust" in kestrel.ann(line)
    kestrel.gm(f"/flightplan add plan:Run {home}")
    kestrel.ann("/flightplan fly plan:Run skill:70").has(coast_days=9)


def test_a_player_cannot_type_away_velocity(kestrel):
    kestrel.gm("/gm set velocity:50")
    for body in ("Earth", "Mars"):
        r = kestrel.ann(f"/maneuver kind:insertion body:{body} velocity:20 skill:70")
        assert r.refused and "50 km/s" in r
    assert "· 50 km/s" in kestrel.ann("/maneuver kind:gravity-assist body:Venus skill:70 dice:1")
    assert "km/s" not in kestrel.gm(f"{TO_MARS} velocity:20 dice:1").has(threshold=30)


def test_a_ship_under_way_pays_for_the_rest_of_it(kestrel):
    kestrel.gm("/gm move to:Sol place:Earth distance:30")
    assert "Coast to Earth" in kestrel.ann("/ship show").buttons
    r = kestrel.ann("/maneuver kind:insertion body:Earth skill:70 dice:1")
    assert "Sol, at Earth" in r and r.facts["coast_days"] > 30 * 365


def test_the_offers_lead_to_port_after_a_gravity_assist(kestrel):
    r = kestrel.ann("/maneuver kind:gravity-assist body:Venus skill:200 dice:1")
    assert "Sol, at Venus" in r and "· 29.8 km/s" in r
    r = kestrel.ann.click("Enter orbit at Venus")
    while "Fly a correction" in r.buttons:
        r = kestrel.ann.click("Fly a correction")
    assert "Sol, at Venus" in r and "km/s" not in r


def test_a_failed_insertion_is_completed_after_a_second_failure(kestrel):
    assert "· 29.8 km/s" in kestrel.ann(f"{TO_MARS} dice:90")
    kestrel.ann("/maneuver kind:incline skill:70 dice:90")
    r = kestrel.ann("/maneuver kind:correction skill:70 dice:1")
    assert "Sol, at Mars" in r and "km/s" not in r and "off course" not in r


@pytest.mark.parametrize("roll", [65, 66])
@pytest.mark.parametrize(
    "line",
    [
        TO_MARS,
        "/jump course:Sol-Tau skill:14",
        "/blindjump skill:14",
        "/transit distance:1 skill:14 pilot:14",
        "/burn trip body:Earth",
        "/burn jump parsecs:1 skill:1",
        '/land entry result:"s; s"',
        "/land touchdown surface:pad result:s",
    ],
)
def test_a_ship_goes_nowhere_until_it_corrects(kestrel, roll, line):
    kestrel.ann(f"/maneuver kind:incline skill:50 dice:{roll}")
    r = kestrel.ann(line)
    assert r.refused and "correction" in r


def test_a_hidden_position_keeps_the_coast_from_the_table(kestrel):
    kestrel.gm("/gm hide position:Kestrel")
    assert "does not know where" in kestrel.ann(TO_MARS)
    assert "258" not in kestrel.gm(f"{TO_MARS} dice:1").seen_by("ann")
    assert "Rolled 01" in kestrel.gm("/maneuver kind:lower skill:70 dice:1").seen_by("ann")


@pytest.mark.parametrize("company", ["convoy", "tow"])
def test_another_ships_jump_is_no_way_round_a_correction(kestrel, company):
    kestrel.ann("/maneuver kind:incline skill:50 dice:65")
    kestrel.ann("/ship stardrive volume:20")
    kestrel.ann("/ship add name:Tug")
    r = kestrel.ann(f"/jump ship:Tug course:Sol-Tau skill:16 engineer:14 {company}:Kestrel")
    assert r.refused and "correction" in r
