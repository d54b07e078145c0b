"""This book's fitting, and the conditions of ships and vehicles."""

from typing import Literal, get_args

from pydantic import Field

from rules.space.parts import EVERYTHING, JUMPING, Activity, Condition, Fitting, Part
from rules.surface.design import Count, Stat

HIGHEST_BAND = 5
NamedSystem = Literal["weapons", "drive", "lift emitters"]


class Airframe(Fitting):
    key = "airframe"

    scale: Count = 3
    speed: Count = 3
    handling: int = Field(default=0, ge=-10, le=10)
    armor: Count = 2
    hull: int = Field(default=20, ge=1)
    system: int = Field(default=15, ge=1)
    atmospheric: Literal["none", "limited", "yes"] = "yes"
    landing: bool = True

    @property
    def stand_ins(self) -> list[str]:
        """The figures that are still at a stock value of our own making."""
        stock = Airframe()
        return [stat for stat in get_args(Stat) if getattr(self, stat) == getattr(stock, stat)]


class Wear(Part):
    """The damage track. Damage counts up toward the points."""

    key = "wear"

    heat: int = Field(default=0, ge=0)
    hull: int = Field(default=0, ge=0)
    system: int = Field(default=0, ge=0)
    named: dict[NamedSystem, int] = Field(default_factory=dict)


class Scene(Part):
    key = "scene"

    banes: int = Field(default=0, ge=0)


class Jolt(Part):
    """The Reflexes check that the last crash or rollover asks of each occupant."""

    key = "jolt"

    difficulty: Count
    difficulty_name: str
    banes: Count = 0
    wounds: Count = 0
    strain: Count = 0


class Approaching(Condition):
    key = "in-atmosphere"
    label = "in an atmosphere"
    remedy = "Use /land touchdown, or /land takeoff for orbit."
    blocked = JUMPING | {Activity.TRAVEL}
    local = True

    band: int = Field(default=HIGHEST_BAND, ge=0, le=HIGHEST_BAND)


class Descending(Condition):
    key = "descending"
    label = "in Uncontrolled Descent"
    remedy = "The pilot must use /land regain, or /ground regain in a vehicle."
    blocked = EVERYTHING
    local = True

    band: int = Field(default=HIGHEST_BAND, ge=1, le=HIGHEST_BAND)

    def describe(self) -> str:
        return f"{self.label}, {self.band} band{'s' * (self.band > 1)} up"


class Landed(Condition):
    key = "landed"
    label = "landed"
    remedy = "Use /land takeoff."
    blocked = EVERYTHING
    local = True


class GearFailure(Condition):
    key = "gear-failure"
    label = "grounded by failed landing gear"
    remedy = "It cannot take off until /ship repair."
    repairable = True


class GearFault(Condition):
    key = "gear-fault"
    label = "nursing a landing gear fault"
    remedy = "/ship repair mends it."
    repairable = True


class Destroyed(Condition):
    key = "destroyed"
    label = "destroyed"
    remedy = "If the GM allows a rebuild, use /ship repair or /vehicle repair."
    blocked = EVERYTHING
    repairable = True


class OutOfControl(Condition):
    key = "out-of-control"
    label = "out of control"
    remedy = "Its systems need /ship repair or /vehicle repair."
    blocked = EVERYTHING
    repairable = True


class RolledOver(Condition):
    key = "rolled-over"
    label = "rolled over"
    remedy = "Right it with /ground right."
    blocked = EVERYTHING
    on_ships = False


class Pinned(Condition):
    key = "pinned"
    label = "held by a push"
    remedy = "It moves again after its next turn, which /ground turn ends."
    blocked = EVERYTHING
    on_ships = False
