import math
from datetime import datetime, timedelta

import pytest

from rules.space.sky import position_au


def apart_au(first, second, day):
    days = (datetime.fromisoformat(day) - datetime(2000, 1, 1, 12)) / timedelta(days=1)
    return math.dist(position_au(first, days), position_au(second, days))


@pytest.mark.parametrize(
    ("body", "day", "au"),
    [
        ("Mars", "2026-01-01", 2.4107),
        ("Mars", "2003-08-27", 0.3727),  # close approaches
        ("Jupiter", "2022-09-26", 3.953),
        ("Ceres", "2023-03-21", 1.599),
    ],
)
def test_distances_from_earth(body, day, au):
    assert apart_au("Earth", body, day) == pytest.approx(au, rel=0.01 if body == "Ceres" else 0.001)


@pytest.mark.parametrize("day", ["1900-01-01", "2250-03-14", "3000-07-01"])
@pytest.mark.parametrize(
    ("moon", "planet", "km"),
    [
        ("Moon", "Earth", 384_400),
        ("Io", "Jupiter", 421_700),
        ("Europa", "Jupiter", 671_000),
        ("Ganymede", "Jupiter", 1_070_400),
        ("Callisto", "Jupiter", 1_882_700),
        ("Titan", "Saturn", 1_221_900),
    ],
)
def test_moons_keep_to_their_planets(moon, planet, km, day):
    assert apart_au(moon, planet, day) * 149_597_871 == pytest.approx(km, rel=0.08)
