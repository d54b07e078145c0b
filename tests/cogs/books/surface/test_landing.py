import pytest

ENTER = "/land entry atmosphere:standard"
NORMAL, ROUGH, FALL = (f'{ENTER} result:"{result}"' for result in ("s;s", "s;f", "s;c;f"))
IMPROVISE = "/land touchdown surface:improvised"
JUMP = '/jump course:Sol-Tau skill:14 dice:"3 3 4"'


@pytest.mark.parametrize(
    ("options", "facts"),
    [
        ("result:ssaaat;s", {"plot_difficulty": 2, "plot_boons": 2, "outcome": "normal", "heat": 0}),
        ("result:faa;sf charted:false", {"plot_difficulty": 3, "plot_boons": 0, "plot_banes": 1, "heat": 1}),
        ("result:stt;ssc;s", {"plot_banes": 0, "outcome": "severe", "heat": 2, "descending": False}),
        ("result:s;c;f", {"hull_damage": 1, "descending": True}),
    ],
)
def test_entry(table, options, facts):
    assert "Stock airframe, with stand-ins" in table.ann(f"{ENTER} {options}").has(**facts)


def test_the_pilot_plots_without_a_navigator_and_the_hull_counts(kestrel):
    assert kestrel.ann(ENTER).refused
    kestrel.ann("/ship airframe handling:-2 atmospheric:limited")
    r = kestrel.ann(f"{ENTER} pilot:4 weather:fog preview:true")
    assert "4 Pilot dice against average (2)" in r and "hull (3)" in r and "2 Bane: Handling" in r
    assert "weather" in r and "stand-ins for Speed, Armor" in r
    assert kestrel.ann.click("Roll it").facts["plot_difficulty"] == 2


@pytest.mark.parametrize(
    ("hull", "line"),
    [
        ("atmospheric:none", NORMAL),
        ("landing:false", f"{IMPROVISE} result:s"),
        ("scale:6", "/land touchdown surface:pad"),
    ],
)
def test_the_wrong_hull_is_refused(kestrel, hull, line):
    kestrel.ann(f"/ship airframe {hull}")
    assert kestrel.ann(line).refused


def test_a_rough_entry_lasts_the_scene(kestrel):
    kestrel.ann(ROUGH)
    for line in (IMPROVISE, "/land hazard weather:fog"):
        assert "1 Bane: a rough entry" in kestrel.ann(f"{line} pilot:2 preview:true")
    kestrel.ann("/land endscene")
    assert "rough" not in kestrel.ann(f"{IMPROVISE} result:s").has(outcome="landed", hull_damage=0)


def test_a_descent_drops_five_bands_to_a_crash_that_is_not_the_end(kestrel):
    kestrel.ann(FALL)
    assert kestrel.ann(JUMP).refused and kestrel.ann("/land takeoff").refused
    for _ in range(4):
        kestrel.ann("/land regain result:f").has(descending=True, crashed=False)
    assert "Speed 3" in kestrel.ann("/land regain result:f").has(descending=False, crashed=True)
    kestrel.ann("/ground brace result:f").has(hurt=1)
    assert "orbit" in kestrel.ann.click("Take off") and kestrel.ann(JUMP).public


@pytest.mark.parametrize(
    "line",
    ['/land hazard weather:"wind shear" result:f', "/land damage critical:true", "/land damage system:15"],
)
def test_other_ways_to_fall(kestrel, line):
    kestrel.ann(NORMAL)
    kestrel.ann("/land altitude to:Short").has(cost=4)
    kestrel.ann("/land altitude to:Medium").has(cost=2)
    kestrel.ann(line).has(descending=True)
    assert "Medium" in kestrel.ann("/land regain result:s").has(descending=False)
    kestrel.ann("/ship repair")
    kestrel.ann("/land touchdown surface:pad").has(outcome="landed")


def test_a_wreck_stops_falling_and_can_be_rebuilt(kestrel):
    kestrel.ann("/ship airframe hull:1")
    r = kestrel.ann(FALL).has(descending=False)
    assert "destroyed" in r and r.buttons == ["Repair"]
    kestrel.ann.click("Repair")
    assert "orbit" in kestrel.ann.click("Take off")


def test_gear_failure_grounds_a_ship_for_every_book_until_repaired(kestrel):
    kestrel.ann(f"{IMPROVISE} result:ssc").has(outcome="gear_failure", hull_damage=2)
    for line in (JUMP, "/transit distance:1 skill:14 pilot:14", "/burn thrust", NORMAL):
        assert "while it is landed" in kestrel.ann(line)
    assert kestrel.ann("/land takeoff").refused
    kestrel.ann("/ship repair")
    assert kestrel.ann("/land takeoff").public


def test_buttons_land_a_ship_and_undo_lifts_it(kestrel):
    entered = kestrel.ann(NORMAL)
    kestrel.ann.submit(kestrel.ann.click("Touch down"), {"surface": "pad"}).has(outcome="landed")
    assert kestrel.ann.click("Back to orbit", on=entered).refused
    kestrel.gm("/gm undo")
    assert "In an atmosphere" in kestrel.ann("/ship show")


def test_the_gm_chooses_a_landings_problem(kestrel):
    kestrel.gm("/gm setup channel:gm-room")
    assert "waits for the GM" in kestrel.ann(f"{IMPROVISE} result:f")
    assert kestrel.ann("/land takeoff").refused
    r = kestrel.gm.submit(kestrel.gm.click("Edit"), {"kind": "a strained hull"})
    assert "Hull Damage 1 of" in r.seen_by("ann") and "Stand-in" in r.seen_by("ann")


def test_a_secret_entry_waits_for_the_reveal(kestrel):
    assert "Severe" not in kestrel.gm(f"{FALL} secret:true").seen_by("ann")
    assert "Descent" not in kestrel.ann("/ship show") and kestrel.ann(NORMAL).refused
    assert "Uncontrolled Descent" in kestrel.gm("/gm reveal").seen_by("ann")


def test_strict_trust(kestrel):
    kestrel.ann("/ship airframe scale:2")
    kestrel.gm("/gm rule name:trust value:strict")
    assert "strict" in kestrel.ann(NORMAL) and "strict" in kestrel.bob("/land damage hull:5")
