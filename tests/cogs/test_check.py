import pytest


@pytest.mark.parametrize(
    ("options", "target", "roll", "margin", "grade"),
    [
        ('skill:14 dice:"1 1 3"', 14, 5, 9, "exceptional_success"),
        ('skill:14 modifier:1 dice:"1 1 3"', 15, 5, 10, "critical_success"),
        ("skill:6 modifier:-3 dice:1,1,2", 3, 4, 0, "critical_success"),
        ('skill:20 dice:"6 6 5"', 20, 17, -1, "marginal_failure"),
        ('skill:5 dice:"5 5 5"', 5, 15, -10, "critical_failure"),
    ],
)
def test_a_check_is_public_and_logged(table, options, target, roll, margin, grade):
    r = table.ann(f"/check {options}").has(target=target, roll=roll, margin=margin, grade=grade)
    assert r.public and grade.replace("_", " ") in r.text.lower()
    assert (r.logged[0]["n"], r.logged[0]["command"]) == (1, "check")


@pytest.mark.parametrize(
    ("options", "hint"),
    [
        ("", "skill"),
        ("skill:6 modifier:-4", "3"),
        ("skill:6 modifier:-4 preview:true", "3"),
        ('skill:12 dice:"7 1 1"', "7"),
        ("skill:12 dice:lots", "lots"),
        ("skill:12 secret:true", "GM"),
        ("skill:12 book:chess", "chess"),
    ],
)
def test_refusals_name_their_cause(table, options, hint):
    r = table.ann(f"/check {options}")
    assert r.refused and hint in r


def test_the_card_marks_entered_and_unused_dice(table):
    assert "Entered" not in table.ann("/check skill:12")
    r = table.ann('/check skill:12 dice:"1 2 3 6 5"')
    assert "1 2 3" in r and "not used: 6 5" in r


def test_a_preview_shows_exact_odds_and_rolls_nothing(table, rig):
    state = rig.rng.getstate()
    r = table.ann("/check skill:13 modifier:-2 preview:true")
    assert "62.5%" in r and not r.logged
    assert rig.rng.getstate() == state


def test_a_secret_check_waits_for_its_reveal(table):
    held = table.gm('/check skill:12 secret:true dice:"6 6 6"')
    assert held.public and "critical" in held.text.lower()
    assert "critical" not in held.seen_by("ann").lower()
    assert "critical" in table.gm("/gm reveal").seen_by("ann").lower()
    assert table.gm("/gm reveal").refused
