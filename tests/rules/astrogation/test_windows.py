import icepool
import pytest

from rules.astrogation.moves.windows import roll_window, window_odds
from rules.dice import Dice
from rules.errors import Refusal

SIDES = (4, 6, 8, 10, 12, 20)


@pytest.mark.parametrize(("selector", "sides"), list(enumerate(SIDES, 1)))
def test_the_first_die_selects_the_other_two(selector, sides):
    assert roll_window(1, Dice([selector, sides, sides])).distance_au == 2 * sides + 1
    with pytest.raises(Refusal):
        roll_window(1, Dice([selector, sides + 1, 1]))


@pytest.mark.parametrize(("suns", "au"), [(0, 3), (1, 3.0093), (760, 10.069)])
def test_a_window_is_never_nearer_than_the_star_allows(suns, au):
    assert roll_window(suns, Dice([1, 1, 1])).distance_au == pytest.approx(au, rel=1e-4)


def test_odds_agree_with_icepool():
    expected = icepool.Die([2 @ icepool.d(sides) + 1 for sides in SIDES])
    assert dict(window_odds(0)) == {au: expected.probability(au) for au in expected}
