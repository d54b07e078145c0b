import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d

from rules.dice import Dice
from rules.errors import Refusal
from rules.expressions import bounds, expression_odds, read_expression, roll_expression


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("3d6+2", 3 @ d(6) + 2),
        ("2d-1", 2 @ d(6) - 1),
        ("d100", d(100)),
        ("D%", d(100)),
        ("4d6x10", (4 @ d(6)) * 10),
        ("２d６ − d4 × 2", 2 @ d(6) - d(4) * 2),
        ("-d8+2*3", 6 - d(8)),
    ],
)
def test_odds_and_bounds_match_icepool(text, die):
    terms = read_expression(text)
    assert dict(iter(expression_odds(terms))) == {total: die.probability(total) for total in die}
    assert bounds(terms) == (die.min_outcome(), die.max_outcome())


@pytest.mark.parametrize(
    ("allowed", "refused"),
    [
        ("100d6", "101d6"),
        ("50d6+50d4", "50d6+51d4"),
        ("d1000", "d1001"),
        ("d2", "d1"),
        ("1d", "0d"),
        ("+d" * 10, "+d" * 11),
    ],
)
def test_the_limits(allowed, refused):
    assert read_expression(allowed)
    with pytest.raises(Refusal):
        read_expression(refused)


@pytest.mark.parametrize("text", ["", "fish", "3d6+", "2d6 3", "1.5d6", "d6d6", "(d6)", "d6/2", "9" * 30])
def test_nonsense_is_refused(text):
    with pytest.raises(Refusal, match="Try 3d6"):
        read_expression(text)


@given(st.text("0123456789d+-x% ٣", max_size=8) | st.from_regex(r"(-\d?d[2-9]?(x\d)?){1,3}", fullmatch=True))
def test_any_text_is_refused_or_rolls_within_its_bounds(text):
    try:
        terms = read_expression(text)
    except Refusal:
        return
    low, high = bounds(terms)
    assert (
        low
        <= sum(t.value(faces) for t, faces in zip(terms, roll_expression(terms, Dice()), strict=True))
        <= high
    )
