"""What a GM has scheduled."""

from typing import Self

from pydantic import Field, model_validator

from data.models.base import Named
from rules.calendar import Clock
from rules.space.worlds import Id

LONGEST_TEXT = 1_000


class Event(Named):
    """It is removed when it fires. It `needs` nothing, since nobody may be refused on its account."""

    kind = "event"
    quota = 200
    listed_by = "/gm queue"

    text: str = Field(min_length=1, max_length=LONGEST_TEXT)  # what the table is told
    clock: Clock | None = None  # it is for this date,
    system: Id | None = None  # or for an arrival in this system,
    world: Id | None = None  # and at this world of it
    ship: Id | None = None  # None is the first ship in the players' view to get there
    stop: bool = False

    @property
    def holds_name(self) -> bool:
        return False

    @model_validator(mode="after")
    def _one_trigger(self) -> Self:
        if (self.clock is None) == (self.system is None):
            raise ValueError("an event has either a date or a place")
        return self
