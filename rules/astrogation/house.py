"""The readings of this book that a GM may change."""

from typing import Literal

from pydantic import Field

from rules.house import HouseRules


class AstrogationRules(HouseRules):
    """The defaults are the standard readings."""

    exceptional_margin: int = Field(default=5, ge=1, le=20, description="Success by this much is exceptional")
    marginal_failure: int = Field(default=1, ge=0, le=9, description="Failure by at most this is marginal")
    track_windows: bool = Field(
        default=False, description="Work out off-window hours from the ship's position"
    )
    scatter_unit: float = Field(
        default=100, ge=0.01, le=10_000, description="Parsecs of misjump scatter for each point of failure"
    )
    tow_reach: Literal["subtract", "scale"] = Field(
        default="subtract",
        description="Towing cuts Reach by towed ÷ tug volume, or scales it by tug ÷ combined",
    )
    uncharted_penalty: int = Field(
        default=-2, ge=-10, le=10, description="Penalty for plotting from or to an uncharted system"
    )
    range_rounding: Literal["down", "up"] = Field(
        default="down", description="Which way a trip's distance rounds on the range table"
    )


STANDARD = AstrogationRules()
