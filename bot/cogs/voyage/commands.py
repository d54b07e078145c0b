from typing import Any

from pydantic import ConfigDict

from bot.cogs.voyage.destinations import suggestions
from bot.cogs.voyage.drives import drive_names
from bot.engine.options import flag, option
from bot.play.options import OnShip
from bot.play.voyages import CANCEL, FLY_ALL, NEXT_LEG


def _level(description: str) -> Any:
    return option(description, -10, 200)


class Go(OnShip):
    """Plan a whole voyage, then fly it with one button"""

    verb = "go"

    to: str | None = option(
        "A place, a system or a ship in view; else where it is already bound",
        suggest=suggestions,
        longest=170,
    )
    land: bool | None = option("Enter and land at the end")
    drive: str | None = option("torch, rocket or thrusters; else the one that is fitted", suggest=drive_names)
    skill: int | None = _level("Astrogation or navigation in the drive's book, if not the crew's")
    pilot: int | None = _level("Piloting in the drive's book, if not the crew's")
    preview: bool = flag("Show the plan and save nothing")


class Flying(OnShip):
    """A form's answers come as further options, each named by a skill's key."""

    model_config = ConfigDict(extra="allow")
    slash = False


class NextLeg(Flying):
    verb = NEXT_LEG.verb


class FlyAll(Flying):
    verb = FLY_ALL.verb


class Remember(Flying):
    verb = "voyage skills"


class Cancel(OnShip):
    verb = CANCEL.verb
    slash = False
