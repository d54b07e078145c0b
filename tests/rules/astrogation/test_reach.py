from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.astrogation.checks import judge
from rules.astrogation.house import STANDARD, AstrogationRules
from rules.astrogation.reach import (
    effective_pc,
    exact,
    extended_pc,
    extension_percent,
    reach_modifier,
    towing_share,
)
from rules.astrogation.ship import Stardrive
from rules.errors import Refusal


def band(distance, reach, **more):
    return reach_modifier(exact(float(distance)), exact(float(reach)), **more).value


@pytest.mark.parametrize(
    ("first", "last", "modifier"),
    [(0.001, 249.999, 1), (250, 499.999, 0), (500, 749.999, -1), (750, 1000, -3), (1000.001, 1250, -5)],
)
def test_bands_at_their_edges(first, last, modifier):
    assert band(first, 1000) == band(last, 1000) == modifier
    assert band(last, 1000, long_reach=-2) == (-2 if modifier == -3 else modifier)


def test_beyond_the_last_band_is_refused():
    with pytest.raises(Refusal, match="Reach"):
        band(1250.001, 1000)


@given(st.integers(1, 10**7))
def test_edges_are_exact_for_any_decimal_reach(hundredths):
    reach = Decimal(hundredths) / 100
    assert [band(reach * quarters / 4, reach) for quarters in range(1, 6)] == [0, -1, -3, -3, -5]


def test_wormholes_divide_the_distance_by_their_product():
    assert effective_pc(3.3, [1.1, 2]) == Fraction(3, 2)


@pytest.mark.parametrize(("roll", "percent"), [(17, 0), (16, 0), (15, 2.5), (7, 22.5), (6, 25), (3, 25)])
def test_extension(roll, percent):
    assert extension_percent(judge(16, roll)) == percent
    assert extended_pc(Stardrive(), percent) == 1000 + 10 * percent


def test_a_tow_costs_its_share_of_the_volume():
    tug = Stardrive(volume=100)
    assert towing_share(tug, Stardrive(volume=30), STANDARD) == Fraction(7, 10)
    assert towing_share(tug, tug, AstrogationRules.model_validate({"tow-reach": "scale"})) == Fraction(1, 2)
    with pytest.raises(Refusal):
        towing_share(tug, tug, STANDARD)
