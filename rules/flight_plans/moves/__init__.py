"""What a ship can do under this book."""

from rules.flight_plans.moves.check import PercentileCheck, PercentileChecked
from rules.flight_plans.moves.maneuver import FlyManeuver, Maneuvered
from rules.flight_plans.moves.plan import FlyPlan, PlanFlown, Simulate, Simulated

__all__ = [
    "FlyManeuver",
    "FlyPlan",
    "Maneuvered",
    "PercentileCheck",
    "PercentileChecked",
    "PlanFlown",
    "Simulate",
    "Simulated",
]
