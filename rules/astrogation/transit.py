"""A torch trip: the range penalty, and the time that poor flying adds."""

import math
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from rules.astrogation.checks import Task
from rules.astrogation.house import AstrogationRules
from rules.exact import exact
from rules.odds import Odds

PLOT_MINUTES = 30
SOLO = -4
_DECADE = (2, 3, 5, 7, 10, 15)


def range_step(step: int) -> Fraction:
    """The range table, continued both ways. Step 0 is 2, and six steps are ×10."""
    decades, place = divmod(step, len(_DECADE))
    return _DECADE[place] * Fraction(10) ** decades


def range_modifier(distance_au: float, rules: AstrogationRules) -> int:
    distance = exact(distance_au)
    if rules.range_rounding == "up":
        return -next(step for step in count() if range_step(step) >= distance)
    return -next(step for step in count() if range_step(step + 1) > distance)


def delay_percent(worse_margin: int) -> float:
    return float(range_step(4 - worse_margin))


def delayed_hours(base_hours: float, worse_margin: int) -> float:
    return base_hours * (1 + delay_percent(worse_margin) / 100)


def margin_odds(navigator: Task, pilot: Task) -> Odds[int]:
    """The worse of the two margins."""
    piloting = pilot.odds().map(lambda result: result.margin)
    return navigator.odds().then(lambda result: piloting.map(lambda margin: min(margin, result.margin)))


class Orbit(NamedTuple):
    radius_au: float
    angle_deg: float | None


def between_orbits_au(first: Orbit, second: Orbit) -> float:
    """A quarter turn apart, unless both angles are charted."""
    turn = 90 if first.angle_deg is None or second.angle_deg is None else first.angle_deg - second.angle_deg
    angle = math.radians(turn)
    return math.hypot(
        first.radius_au - second.radius_au * math.cos(angle), second.radius_au * math.sin(angle)
    )
