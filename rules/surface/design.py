"""What a vehicle is built as."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

Tier = Literal["civilian", "professional", "military"]
Size = Literal["light", "medium", "heavy"]
Stat = Literal["speed", "handling", "armor", "hull", "system"]
Count = Annotated[int, Field(ge=0, le=1000)]
Text = Annotated[str, Field(min_length=1, max_length=80, pattern="^[^\ufdd0-\ufdef]*$")]  # no card markup
HOT = 4  # a weapon with this much Heat cannot fire two rounds running


class Fixed(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, extra="forbid")


class Kind(StrEnum):
    GROUND = "ground"
    COMMERCIAL = "commercial-hover"
    MILITARY = "military-hover"

    @property
    def hovers(self) -> bool:
        return self is not Kind.GROUND

    @property
    def ceiling(self) -> int:
        """The highest altitude band: Engaged is 0 and Short is 1."""
        return int(self is Kind.MILITARY)


class Mount(Fixed):
    name: Text
    size: Size
    damage: Count = 0
    heat: Count = 0


class Design(Fixed):
    kind: Kind = Kind.GROUND
    tier: Tier = "civilian"
    restricted: bool = False  # Military in tier, and sold all the same
    scale: Count
    speed: Count
    handling: int = Field(default=0, ge=-10, le=10)
    armor: Count
    hull: int = Field(ge=1, le=1000)
    system: int = Field(ge=1, le=1000)
    clearance_m: float | None = Field(default=None, gt=0, le=1e4)  # as rated; None is the usual for its kind
    backup: bool = False  # wheels or tracks under a hover vehicle
    terrain: Text | None = None  # what its wheels or tracks are made for; no rule reads it
    signature: Stat | None = None
    power_hours: float | None = Field(default=None, gt=0, le=1e6)
    mounts: tuple[Mount, ...] = Field(default=(), max_length=20)

    @property
    def sold(self) -> bool:
        return self.tier != "military" or self.restricted
