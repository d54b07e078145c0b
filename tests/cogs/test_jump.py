import pytest

JUMP = '/jump course:Sol-Tau skill:14 dice:"3 3 4"'


def test_a_new_server_can_jump_at_once(table):
    r = table.ann(JUMP).has(
        target=15, roll=10, margin=5, grade="exceptional_success", malf=16, outcome="arrived"
    )
    r.has(miss_au=0.001825, eta_hours=2.931, prep_minutes=30)
    assert r.public
    assert "Tau Ceti" in r.messages[0].payload["embeds"][0]["title"]
    assert "2 h 56 min" in r and "Stock" in r
    details = r.details
    assert "3 + 3 + 4" in details and "No pilot or engineer" in details
    assert "Arrived at Tau Ceti" in table.ann(JUMP)


@pytest.mark.parametrize(
    ("options", "dice", "facts", "named"),
    [
        (
            "time:2 equipment:1 off_window:5",
            "",
            {"target": 12, "prep_minutes": 120, "miss_au": 0.32},
            "+1 equipment",
        ),
        ("time:-5", "", {"target": 7, "prep_minutes": 15, "miss_au": 0.52}, "−5 time"),
        ("time:5", "", {"target": 17, "prep_minutes": 900}, "−2 course difficulty"),
        ("risk:-2 modifier:3", "", {"target": 13}, "−2 risk"),
        ("off_window:0.9", "", {"target": 12}, "−2 course difficulty"),
        ("pilot:12 engineer:12", "1 1 2 5 5 5", {"target": 13, "margin": 3}, "+2 Piloting assist"),
        ("engineer:12", "6 6 6", {"target": 10}, "−2 Engineer assist"),
        ("pilot:12 modifier:-5", "4 4 4", {"target": 8}, "+1 Piloting assist"),
        ("pilot:12 modifier:-9", "6 6 6", {"target": 1, "margin": -9}, "−9 modifier"),
    ],
)
def test_modifiers_add_up_and_are_named(table, options, dice, facts, named):
    table.gm("/course add name:Run from:Here to:There distance:400 difficulty:-2")
    assert named in table.ann(f'/jump course:Run skill:14 {options} dice:"3 3 4 {dice}"').has(**facts)


def test_a_reach_band_that_adds_nothing_is_a_detail(table):
    table.gm("/course add name:Run from:Here to:There distance:400")
    r = table.ann('/jump course:Run skill:14 dice:"3 3 4"')
    assert "+0" not in r and "+0 at ¼ to ½ of Reach" in r.details


@pytest.mark.parametrize(
    ("options", "hint"),
    [
        ("course:Sol-Tau", "skill:"),
        ("course:Sol-Tau skill:5 modifier:-4 pilot:18", "time"),
        ("course:Sol-Tua skill:14", "Sol-Tau"),
        ("course:Sol- skill:14", "Sol-Barnard"),
        ("course:Altair-Vega skill:14", "Sol-Barnard"),
        ("course:Sol-Tau skill:14 secret:true", "GM"),
        ('course:Sol-Tau skill:14 dice:"3 3 4 13"', "d12"),
        ('course:Sol-Tau skill:14 dice:"6 6 4 7"', "d6"),
    ],
)
def test_a_refused_jump_names_the_way_out_and_changes_nothing(table, options, hint):
    table.ann("/ship add name:Kestrel")
    before = table.export()
    r = table.ann(f"/jump {options}")
    assert r.refused and hint in r
    assert table.export() == before


def test_a_ship_flies_on_its_own_fittings(table):
    table.ann("/ship add name:Kestrel")
    table.ann("/ship stardrive reach:2.91 fingerprint:Trefoil")
    table.ann("/ship torch accel:4")
    assert table.ann(JUMP).refused
    table.ann("/ship stardrive reach:2.92")
    assert "Trefoil" in table.ann(JUMP).has(target=9, miss_au=0.004015, eta_hours=2.174).details


def test_a_ship_moves_both_ways_and_stays_moved(table, rig):
    table.gm("/gm setup date:2250-03-14")
    table.ann("/ship add name:Kestrel")
    table.ann(f"{JUMP} time:2")
    rig.restart()
    r = table.bob("/ship show")
    assert "Tau Ceti" in r and "14 Mar 2250, 02:00" in r
    assert "Arrived at Sol" in table.ann(f"{JUMP} to:mars")
    assert "Mars" in table.bob("/ship show")


def test_a_diversion_strands_the_ship_between_the_ends(table):
    table.gm("/course add name:Murk from:Sol to:There distance:350 malf:12")
    table.ann("/ship add name:Kestrel")
    table.ann('/jump course:Murk skill:18 dice:"4 4 4 2 5"').has(
        outcome="diverted", margin=6, remaining_pc=250
    )
    r = table.ann("/chart show")
    assert "250 pc to There" in r and "100 pc to Sol" in r
    r = table.ann("/jump course:Murk skill:18")
    assert r.refused and "/recover" in r


