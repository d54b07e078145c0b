"""Where a system's jump window lies this week."""

from typing import NamedTuple

from rules.bodies import KM_PER_AU
from rules.dice import Dice
from rules.odds import Odds, totals

WEEK_HOURS = 168
SUN_RADIUS_AU = 695_700 / KM_PER_AU
SIDES = (4, 6, 8, 10, 12, 20)


class WindowRoll(NamedTuple):
    selector: int
    faces: tuple[int, ...]
    distance_au: float


def nearest_au(radius_suns: float) -> float:
    return 3 + 2 * radius_suns * SUN_RADIUS_AU


def window_au(total: int, radius_suns: float) -> float:
    return max(total + 1, nearest_au(radius_suns))


def roll_window(radius_suns: float, dice: Dice) -> WindowRoll:
    selector = dice.die()
    faces = dice.roll(2, SIDES[selector - 1])
    return WindowRoll(selector, faces, window_au(sum(faces), radius_suns))


def window_odds(radius_suns: float) -> Odds[float]:
    return (
        Odds.among(SIDES)
        .then(lambda sides: totals(2, sides))
        .map(lambda total: window_au(total, radius_suns))
    )
