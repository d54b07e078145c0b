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
