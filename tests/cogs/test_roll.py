import pytest


@pytest.mark.parametrize(
    ("text", "dice", "total"),
    [("3d6+2", "1 2 3", 8), ("2d-1", "6 6", 11), ("d100", "100", 100), ("4d6x10", "1 1 2 3", 70)],
)
def test_everyday_dice(table, text, dice, total):
    r = table.ann("/roll reason:Loot", text=text, dice=dice).has(total=total)
    assert r.public and f"Loot: {total}" in r


def test_refusals_state_the_limits(table):
    for options, hint in [
        ("text:101d6", "100 dice"),
        ("text:d1001", "1,000 sides"),
        ("text:d4 dice:5", "1 to 4"),
    ]:
        r = table.ann(f"/roll {options}")
        assert r.refused and hint in r


def test_the_largest_roll_fits_a_card_even_in_a_dm(table):
    assert "100d1000" in table.ann("/roll text:100d1000", where="dm")
    assert "too many results" in table.ann("/roll text:100d1000 preview:true")


def test_a_preview_gives_the_odds_and_then_rolls(table):
    assert "averaging 1,501.5" in table.ann("/roll text:3d1000 preview:true")
    assert "7.0% for 1 to 7" in table.ann("/roll text:d100 preview:true")
    r = table.ann("/roll text:2d6 preview:true")
    assert "16.7% for 7" in r and not r.logged
    assert 2 <= table.ann.click("Roll it").facts["total"] <= 12


def test_a_secret_roll_waits_to_be_revealed(table):
    assert "777" not in table.gm("/roll text:d1000 dice:777 secret:true").seen_by("ann")
    assert "777" in table.gm("/gm reveal").seen_by("ann")
