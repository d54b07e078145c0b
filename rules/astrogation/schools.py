"""Schools and techniques: what an astrogator's training adds to each kind of check."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from rules.astrogation.checks import Task
from rules.astrogation.skills import ASTROGATION
from rules.modifiers import Modifier, applying
from rules.names import fold
from rules.space.crew import CrewMember
from rules.space.parts import Part
from rules.space.situation import Situation
from rules.space.worlds import System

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
    """A penalty that training can buy off."""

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


class NamedSchool(NamedTuple):
    """A school, and what the table calls it."""

    name: str
    school: School


@dataclass(frozen=True, slots=True)
class Schooling:
    """The schools that a sheet may name, by id, and any that was given in place of the sheet's."""

    known: Mapping[str, NamedSchool] = field(default_factory=dict)
    typed: NamedSchool | None = None


@dataclass(frozen=True, slots=True)
class Astrogator:
    """Whoever rolls Astrogation, with their training."""

    label: str
    skill: int
    school: School = GUILD_TRAINED
    school_name: str = ""
    techniques: dict[Technique, int] = field(default_factory=dict)
    at_home: bool = False  # the ship starts in the school's home sector
    on_familiar_ground: bool = False
    hindrances: tuple[Modifier, ...] = ()
    member: CrewMember | None = None

    def task(self, *modifiers: Modifier) -> Task:
        """Their check, with these modifiers, any bonus for the home sector, and whatever hinders them."""
        home = self.quirk("home sector", 1 if self.at_home else 0)
        return Task(self.label, self.skill, (*modifiers, *home, *self.hindrances))

    def penalty(self, name: str, value: int, technique: Technique) -> tuple[Modifier, ...]:
        """A penalty, and the levels of its technique that count against it."""
        if technique not in self.techniques:
            return applying((name, value))
        bought = max(0, min(self.techniques[technique], technique.ceiling - value))
        return applying((name, value), (f"{technique} technique", bought))

    def quirk(self, what: str, value: int) -> tuple[Modifier, ...]:
        """A modifier that comes of the school."""
        return applying((f"{self.school_name} {what}", value))

    def malf_bonus(self, certified: bool) -> int:
        """What the school adds to a course's Malf."""
        return self.school.malf + (1 if certified and self.on_familiar_ground else 0)


def astrogator(situation: Situation, schooling: Schooling, start_system: System | None) -> Astrogator:
    """The ship's astrogator, for a check that starts in this system. Strict trust holds them to their sheet."""
    hand = situation.need(ASTROGATION)
    training = hand.member.part_or_stock(Training) if hand.member else Training.stock()
    on_sheet = schooling.known.get(training.school) if training.school else None
    if hand.member and schooling.typed not in (None, on_sheet):
        situation.require_trust(f"override {hand.member.name}'s school")
    name, school = schooling.typed or on_sheet or NamedSchool("", GUILD_TRAINED)
    sector = start_system.sector if start_system else None
    return Astrogator(
        hand.label,
        hand.level,
        school,
        name,
        training.techniques,
        at_home=any(_same_sector(sector, home) for home in school.home_sectors),
        on_familiar_ground=_same_sector(sector, school.familiar_sector),
        hindrances=hand.hindrances,
        member=hand.member,
    )


def _same_sector(first: str | None, second: str | None) -> bool:
    """Both "Human" and "the Human Sector" name one place."""
    if not (first and second):
        return False
    return len({fold(name).removeprefix("the").removesuffix("sector") for name in (first, second)}) == 1
