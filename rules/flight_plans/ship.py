"""This book's fitting and conditions."""

from pydantic import Field

from rules.space.parts import Activity, Condition, Fitting

DANGERS = ("a collision course", "atmospheric drag", "an unstable orbit")


class Thrusters(Fitting):
    key = "thrusters"

    size: float = Field(default=10, gt=0)
    thrust: float = Field(default=10, gt=0)
    maneuver: int = 0
    engine_damage: int = Field(default=0, ge=0)


class OffCourse(Condition):
    key = "off-course"
    label = "off course"
    remedy = "Fly /maneuver kind:correction, or carry on with the plan."
    local = True

    inserting: str | None = None  # the body, if the correction completes an insertion


class Imperilled(Condition):
    key = "fumbled"
    label = "in peril after a Fumble"
    remedy = "A successful /maneuver kind:correction gets it out."
    blocked = frozenset({Activity.JUMP, Activity.TRAVEL})
    local = True

    danger: str = DANGERS[-1]

    def describe(self) -> str:
        return f"in peril: {self.danger}"
