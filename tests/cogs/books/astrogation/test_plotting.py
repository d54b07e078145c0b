import pytest

TEN = 'dice:"3 3 4"'
IMPROVE = "/course improve course:Run aspect:malf skill:22"


@pytest.fixture
def boxed(kestrel):
    """Iri, Ann's astrogator, has an untested course from Here to Yon."""
    kestrel.ann("/crew add name:Iri astrogation:22 station:astrogator")
    kestrel.gm(
        "/course add name:Sly from:Here to:Yon distance:400 difficulty:-2 malf:13 untested:true owner:Iri"
    )
    return kestrel


def test_a_plot_takes_ship_time_and_hides_its_numbers_until_flown(table):
    table.gm("/gm setup date:2250-03-01")
    table.ann("/ship add name:Kestrel")
    r = table.ann("/course plot name:Mine to:Sirius skill:25").has(target=14, hours=30, plotted=True)
    malf = f"Malf {r.facts['malf']}"
    assert "2 Mar 2250, 06:00" in r and "Rolled" not in r and malf not in r
    assert "Mine" not in r.seen_by("bob")
    assert malf not in table.ann("/course show course:Mine")
    assert malf in table.gm("/course show course:Mine")
    table.ann('/jump course:Mine skill:14 dice:"1 1 2"')
    assert malf in table.ann("/course show course:Mine")


def test_a_critical_failure_costs_the_hours_and_gives_no_course(table):
    table.gm('/course plot name:New to:Sirius skill:20 dice:"6 6 6"').has(plotted=False, hours=55)
    assert table.gm("/course show course:New").refused


@pytest.mark.parametrize("options", ["to:Nowhere distance:5", "to:Sirius distance:1", f"to:Sirius {TEN}"])
def test_a_player_makes_no_system_distance_or_secret_dice(table, options):
    assert table.ann(f"/course plot name:New skill:20 {options}").refused
    assert table.gm(f"/course plot name:New skill:20 {options}").logged


def test_an_uncharted_end_is_a_house_rule(table):
    table.gm("/chart edit system:Sirius charted:false")
    table.gm("/course plot name:One to:Sirius skill:20 equipment:1").has(target=8)
    table.gm("/gm rule name:uncharted-penalty value:-5")
    table.gm("/course plot name:Two from:Sirius to:Sol skill:20").has(target=4)


def test_previews(kestrel):
    assert "98.1% to get a course" in kestrel.ann(
        "/course plot name:New to:There distance:700 skill:22 preview:true"
    )
    assert "50.0% to improve it" in kestrel.ann(f"{IMPROVE} preview:true")


def test_the_crew_may_fly_a_blackbox_that_they_cannot_read(boxed):
    assert boxed.bob("/jump course:Sly").refused
    boxed.bob("/crew add name:Oz station:pilot")
    assert "Sly" not in boxed.bob("/course list system:Here")
    assert boxed.bob("/course show course:Sly").refused
    boxed.bob(f"/jump course:Sly {TEN}").has(target=20, malf=13)


def test_a_shared_copy_is_independent(boxed):
    boxed.ann("/course share course:Sly with:bob resale:false")
    boxed.gm("/ship add name:Skiff at:Here owner:bob")
    boxed.ann("/course remove course:Sly")
    boxed.bob(f"/jump course:Sly skill:14 {TEN}").has(target=12, malf=13)
    assert "not for resale" in boxed.bob("/course share course:Sly with:ann")


@pytest.mark.parametrize(("given", "felt"), [("", "bad"), ("feeling:good", "good")])
def test_the_gm_sends_a_feeling(boxed, given, felt):
    r = boxed.gm(f"/course feeling course:Sly {given}")
    assert f"Iri has a {felt} feeling" in r.seen_by("ann") and "Sly" not in r.seen_by("bob")
    assert f"{felt} feeling" in boxed.ann("/course show course:Sly")


def test_certifying_publishes_a_course(boxed):
    assert boxed.ann("/course certify course:Sly").refused
    boxed.gm("/course certify course:Sly")
    assert "Difficulty −2, Malf 13" in boxed.bob("/course show course:Sly")


def test_an_npc_sells_to_one_buyer_once(kestrel):
    kestrel.gm("/crew add name:Fence")
    kestrel.gm("/course add name:Sly from:Here to:Yon distance:400 difficulty:2 owner:Fence")
    offer = kestrel.gm('/course sell course:Sly with:ann price:"9,000 cr"')
    assert "9,000 cr" in offer.seen_by("ann")
    assert kestrel.ann("/course show course:Sly").refused
    assert kestrel.bob.click("Buy").refused
    kestrel.ann.click("Buy")
    assert kestrel.ann.click("Buy", on=offer).refused
    kestrel.ann(f"/jump course:Sly skill:14 {TEN}").has(target=16)
    assert kestrel.ann("/course share course:Sly with:bob").refused


def test_an_improvement_is_private_and_hidden_until_flown(kestrel):
    kestrel.ann("/crew add name:Iri astrogation:22 station:astrogator")
    kestrel.gm('/course improve course:Run aspect:malf dice:"1 1 2"').has(target=10, hours=50, malf=14)
    assert "unknown" in kestrel.ann("/course show course:Run")
    assert "Malf 12" in kestrel.bob("/course show course:Run")
    kestrel.ann(f"/jump course:Run {TEN}").has(malf=14)
    assert "Malf 14" in kestrel.ann("/course show course:Run")
    kestrel.gm("/gm rule name:trust value:strict")
    assert kestrel.ann(IMPROVE).logged
    assert "strict" in kestrel.ann(IMPROVE)


@pytest.mark.parametrize("by_way_of_bob", [False, True])
def test_a_new_copy_does_not_lift_a_bar(kestrel, by_way_of_bob):
    kestrel.ann("/crew add name:Iri astrogation:22 station:astrogator")
    kestrel.gm('/course improve course:Run aspect:malf dice:"6 6 6"').has(locked=True)
    if by_way_of_bob:
        assert kestrel.ann("/course share course:Run with:bob").logged
    assert kestrel.ann("/course remove course:Run").logged
    if by_way_of_bob:
        assert kestrel.bob("/course share course:Run character:Iri").logged
    assert "no further" in kestrel.ann(IMPROVE)
    assert kestrel.bob(IMPROVE).logged


def test_wormholes_multiply_for_reach_and_error(table):
    jump = f"/jump course:Far skill:14 {TEN}"
    table.gm("/course add name:Far from:Here to:There distance:2400")
    assert table.ann(jump).refused
    table.gm("/course wormhole course:Far name:Eye")
    table.ann(jump).has(target=9, miss_au=1.2 * 1.1)
    table.gm("/course wormhole course:Far name:Throat magnification:3")
    table.ann(jump).has(target=14, miss_au=0.4 * 0.6)
    table.gm("/course wormhole course:Far name:Eye remove:true")
    table.ann(jump).has(target=11)
