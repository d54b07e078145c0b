"""What a vehicle is built as."""

from enum import StrEnum
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from rules.space.hull import Count
from rules.space.parts import Frozen

Tier = Literal["civilian", "professional", "military"]
Size = Literal["light", "medium", "heavy"]
Stat = Literal["speed", "handling", "armor", "hull", "system"]
Text = Annotated[str, Field(min_length=1, max_length=80, pattern="^[^\ufdd0-\ufdef]*$")]  # no card markup
HOT = 4  # a weapon with this much Heat cannot fire two rounds running


class Kind(StrEnum):
    """How a vehicle moves."""

    GROUND = "ground"
    COMMERCIAL = "commercial-hover"
    MILITARY = "military-hover"

    @property
    def hovers(self) -> bool:
        """Whether it has a lift."""
        return self is not Kind.GROUND

    @property
    def ceiling(self) -> int:
        """The highest altitude band: Engaged is 0 and Short is 1."""
        return int(self is Kind.MILITARY)


class Mount(Frozen):
    """A weapon, and the size of mount that it takes."""

    name: Text
    size: Size
    damage: Count = 0
    heat: Count = 0


class Design(Frozen):
    """A vehicle's stats. Military lift makes its tier Military."""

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

    @model_validator(mode="before")
    @classmethod
    def _military_lift_sets_the_tier(cls, values: Any) -> Any:
        if isinstance(values, dict) and values.get("kind") == Kind.MILITARY:
            return values | {"tier": "military"}
        return values

    @property
    def sold(self) -> bool:
        """Whether it has a price, and not a Prize Value."""
        return self.tier != "military" or self.restricted