@pytest.mark.parametrize(("y", "found"), [(49, True), (51, False)])
def test_a_wrong_system_is_a_charted_one_within_half_a_unit(table, y, found):
    for place in ("Here x:5000 y:0", "There x:5450 y:0", f"Decoy x:5750 y:{y}"):
        table.gm(f"/chart add name:{place}")
    table.gm("/course add name:Run from:Here to:There")
    table.ann("/ship add name:Kestrel at:Here")
    table.ann('/jump course:Run skill:14 dice:"6 6 6 2 1 3 3 4"').has(outcome="wrong_system", scatter_pc=300)
    r = table.ann("/ship show")
    assert ("Decoy" in r, "Uncharted" in r) == (found, not found)


def test_a_hazard_must_be_dealt_with_first(table):
    table.ann("/ship add name:Kestrel")
    r = table.ann('/jump course:Sol-Tau skill:4 dice:"5 5 5 4 2"').has(outcome="hazard")
    assert "comet" in r and "Evade" in r.buttons and "Piloting" in r.details
    assert table.ann(JUMP).refused


def test_a_stock_ship_leaves_nothing_on_the_chart(table):
    before = table.gm("/chart list uncharted:true").text
    table.ann('/jump course:Sol-Tau skill:14 dice:"6 6 4 2 1"').has(outcome="diverted")
    table.ann(JUMP).has(outcome="arrived")
    assert table.gm("/chart list uncharted:true").text == before


def test_the_colour_follows_the_outcome(table):
    rolls = [
        table.ann(f'/jump course:Sol-Tau skill:14 dice:"{dice}"') for dice in ("3 3 4", "6 6 4", "6 6 6")
    ]
    assert len({r.messages[0].payload["embeds"][0]["color"] for r in rolls}) == 3


def test_a_preview_shows_exact_odds_and_changes_nothing(table, rig):
    table.gm("/course add name:Murk from:Sol to:There distance:400 malf:12")
    table.ann("/ship add name:Kestrel")
    before = table.export(), rig.rng.getstate()
    r = table.ann("/jump course:Murk skill:14 preview:true")
    # Of 216 rolls, 135 are under Malf, 4 are critical failures, and 77 are left.
    assert all(odds in r for odds in ("62.5% arrives", "35.6% diverted", "0.9% wrong system", "0.9% hazard"))
    assert (table.export(), rig.rng.getstate()) == before


def test_a_secret_jump_is_held_until_it_is_revealed_as_rolled(table, rig):
    table.ann("/ship add name:Kestrel")
    held = table.gm(f"{JUMP} secret:true")
    assert "Tau Ceti" in held and held.public and "Tau" not in held.seen_by("ann")
    assert "Tau Ceti" not in table.ann("/ship show")
    assert table.ann(JUMP).refused and table.gm(JUMP).refused and table.ann("/gm reveal").refused
    state = rig.rng.getstate()
    assert "2 h 56 min" in table.gm("/gm reveal").seen_by("ann")
    assert rig.rng.getstate() == state
    assert "Tau Ceti" in table.ann("/ship show")


def test_a_reveal_takes_the_newest_roll_or_the_entry_named(table):
    entries = {}
    for name in ("Kestrel", "Merlin", "Osprey"):
        table.ann(f"/ship add name:{name}")
        entries[name] = table.gm(f"{JUMP} ship:{name} secret:true").logged[0]["n"]
    assert "Kestrel" in table.gm(f"/gm reveal entry:{entries['Kestrel']}")
    assert table.gm(f"/gm reveal entry:{entries['Kestrel']}").refused
    assert "Osprey" in table.gm("/gm reveal")
    table.gm("/gm discard")
    assert "Arrived at Tau Ceti" in table.ann(f"{JUMP} ship:Merlin")


@pytest.mark.parametrize("where", ["thread", "forum"])
def test_a_jump_is_answered_in_its_thread(table, where):
    r = table.ann(JUMP, where=where).has(outcome="arrived")
    assert r.public and {message.where for message in r.messages} == {where}


def test_suggestions_match_anywhere_and_start_from_the_ship(table):
    assert set(table.ann.suggest("/jump course:TAU")) >= {"Sol-Tau", "Tau-Indi", "Eridani-Tau"}
    table.ann("/ship add name:Kestrel at:Wezen")
    offered = table.ann.suggest('/jump course:""')
    assert set(offered[:2]) == {"Naos-Wezen", "Rigel-Wezen"} and len(set(offered)) == 25
