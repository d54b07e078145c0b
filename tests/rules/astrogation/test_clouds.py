import pytest

from rules.astrogation.clouds import Weather, piloting_task, visibility_after, weather
from rules.space.crew import Hand


def test_the_die():
    assert [weather(face) for face in range(1, 7)] == ["through", "eases", "same", "same", *["worsens"] * 2]


@pytest.mark.parametrize(
    ("km", "eased", "worsened", "penalty"),
    [(10, 30, 10, -4), (30, 100, 10, -3), (100, 300, 30, -2), (300, 1000, 100, -1), (1000, 1000, 300, 0)],
)
def test_visibility(km, eased, worsened, penalty):
    changes = Weather.EASES, Weather.SAME, Weather.WORSENS
    assert [visibility_after(km, change) for change in changes] == [eased, km, worsened]
    assert piloting_task(Hand(12, "Piloting"), km).target == 12 + penalty
