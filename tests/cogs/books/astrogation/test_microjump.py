import pytest

TEN = 'dice:"3 3 4"'


def test_a_microjump_shortens_what_remains_of_a_trip(kestrel):
    kestrel.ann(f"/jump course:Run skill:11 {TEN}").has(miss_au=0.7, eta_hours=57.409)
    kestrel.ann('/microjump skill:16 engineer:15 dice:"3 3 3 3 3 4"').has(
        target=14, margin=3, base_hours=57.409, eta_hours=19.136, prep_minutes=60
    )
    kestrel.ann.click("Fly in").has(hours=19.136)


def test_a_failure_leaves_the_ship_farther_away(kestrel):
    kestrel.ann('/microjump distance:1 skill:12 engineer:12 dice:"3 3 3 4 4 4"').has(margin=-2)
    kestrel.ann("/flyin").has(hours=2 * 68.617)


@pytest.mark.parametrize("dice", ["6 6 6 3 3 3 2", "3 3 3 6 6 6 2"])
def test_either_critical_failure_is_a_hazard(kestrel, dice):
    r = kestrel.ann(f'/microjump distance:1 skill:16 engineer:16 dice:"{dice}"').has(margin=-4)
    assert "comet" in r and r.buttons == ["Evade"]


def test_a_microjump_only_drive(kestrel):
    assert "engineer:" in kestrel.ann("/microjump distance:1 skill:12")
    kestrel.ann("/ship stardrive microjump_only:true")
    assert kestrel.ann("/jump course:Run skill:14").refused
    assert not [label for label in kestrel.ann("/ship show").buttons if "Jump" in label]
    assert "50.0% to get closer" in kestrel.ann("/microjump distance:1 skill:12 preview:true")
    kestrel.ann(f"/microjump distance:1 skill:12 {TEN}").has(target=12, margin=2, prep_minutes=30)


def test_calculators_need_an_ozrahdi_drive(kestrel):
    hop = f"/microjump distance:1 skill:14 engineer:14 school:calculators {TEN}"
    kestrel.ann("/ship stardrive make:Ozrahdi")
    kestrel.ann(hop).has(target=13)


def test_extended_reach_lasts_one_jump(kestrel):
    kestrel.ann("/ship stardrive reach:500")
    assert "83.8% to gain Reach" in kestrel.ann("/stardrive extend skill:14 preview:true")
    kestrel.ann('/stardrive extend skill:14 dice:"3 3 3"').has(extension_pct=12.5, burnout=False)
    kestrel.ann(f"/jump course:Run skill:16 {TEN}").has(target=11)
    assert "too far" in kestrel.ann("/jump course:Run skill:16")


def test_burnout_stops_every_jump_until_repaired(kestrel):
    kestrel.ann('/stardrive extend skill:14 dice:"6 6 5"').has(extension_pct=0, burnout=True)
    for line in ("/jump course:Run", "/blindjump", "/microjump distance:1 engineer:12", "/stardrive extend"):
        assert "/ship repair" in kestrel.ann(f"{line} skill:14")
    assert kestrel.ann("/transit distance:1 skill:14 pilot:14").logged
    kestrel.ann.click("Repair")
    assert kestrel.ann("/jump course:Run skill:14").logged


def test_strict_trust_allows_one_extension_a_jump(kestrel):
    kestrel.ann("/ship stardrive reach:500")
    kestrel.ann('/stardrive extend skill:14 dice:"5 5 5"').has(extension_pct=0)
    kestrel.gm("/gm rule name:trust value:strict")
    assert "strict" in kestrel.ann("/stardrive extend skill:14")


def test_a_try_at_extending_takes_half_an_hour(kestrel):
    kestrel.gm("/gm set clock:2026-01-09")
    assert "9 Jan 2026, 00:30" in kestrel.ann('/stardrive extend skill:14 dice:"5 5 5"')


def test_a_short_microjump_leaves_the_rest_and_keeps_the_velocity(table):
    table.ann("/ship add name:Kestrel")
    table.gm("/gm move to:Sol place:Mars distance:10")
    table.gm("/gm set velocity:5")
    r = table.ann('/microjump to:Mars distance:4 skill:14 engineer:14 dice:"3 3 4 3 3 4"').has(margin=2)
    assert "7 AU from Mars" in r and "5 km/s" in r


def test_a_gm_may_spare_a_microjump_its_hazard(kestrel):
    kestrel.gm("/gm setup channel:gm-room")
    waiting = kestrel.ann('/microjump distance:1 skill:16 engineer:16 dice:"6 6 6 3 3 3 2"')
    assert "waits for the GM" in waiting and "comet" not in kestrel.ann("/ship show")
    kestrel.gm("/gm queue")
    kestrel.gm.click("Accept")
    assert "close to a comet" in kestrel.ann("/ship show")
