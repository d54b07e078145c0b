"""The readings of this book that a GM may change."""

from typing import Literal

from pydantic import Field

from rules.house import HouseRules


class BurnRules(HouseRules):
    """This book's house rules."""

    jump_limit: Literal["warn", "enforce"] = Field(
        default="warn", description="Whether a 2d6 jump inside 100 diameters is refused"
    )
    drive_attack: Literal["pass-and-beat", "beat"] = Field(
        default="pass-and-beat", description="Whether a drive attack on an evading ship must also reach 12"
    )
