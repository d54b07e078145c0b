import random
from contextlib import suppress

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from icepool import Die, d

from rules.dice import Dice
from rules.errors import Refusal
from rules.expressions.counting import average_of, odds_of
from rules.expressions.reading import read_text

FATE, D66 = Die([-1, 0, 1]), 10 * d(6) + d(6)


def read(text):
    return read_text(text).expression


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("3d6+2", 3 @ d(6) + 2),
        ("2d-1", 2 @ d(6) - 1),
        ("D%", d(100)),
        ("4d6x10", (4 @ d(6)) * 10),
        ("２d６ − d4 × 2", 2 @ d(6) - d(4) * 2),
        ("-d8+2*3", 6 - d(8)),
        ("2d66", 2 @ D66),
        ("4dF", 4 @ FATE),
        ("4dFkh2", FATE.highest(4, 2)),
        ("2d66kl1", D66.lowest(2, 1)),
        ("4d6kh3", d(6).highest(4, 3)),
        ("10d10k5", d(10).highest(10, 5)),
        ("2d20kl1", d(20).lowest(2, 1)),
        ("4d6dl1", d(6).highest(4, 3)),
        ("5d8dh2", d(8).lowest(5, 3)),
        ("3d6!", 3 @ d(6).explode(depth=10)),
        ("6d10>=7", 6 @ d(10).map(lambda face: int(face >= 7))),
        ("3d6<3", 3 @ d(6).map(lambda face: int(face < 3))),
        ("3d-2x5", (3 @ d(6) - 2) * 5),
        ("6x 3d6 vs 12", 3 @ d(6)),
        ("2*(d4-(d6+1)x3)", (d(4) - (d(6) + 1) * 3) * 2),
    ],
)
def test_odds_and_bounds_match_icepool(text, die):
    assert dict(iter(odds_of(read(text)))) == {total: die.probability(total) for total in die}
    assert read(text).sum.bounds == (die.min_outcome(), die.max_outcome())
    assert average_of(read(text)) in (None, die.mean())


@pytest.mark.parametrize(
    ("text", "shown", "words"),
    [
        ("2d6 + -3", "2d6−3", ""),
        ("1d6 – −1.", "1d6+1", ""),
        ("3d-2x5", "(3d6−2)×5", ""),
        ("3d-2x5 vs 40", "(3d6−2)×5 vs 40", ""),
        ("3d6-2x5", "3d6−10", ""),
        ("3dx5", "3d6×5", ""),
        ("6x3d6", "6x 3d6", ""),
        ("6× 3d6", "6x 3d6", ""),
        ("6 × 3d6", "3d6×6", ""),
        ("2D20KH", "2d20kh1", ""),
        ("6d10 ≥ 7", "6d10≥7", ""),
        ("2d6>=8", "2d6 vs ≥8", ""),
        ("d20+5 >= 15 to hit", "1d20+5 vs ≥15", "to hit"),
        ("2d20kh1>10", "2d20kh1 vs >10", ""),
        ("3d6 Vs. 12", "3d6 vs 12", ""),
        ("3d6 damage", "3d6", "damage"),
        ("3d fire", "3d6", "fire"),
        ("3d6, for 2nd shot", "3d6", "2nd shot"),
        ("3d6 # xp", "3d6", "xp"),
        ("3d6 vs Goblin", "3d6", "vs Goblin"),
    ],
)
def test_how_text_is_read(text, shown, words):
    assert (str(read(text)), read_text(text).words) == (shown, words)


@pytest.mark.parametrize(
    ("allowed", "refused", "limit"),
    [
        ("50d6+50d4", "50d6+51d4", "100 dice"),
        ("20x 5d6", "17x 6d6", "100 dice"),
        ("20x d6", "21x d6", "20 times"),
        ("d1000", "d1001", "1,000 sides"),
        ("d2", "d1", "2 to"),
        ("1d", "0d", "one die"),
        ("+d" * 10, "+d" * 11, "10 terms"),
        ("(" * 5 + "d" + ")" * 5, "(" * 6 + "d" + ")" * 6, "5 deep"),
        ("d6 " + "a" * 197, "d6 " + "a" * 198, "200 characters"),
        ("999999999x999999", "(d6x999999999)x999999", "more than"),
        ("4d6kh4", "4d6kh5", "no more than"),
        ("4d6dl3", "4d6dl4", "at least one"),
        ("3d6! vs 5", "3d6!>5", "Exploding"),
        ("d6x2", "d6xd6", "plain number"),
        ("d8+2d6 fire", "d8 slashing + 2d6 fire", "before the words"),
    ],
)
def test_the_limits(allowed, refused, limit):
    assert read(allowed)
    with pytest.raises(Refusal, match=limit):
        read(refused)


@pytest.mark.parametrize("text", ["", "fish", "3d6+", "2d6 3", "1.5d6", "d6d6", "(d6", "d6 / 2"])
def test_nonsense_is_refused(text):
    with pytest.raises(Refusal, match="Try 3d6"):
        read(text)


@pytest.mark.parametrize("text", ["100d1000", "100d1000kh50", "100d100dl1", "100d6!", "d1000!", "100d66"])
def test_costly_odds_are_refused(text):
    with pytest.raises(Refusal, match="too many"):
        odds_of(read(text))


def test_a_die_stops_exploding_at_the_depth_of_its_odds():
    dice = Dice([6] * 12)
    assert (read("d6!").roll(dice)[0].total, dice.unused) == (66, (6,))


HANDFULS = st.from_regex(r"[1-4]?d([2-8]|66|F|%)?(!|[kd][hl]1?|(>=|<|=)[1-3])?|[0-9]", fullmatch=True)
SUMS = st.recursive(
    HANDFULS,
    lambda inner: st.builds(
        str.format, st.sampled_from(["{}+{}", "{} - {}", "({})x3+-{}", "2*({}-{})", "{}-{}x2"]), inner, inner
    ),
    max_leaves=4,
)
ROLLS = st.builds(
    "{}{}{}".format,
    st.sampled_from(["", "2x "]),
    SUMS,
    st.sampled_from(["", " vs 7", " vs >=-1", ">9", " hit"]),
)


@given(ROLLS | st.text("0123456789dfkhlvsx+-*%!()<>= ٣²×", max_size=10) | st.text(), st.integers())
@example("-(0)x-0", 0)
def test_any_text_is_refused_or_reads_back_and_rolls_within_its_odds(text, seed):
    try:
        expression = read(text)
    except Refusal:
        return
    assert read_text(str(expression)) == (expression, "")
    totals = [throw.total for throw in expression.roll(Dice(source=random.Random(seed)))]
    low, high = expression.sum.bounds
    assert low <= min(totals) <= max(totals) <= high
    with suppress(Refusal):
        assert all(map(odds_of(expression).of, totals))
