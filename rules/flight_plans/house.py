"""The readings of this book that a GM may change."""

from pydantic import Field

from rules.house import HouseRules


class FlightRules(HouseRules):
    """The figures that the source leaves out or leaves in doubt."""

    modifier_cap: int = Field(
        default=60, ge=0, le=500, description="Modifiers together stay within plus or minus this"
    )
    verified_bonus: int = Field(
        default=20, ge=0, le=100, description="Bonus for a plan that traffic control verified"
    )
    gravity_assist: int = Field(default=30, ge=0, le=100, description="The Threshold of a gravity assist")
