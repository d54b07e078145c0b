"""This book's skills, fitting and conditions."""

from typing import Self

from pydantic import Field

from rules.space.crew import Skill
from rules.space.parts import JUMPING, Activity, Condition, Fitting, Part
from rules.space.state import ShipState

NAVIGATION = Skill("space-navigation", "Space Navigation %", "navigator", 0, 200, "navigation")
PILOT = Skill("space-pilot", "Space Pilot %", "pilot", 0, 200, "piloting")
DANGERS = ("a collision course", "atmospheric drag", "an unstable orbit")

_UNTIL_CORRECTED = JUMPING | {Activity.TRAVEL, Activity.ENTER, Activity.LAND}


class Thrusters(Fitting):
    """What a ship maneuvers with. They cost time and no fuel."""

    key = "thrusters"
    mended = "Engine damage is mended"

    size: float = Field(default=10, gt=0)
    thrust: float = Field(default=10, gt=0)
    maneuver: int = 0
    engine_damage: int = Field(default=0, ge=0)

    def repaired(self) -> Self:
        """With no engine damage."""
        return self.model_copy(update={"engine_damage": 0})


class Departing(Part):
    """The ship has made its transfer burn, and has yet to coast away."""

    key = "departing"
    of_world = True


class OffCourse(Condition):
    """A maneuver has failed, and the ship owes a correction."""

    key = "off-course"
    label = "off course"
    remedy = "Fly /maneuver kind:correction, or carry on with the plan."
    mended_by = ("maneuver", "flightplan fly")
    blocked = _UNTIL_CORRECTED
    local = True

    inserting: str | None = None  # a world's id, if the correction completes an insertion there
    braking_kms: float | None = Field(default=None, ge=0)  # what that insertion's thrust paid for


class Imperilled(Condition):
    """A navigator has fumbled. The GM tells what the danger does."""

    key = "fumbled"
    label = "in peril after a Fumble"
    remedy = "A successful /maneuver kind:correction gets it out."
    mended_by = ("maneuver",)
    blocked = _UNTIL_CORRECTED
    local = True

    danger: str = DANGERS[-1]

    def describe(self) -> str:
        """With its danger."""
        return f"in peril: {self.danger}"


def owes_correction(ship: ShipState) -> bool:
    """Whether it is off course or in peril."""
    return ship.has(OffCourse) or ship.has(Imperilled)
