from collections import Counter
from fractions import Fraction

import icepool
import pytest

from rules.dice import Dice
from rules.errors import Refusal
from rules.modifiers import Modifier
from rules.surface import landing
from rules.surface.pools import Pool, net, read_results


def pool(skill, difficulty, boons=0, banes=0):
    return Pool("", skill, difficulty, "", (Modifier("up", boons), Modifier("down", -banes)))


def reference(faces, skill, difficulty, boons=0, banes=0, other="c"):
    """Chances of (net Successes, Calamities), or with other="a" of (net Successes, net Advantages)."""

    def worth(face):
        n = Counter(face)
        return icepool.Vector(
            (n["s"] + n["r"] - n["f"] - n["c"], n["c"] if other == "c" else n["a"] - n["t"])
        )

    total = icepool.Die([icepool.Vector((0, 0))])
    for sides in (
        [faces.skill] * skill + [faces.difficulty] * difficulty + [faces.boon] * boons + [faces.bane] * banes
    ):
        total += icepool.Die([worth(face) for face in sides])
    return [(*result, Fraction(weight, total.denominator())) for result, weight in total.items()]


@pytest.mark.parametrize(
    ("symbols", "expected", "passed"),
    [
        ("", (0, 0, 0, 0), False),
        ("sf", (0, 0, 0, 0), False),
        ("ssfatt", (1, -1, 0, 0), True),
        ("r", (1, 0, 1, 0), True),
        ("rc", (0, 0, 1, 1), False),
        ("ssc", (1, 0, 0, 1), True),
    ],
)
def test_symbols_cancel(symbols, expected, passed):
    assert (net(symbols), net(symbols).passed) == (expected, passed)


def test_entered_results():
    assert read_results("S s,A; ; -；c") == ["ssa", None, "", "c"]
    with pytest.raises(Refusal, match="x"):
        read_results("sx")


def test_a_roll_reads_each_die_from_its_faces(tables):
    faces = tables.dice.model_copy(
        update=dict.fromkeys(("skill", "difficulty", "boon", "bane"), ("s", "f", "at"))
    )
    assert pool(2, 1, 1, 1).roll(faces, Dice([1, 1, 2, 3, 1])).symbols == "ssfats"


@pytest.mark.parametrize("dice", [(0, 1), (3, 2), (4, 5, 2, 1), (1, 3, 0, 3)])
def test_odds_agree_with_icepool(tables, dice):
    expected = Counter()
    for successes, calamities, chance in reference(tables.dice, *dice):
        expected[successes > 0, calamities > 0] += chance
    assert dict(pool(*dice).odds(tables.dice).map(lambda n: (n.passed, n.calamities > 0))) == expected


def test_entry_odds_agree_with_icepool(tables):
    falls = sum(chance for successes, _, chance in reference(tables.dice, 3, 2) if successes < 1)
    angles, expected = Counter(), Counter()
    for successes, advantages, chance in reference(tables.dice, 2, 2, other="a"):
        angles[(max(0, advantages), 0) if successes > 0 else (0, 1)] += chance
    for angle, plotted in angles.items():
        for successes, calamities, flown in reference(tables.dice, 3, 3, *angle):
            if calamities:
                expected["severe", True] += plotted * flown * falls
                expected["severe", False] += plotted * flown * (1 - falls)
            else:
                expected["normal" if successes > 0 else "rough", False] += plotted * flown
    assert dict(landing.entry_odds(pool(2, 2), pool(3, 3), pool(3, 2), tables.dice)) == expected


def test_a_calamity_is_always_possible_rare_at_average_and_likelier_when_harder(tables):
    chances = [pool(3, n).odds(tables.dice).chance(lambda r: r.calamities) for n in range(1, 6)]
    assert chances == sorted(set(chances)) and chances[0] > 0 and chances[1] < 0.1
