import pytest

CREW = "skill:18 pilot:14"
WELL = f'{CREW} dice:"3 3 3 3 3 3"'


def test_a_window_stands_for_a_week_for_that_pair(kestrel):
    kestrel.ann('/window to:There dice:"2 3 4"').has(distance_au=8)
    kestrel.ann('/window to:Sol dice:"2 1 3"').has(distance_au=5)
    kestrel.ann("/ship repair hours:167.9")
    again = kestrel.bob("/window to:There")
    assert "8 AU" in again and not again.logged
    kestrel.ann("/ship repair hours:0.2")
    kestrel.ann('/window to:There dice:"2 6 6"').has(distance_au=13)


def test_a_window_holds_for_a_ship_that_set_out_for_it(kestrel):
    kestrel.ann('/window to:There dice:"6 17 4"')
    assert kestrel.ann(f"/transit window:There {WELL}").has(distance_au=22).facts["hours"] > 168
    assert "22 AU" in kestrel.ann('/window to:There dice:"1 1 1"')


def test_tracked_windows_work_out_the_hours(kestrel):
    kestrel.gm("/gm rule name:track-windows value:true")
    assert "/window" in kestrel.ann("/jump course:Run skill:18")
    kestrel.ann('/window to:There dice:"1 1 2"')  # 4 AU is 137 hours, and 128 to 255 is −8
    assert "Target 9" in kestrel.ann("/jump course:Run skill:18 preview:true")
    kestrel.ann(f"/transit window:There {WELL}")
    kestrel.ann('/jump course:Run skill:18 dice:"3 3 4"').has(target=17)


@pytest.mark.parametrize(
    ("options", "facts"),
    [
        ("distance:29", {"range_mod": -6, "base_hours": 369.51, "delay_pct": 3, "fuel_cf": 38.06}),
        ("distance:29 time:1 equipment:2", {"target": 15, "pilot_target": 14, "delay_pct": 1.5}),
        ("distance:29 hours:100", {"range_mod": -6, "base_hours": 100, "hours": 103}),
        ("hours:100", {"base_hours": 100, "fuel_cf": 10.15}),
        ("distance:1 accel:0.25", {"base_hours": 137.23, "fuel_cf": 137.23 * 1.015 / 40}),
        ("distance:1 solo:true", {"target": 18, "pilot_target": 14}),
    ],
)
def test_trips(kestrel, options, facts):
    kestrel.ann(f"/transit {options} {WELL}").has(**facts)


def test_range_may_round_up(table):
    table.gm("/gm rule name:range-rounding value:up")
    table.ann(f"/transit distance:29 {WELL}").has(range_mod=-7, target=11, pilot_target=14)


def test_one_character_at_both_stations_of_a_capital_ship(kestrel):
    kestrel.ann("/ship torch capital:true")
    kestrel.ann("/crew add name:Iri navigation:14 piloting:13 station:navigator")
    kestrel.ann("/crew assign name:Iri station:pilot")
    kestrel.ann("/transit distance:1").has(target=10, pilot_target=9)


def test_the_sky_follows_the_ships_clock_which_counts_the_plotting(table):
    table.gm("/gm setup date:2026-01-01")
    table.ann("/ship add name:Kestrel")
    assert "25.0% that both" in table.ann("/transit to:Mars skill:10 pilot:10 preview:true")
    r = table.ann('/transit to:Mars skill:12 pilot:12 dice:"3 3 4 3 3 4"').has(distance_au=2.4107)
    assert "at Mars" in r and "5 Jan 2026, 16:2" in r  # 106.54 h × 1.05 + 30 min


def test_a_trip_between_places_counts_an_unfinished_approach(kestrel):
    kestrel.gm("/chart place system:There name:Dock orbit:3")
    kestrel.gm("/chart place system:There name:Mine orbit:4")
    kestrel.ann('/jump course:Run to:Dock skill:11 dice:"3 3 4"').has(miss_au=0.7)
    kestrel.ann(f"/transit to:Mine {WELL}").has(distance_au=5.7)
    kestrel.ann(f"/transit to:Dock {WELL}").has(distance_au=5)


def test_running_dry_in_the_added_time_leaves_the_ship_adrift(kestrel):
    kestrel.ann("/ship torch fuel_spaces:0.2")  # 7 cf, and 1 AU takes 6.86
    kestrel.ann(f'/transit distance:1 {CREW} dice:"3 3 3 5 5 4"').has(delay_pct=10, fuel_cf=7)
    assert "adrift" in kestrel.ann("/jump course:Run skill:14")
    kestrel.ann.click("Refuel")
    assert kestrel.ann.click("Fly in").logged


def test_too_little_fuel_names_a_remedy_that_works(kestrel):
    kestrel.ann("/ship torch fuel_spaces:0.2")
    r = kestrel.ann(f"/transit distance:2 {CREW}")
    assert r.refused and "/ship refuel" not in r and "accel:" in r
    assert kestrel.ann(f"/transit distance:2 accel:0.25 {WELL}").logged
    assert "/ship refuel" in kestrel.ann(f"/transit distance:1 {CREW}")
    assert kestrel.ann(f"/transit distance:0.001 accel:2 {CREW}").refused
