"""Schools and techniques: what an astrogator's training adds to each kind of check."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from rules.modifiers import Modifier, applying
from rules.space.parts import Part

Bonus = Annotated[int, Field(ge=-10, le=10)]


class School(BaseModel):
    """The defaults are guild training with no quirks."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, extra="forbid")

    home_sectors: tuple[str, ...] = ()
    malf: Bonus = 0
    familiar_sector: str | None = None  # +1 Malf on certified courses that start there
    plotting: Bonus = 0
    blind: Bonus = 0
    recovery: Bonus = 0
    long_reach: Bonus = -3  # the band from ¾ to full Reach
    microjump: Bonus = 0
    microjump_make: str | None = None  # the bonus needs a stardrive of this make
    time_factor: float = Field(default=1, ge=0.1, le=10)
    error_pc: float = Field(default=0, ge=0, le=10_000)


GUILD_TRAINED = School()


class Technique(StrEnum):
    REACH = "reach"
    OFF_WINDOW = "off-window"
    PARALLEL = "parallel"
    RECOVERY = "recovery"
    BLIND = "blind"
    PLOTTING = "plotting"
    MICROJUMP = "microjump"

    @property
    def ceiling(self) -> int:
        """The best that the penalty can be bought up to."""
        return {"blind": -5, "plotting": -5, "microjump": 3}.get(self.value, 0)


class Training(Part):
    """On a character's sheet."""

    key = "training"

    school: str | None = None
    techniques: dict[Technique, Annotated[int, Field(ge=0, le=100)]] = Field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Astrogator:
    label: str
    skill: int
    school: School = GUILD_TRAINED
    school_name: str = ""
    techniques: dict[Technique, int] = field(default_factory=dict)
    at_home: bool = False  # the ship starts in the school's home sector
    on_familiar_ground: bool = False

    def penalty(self, name: str, value: int, technique: Technique) -> tuple[Modifier, ...]:
        """A penalty, and the levels of its technique that count against it."""
        if technique not in self.techniques:
            return applying((name, value))
        bought = max(0, min(self.techniques[technique], technique.ceiling - value))
        return applying((name, value), (f"{technique} technique", bought))

    def quirk(self, what: str, value: int) -> tuple[Modifier, ...]:
        return applying((f"{self.school_name} {what}", value))

    @property
    def home(self) -> tuple[Modifier, ...]:
        return self.quirk("home sector", 1) if self.at_home else ()

    def malf_bonus(self, certified: bool) -> int:
        return self.school.malf + (certified and self.on_familiar_ground)
