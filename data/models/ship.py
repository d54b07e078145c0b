"""Ships, and what they share with anything else that is owned and flown."""

from collections.abc import Iterable
from typing import Self

from pydantic import Field

from data.models.base import KINDS, Audience, HasParts, Hideable, Id, Record, Sight
from rules.calendar import EARLIEST, LATEST, Clock
from rules.errors import Refusal
from rules.names import Name
from rules.space.parts import Condition


class Craft(Hideable, HasParts):
    owner: Id | None = None
    locked: bool = False
    stations: dict[str, Id] = Field(default_factory=dict)  # station to character
    retired: bool = False
    turn: int = Field(default=0, ge=0)  # the log entry of its last action; older buttons are stale

    @property
    def stock(self) -> bool:
        """The stand-in that rolls on a server with no ships. It is never saved."""
        return not self.id

    @property
    def holds_name(self) -> bool:
        return not self.retired

    def precedence(self, audience: Audience) -> int:
        return int(self.retired)


class Position(Record):
    """A system and, within it, a place, the way to a place or a jump window, or open space."""

    system: Id | None = None  # None when the reader may not know
    place: Name | None = None
    window: Id | None = None  # the system that the window leads to
    window_au: float | None = Field(default=None, ge=0)
    remaining_au: float = Field(default=0, ge=0)  # still to fly, to the place or window
    in_space: bool = False

    @property
    def in_port(self) -> bool:
        return not (self.in_space or self.window or self.remaining_au)


class Ship(Craft):
    kind = "ship"
    listed_by = "/ship list"

    position: Position = Field(default_factory=Position)
    lost: bool = False  # players may not know the position
    clock: Clock = 0
    velocity_kms: float = Field(default=0, ge=0)

    def advance(self, hours: float) -> None:
        if not EARLIEST <= self.clock + hours <= LATEST:
            raise Refusal(
                "That would take the ship's clock outside the years 1 to 9999. Go faster, or less far."
            )
        self.clock += hours

    def waypoints(self) -> list[str]:
        """The ids of the other systems that its state refers to."""
        ids = [
            self.position.window,
            *(id for condition in self.every(Condition) for id in condition.systems()),
        ]
        return [id for id in ids if id]

    def discloses(self, aspect: str, sight: Sight) -> bool:
        system = self.position.system
        return not self.lost and not (system and sight.system_hidden(system))

    def redacted(self, sight: Sight) -> Self:
        if self.discloses("position", sight):
            return self
        return self.model_copy(update={"position": Position(in_space=True), "lost": True})

    def needs(self) -> Iterable[str]:
        return [f"system:{self.position.system}"]


def craft_kinds() -> list[type[Craft]]:
    """Ships first, then whatever the books add."""
    return [Ship, *(kind for kind in KINDS.values() if issubclass(kind, Craft) and kind is not Ship)]
