"""What every book may attach to a ship: fittings, conditions and passing state."""

from enum import StrEnum
from functools import cache
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict

PARTS: dict[str, type["Part"]] = {}


class Activity(StrEnum):
    """What a ship may try to do. Conditions block activities, so that books need not know each other."""

    JUMP = "jump"
    ESCAPE = "jump blind"
    RECOVER = "recover its course"
    TRAVEL = "make a trip"
    THRUST = "maneuver"
    ENTER = "enter an atmosphere"
    LAND = "land"


JUMPING = frozenset({Activity.JUMP, Activity.ESCAPE, Activity.RECOVER})
EVERYTHING = frozenset(Activity)


class Part(BaseModel):
    """One book's record on a ship, vehicle or character, stored there under `key`."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, extra="forbid")
    key: ClassVar[str]

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if "key" in vars(cls):
            PARTS[cls.key] = cls


class Fitting(Part):
    """A drive or a hull. Its defaults are the stock one, and `/ship <key>` fits it."""

    @classmethod
    @cache
    def stock(cls) -> Self:
        return cls()


class Condition(Part):
    label: ClassVar[str]
    remedy: ClassVar[str]
    blocked: ClassVar[frozenset[Activity]] = frozenset()
    repairable: ClassVar[bool] = False  # /ship repair clears it
    on_ships: ClassVar[bool] = True  # False if only other craft can have it
    local: ClassVar[bool] = False  # it comes of where the ship is, so /gm move clears it

    def blocks(self, activity: Activity) -> bool:
        return activity in self.blocked

    def systems(self) -> tuple[str, ...]:
        """The ids of the systems that must stay on the chart while it holds."""
        return ()

    def describe(self) -> str:
        return self.label


def conditions(*, settable: bool = False) -> dict[str, type[Condition]]:
    """Every book's conditions, or those that need no details and so can simply be set."""
    kinds = {
        key: kind for key, kind in sorted(PARTS.items()) if issubclass(kind, Condition) and kind.on_ships
    }
    return {
        key: kind
        for key, kind in kinds.items()
        if not (settable and any(field.is_required() for field in kind.model_fields.values()))
    }


class Adrift(Condition):
    key = "adrift"
    label = "adrift"
    remedy = "Rescue it with /ship refuel, or /ship repair if its drive is disabled."
    blocked = EVERYTHING


class Damaged(Condition):
    key = "damaged"
    label = "damaged in a collision"
    remedy = "The GM says how badly. /ship repair mends it."
    repairable = True
