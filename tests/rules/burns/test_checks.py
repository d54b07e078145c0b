"""Everything in the book that rolls, and its odds."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from icepool import d6

from rules.burns.checks import Throw
from rules.burns.high_g import Ordeal
from rules.burns.moves.attack import Duel, damage_dice
from rules.burns.moves.jump import passage_odds, roll_passage
from rules.dice import Dice

KEPT = {None: 2 @ d6, "boon": d6.highest(3, 2), "bane": d6.lowest(3, 2)}


def every_roll(count, play):
    seen = Counter(play(Dice(faces)) for faces in product(range(1, 7), repeat=count))
    return {result: Fraction(ways, 6**count) for result, ways in seen.items()}


@pytest.mark.parametrize("edge", KEPT)
def test_effect_matches_icepool(edge):
    throw, effect = Throw("", 1, 8, edge=edge), KEPT[edge] + 1 - 8
    expected = {value: effect.probability(value) for value in effect}
    assert dict(iter(throw.odds())) == expected
    assert every_roll(3, lambda dice: throw.roll(dice).effect) == expected


def test_a_jumps_odds_match_every_roll():
    plot, heading = Throw("", -2, 4), Throw("", -3, 4)

    def play(dice):
        passage = roll_passage(plot, heading, dice)
        return passage.correction_burns if passage.jumped else None

    assert dict(iter(passage_odds(plot, heading))) == every_roll(4, play)


@pytest.mark.parametrize(
    ("thrust", "attacker", "defender", "dice"),
    [
        (3, 299, 200, 3),
        (3, 300, 200, 4),
        (3, 200, 299, 3),
        (3, 200, 300, 2),
        (3, 200, 900, 1),
        (0.5, 9, 9, 1),
    ],
)
def test_size_counts_in_whole_hundreds(thrust, attacker, defender, dice):
    assert damage_dice(thrust, attacker, defender) == dice


@pytest.mark.parametrize(
    ("gs", "target", "checks_in_12_min", "success", "failure"),
    [
        ((2, 2.9), 4, 2, (0, False, 0), (-1, False, 0)),
        ((3, 3.9), 6, 2, (-1, False, 0), (-2, False, 0)),
        ((4, 4.9), 8, 2, (-1, False, 0), (-2, True, 0)),
        ((5, 6.9), 10, 12, (-2, False, 0), (-2, True, 0)),
        ((7, 10.9), 12, 12, (-2, False, 0), (-2, True, 0)),
        ((11, 15.9), 12, 12, (-3, False, 0), (-4, True, 1)),
    ],
)
def test_the_high_g_table(gs, target, checks_in_12_min, success, failure):
    for g in gs:
        pilot = 0 if g >= 4 else None
        assert Ordeal("", target - 7, pilot, g).endure(Dice([3, 4]))[0] == success
        assert Ordeal("", target - 7, pilot, g).endure(Dice([3, 3]))[0] == failure
        assert Ordeal("", 0, pilot, g, minutes=12).checks == checks_in_12_min


@pytest.mark.parametrize(
    ("g", "end", "pilot", "harm", "rolled"),
    [
        (1.9, -9, None, (0, False, 0), False),
        (2, -9, 0, (0, False, 0), False),
        (2, -9, None, (-1, False, 0), True),
        (3, -9, 1, (-1, False, 0), False),
        (3, -1, 0, (-2, False, 0), True),
        (3, -2, 0, (-2, True, 0), True),
        (4, 3, 3, (-1, False, 0), True),
        (4, 3, 2, (-2, True, 0), True),
        (10, 10, None, (-2, False, 0), True),
        (11, 10, None, (-4, True, 1), False),
        (16, 10, 9, (-4, True, 1), False),
    ],
)
def test_what_pilot_skill_does_for_a_roll_of_two(g, end, pilot, harm, rolled):
    result, rolls = Ordeal("", end, pilot, g).endure(Dice([1, 1]))
    assert (result, bool(rolls)) == (harm, rolled)


def test_a_long_burn_carries_its_penalty_and_ends_at_a_blackout():
    harm, rolls = Ordeal("", 0, None, 4, minutes=30).endure(Dice([4, 4, 4, 4]))
    assert [roll.effect for roll in rolls] == [0, -1]
    assert harm.unconscious


@pytest.mark.parametrize("g", [2, 3, 4])
def test_a_long_burns_odds_match_every_roll(g):
    ordeal = Ordeal("", -1, None, g, minutes=7)
    assert dict(iter(ordeal.odds())) == every_roll(4, lambda dice: ordeal.endure(dice)[0])


@pytest.mark.parametrize("must_pass", [True, False])
def test_an_attacks_odds_match_icepool_and_every_roll(must_pass):
    attack = Throw("", 2, 12)
    duel, ours, theirs = Duel(attack, Throw("", 1, 8), 1, must_pass), 2 @ d6 + 2 - 12, 2 @ d6 + 1 - 8
    opposed = (ours > (theirs.clip(min_outcome=-1) if must_pass else theirs)).probability(True)
    assert duel.odds().chance() == opposed
    assert every_roll(4, lambda dice: duel.roll(dice).hit)[True] == opposed
    assert Duel(attack, None, 1, must_pass).odds().chance() == Fraction(6, 36)
