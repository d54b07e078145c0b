"""The reaction drive and its tank. Fuel is counted in points: one Thrust for one burn."""

from pydantic import Field

from rules.space.parts import Condition, Fitting, Part

BURN_HOURS = 0.1
KMS_PER_POINT = 3.6  # 1 G is 10 m/s² in this book


class Rocket(Fitting):
    key = "rocket"

    tons: float = Field(default=200, gt=0)
    thrust: float = Field(default=1, gt=0)
    hours: float = Field(default=1, gt=0)
    advantages: int = Field(default=0, ge=0, le=3)
    tl: int = Field(default=11, ge=0)
    jump: int = Field(default=2, ge=0)

    @property
    def tank(self) -> float:
        return tidy(self.thrust * self.hours * 10)


class RocketFuel(Part):
    key = "rocket-fuel"

    spent: float = Field(default=0, ge=0)


class Disabled(Condition):
    key = "drive-disabled"
    label = "without its reaction drive"
    remedy = "/ship repair mends it."
    repairable = True


def tidy(value: float) -> float:
    """Drop floating-point dust, so that three burns of braking undo three of thrust exactly."""
    return round(value, 9) + 0.0
