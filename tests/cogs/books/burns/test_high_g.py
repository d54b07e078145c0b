import pytest

PILOTING = '/check sheet:pilot-dm dice:"4 4"'


@pytest.mark.parametrize(
    ("options", "felt", "penalty", "unconscious"),
    [
        ("g:5 suit:1 seat:true", 4, -1, False),
        ("g:4", 4, -2, True),
        ("g:4 pilot:1", 4, -1, False),
        ("g:4 suit:2 drugs:true", 1, 0, False),
        ("g:11 modifier:20 pilot:0", 11, -3, False),
        ("g:11 modifier:20 pilot:-3", 11, -4, True),
    ],
)
def test_one_check(table, options, felt, penalty, unconscious):
    table.ann(f'/burn gloc {options} skill:0 dice:"3 4"').has(
        felt_g=felt, penalty=penalty, unconscious=unconscious
    )


def test_a_long_burn_repeats_the_check(table):
    assert "11.6% that nobody" in table.ann("/burn gloc g:4 skill:0 minutes:12 preview:true")  # 15/36 × 10/36
    table.ann('/burn gloc g:4 skill:0 minutes:12 dice:"4 4 4 4"').has(unconscious=True)


def test_the_whole_crew_checks_in_order_of_name(crewed):
    crewed.bob("/crew add name:Oz station:engineer")
    assert "Oz's END DM" in crewed.ann("/burn gloc g:4")
    r = crewed.ann('/burn gloc g:4 crew:true skill:-1 dice:"3 4 4 4"').has(unconscious=True)
    assert "Iri: DM−1" in r and "Oz: unconscious" in r
    assert "Unconscious" in crewed.bob("/crew show name:Oz")
    crewed.gm("/gm undo")
    assert "Unconscious" not in crewed.bob("/crew show name:Oz")


def test_a_penalty_lasts_until_an_easy_hour_has_passed(crewed):
    crewed.ann("/ship rocket thrust:3")
    crewed.ann("/burn gloc g:3").has(penalty=-1)
    for line, effect in [
        ("/burn thrust", 0),
        ("/gm advance hours:0.9", 0),
        ("/burn thrust thrust:2", 0),
        ("/gm advance hours:0.9", 0),
        ("/burn thrust thrust:1", 1),
    ]:
        crewed.gm(line)
        crewed.ann(PILOTING).has(effect=effect)


def test_an_unconscious_pilot_comes_round_after_the_burn(crewed):
    crewed.ann('/burn gloc g:4 dice:"1 1"')
    attack = '/burn attack target:Hulk tons:200 evade:false dice:"6 6 1"'
    assert "unconscious" in crewed.ann(attack)
    crewed.ann("/burn thrust")
    assert "−2 high G" in crewed.ann(attack).has(hit=False)


def test_the_gm_decides_from_sixteen_g(crewed):
    crewed.gm("/gm setup channel:gm-room")
    assert "waits" not in crewed.ann('/burn gloc g:16 suit:1 dice:"1 1"').has(end_lost=1)
    assert "END −1 for good" in crewed.ann("/crew show name:Iri")
    crewed.gm("/gm undo")
    assert "waits" in crewed.ann("/burn gloc g:16")
    r = crewed.gm.submit(crewed.gm.click("Edit"), {"kind": "holds on"}).has(penalty=-3, unconscious=False)
    assert "Iri: DM−3" in r.seen_by("ann")


def test_a_hard_burn_offers_the_crews_checks(crewed):
    crewed.ann("/ship rocket thrust:3")
    assert "High-G checks" not in crewed.ann("/burn thrust thrust:1").buttons
    for line in (
        "/burn thrust",
        "/burn attack target:Hulk tons:200 evade:false",
        "/burn trip body:Earth burns:0",
    ):
        crewed.ann(line)
        assert "Iri: DM−1" in crewed.ann.click("High-G checks").has(felt_g=3)


def test_the_button_asks_for_an_end_dm_that_no_sheet_has(kestrel):
    kestrel.ann("/ship rocket thrust:2")
    kestrel.ann("/burn thrust")
    kestrel.ann.submit(kestrel.ann.click("High-G checks"), {"skill": "2"}).has(felt_g=2, penalty=0)


def test_a_typed_pilot_level_is_only_the_pilots(crewed):
    crewed.bob("/crew add name:Oz station:engineer")
    r = crewed.ann('/burn gloc g:3 crew:true skill:0 pilot:2 dice:"1 2"')
    assert "Pilot 2 passes" in r.details and "Oz: DM−2" in r
    assert crewed.ann("/burn gloc g:3 crew:true character:Iri").refused


def test_lost_end_counts_against_later_end_checks(crewed):
    crewed.ann('/burn gloc g:11 dice:"1 1"').has(end_lost=1)
    crewed.ann("/wait hours:2")
    assert "−1 lost END" in crewed.ann('/burn gloc g:4 dice:"3 4"').has(unconscious=True)
    crewed.ann("/wait hours:2")
    crewed.ann('/check sheet:end-dm dice:"4 4"').has(effect=-1)
    crewed.ann(PILOTING).has(effect=1)


def test_a_burn_with_no_warning_hurts_the_crew(crewed):
    crewed.ann("/burn thrust warned:false dice:5")
    crewed.ann("/burn thrust warned:false dice:6")
    assert "11" in crewed.ann("/crew show name:Iri")


def test_strain_and_blackouts_count_in_other_books(crewed):
    crewed.ann("/crew skill name:Iri skill:piloting level:14")
    crewed.ann('/burn gloc g:4 dice:"1 1"')
    assert "unconscious" in crewed.ann("/check sheet:piloting")
    crewed.ann("/wait hours:0.1")
    crewed.ann("/check sheet:piloting").has(target=12)
