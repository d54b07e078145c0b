"""Systems, their places, and the courses between them."""

import math
from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field

from data.models.base import Audience, Hideable, Id, Record, Sight
from rules.names import Name

FARTHEST_PC = 1e6
MOST_PLACES = 100
MOST_WORMHOLES = 10
Coordinate = Annotated[float, Field(ge=-10 * FARTHEST_PC, le=10 * FARTHEST_PC)]


def sky_coordinates(ra_deg: float, dec_deg: float, distance_pc: float) -> tuple[float, float, float]:
    """With Sol at the origin, x toward the equinox and z toward the celestial pole."""
    ra, dec = math.radians(ra_deg), math.radians(dec_deg)
    direction = math.cos(dec) * math.cos(ra), math.cos(dec) * math.sin(ra), math.sin(dec)
    x, y, z = (round(distance_pc * part, 4) for part in direction)
    return x, y, z


class Place(Record):
    name: Name
    orbit_au: float | None = Field(default=None, ge=0, le=1e6)
    angle_deg: float | None = Field(default=None, ge=0, le=360)


class Hex(Record):
    """A place on a sector map, whose even columns sit half a hex lower. A hex is a parsec."""

    column: int = Field(ge=0, le=99)
    row: int = Field(ge=0, le=99)

    def __str__(self) -> str:
        return f"{self.column:02}{self.row:02}"

    def steps_to(self, other: "Hex") -> int:
        across = other.column - self.column
        down = (other.row - (other.column + 1) // 2) - (self.row - (self.column + 1) // 2)
        return max(abs(across), abs(down), abs(across + down))

    @property
    def centre(self) -> tuple[float, float]:
        return self.column * math.sqrt(3) / 2, -(self.row + (self.column + 1) % 2 / 2)


class System(Hideable):
    """A star system, or a named position off the chart."""

    kind = "system"
    quota = 25_000
    listed_by = "/chart list"

    status: Literal["charted", "uncharted", "deep space"] = "charted"
    sector: Name | None = None
    radius_suns: float = Field(default=1, ge=0, le=1e4)
    coordinates: tuple[Coordinate, Coordinate, Coordinate] | None = None  # parsecs
    places: list[Place] = Field(default_factory=list, max_length=MOST_PLACES)
    bearings: dict[Id, Annotated[float, Field(ge=0)]] = Field(default_factory=dict)  # parsecs to others
    world_km: float | None = Field(default=None, ge=0, le=1e10)  # the main world's diameter
    hex: Hex | None = None
    solar: bool = False  # its places are the real planets and moons

    @property
    def rationed(self) -> bool:
        return self.status == "charted"  # a full chart must not cancel a misjump

    def distance_to(self, other: "System") -> float | None:
        if (bearing := self.bearings.get(other.id, other.bearings.get(self.id))) is not None:
            return bearing
        if self.hex and other.hex and self.sector == other.sector:
            return self.hex.steps_to(other.hex) or None
        if self.coordinates and other.coordinates:
            return max(round(math.dist(self.coordinates, other.coordinates), 2), 0.01)
        return None


class Wormhole(Record):
    name: Name
    magnification: float = Field(default=2, ge=1, le=1000)


class Course(Hideable):
    kind = "course"
    quota = 25_000
    listed_by = "/course list"
    NPC: ClassVar[str] = "npc"  # the owner of what is in an NPC's blackbox

    origin: Id
    destination: Id
    distance_pc: float = Field(gt=0, le=100 * FARTHEST_PC)
    difficulty: int = Field(default=0, ge=-100, le=100)
    malf: int = Field(default=16, ge=3, le=100)
    hazard: Name | None = None
    wormholes: list[Wormhole] = Field(default_factory=list, max_length=MOST_WORMHOLES)
    certified: bool = True
    untested: bool = False  # players do not know the difficulty and Malf until it is flown
    improved: bool = False  # since it was last flown
    feeling: Literal["good", "bad"] | None = None
    owner: Id | None = None  # the person whose blackbox holds it
    character: Id | None = None  # and which of their characters, if any
    resale: bool = True
    copy_of: Id | None = None  # the certified course that it improves on
    barred: list[str] = Field(default_factory=list)  # refs of astrogators who can improve it no further

    @property
    def ends(self) -> tuple[str, str]:
        return self.origin, self.destination

    @property
    def magnifications(self) -> tuple[float, ...]:
        return tuple(wormhole.magnification for wormhole in self.wormholes)

    def other_end(self, system: str) -> str:
        return self.origin if system == self.destination else self.destination

    def on_chart(self, sight: Sight) -> bool:
        return not (self.hidden or sight.system_hidden(self.origin) or sight.system_hidden(self.destination))

    def visible_to(self, audience: Audience, sight: Sight) -> bool:
        return self.owner in (None, audience.person) and self.on_chart(sight)

    def discloses(self, aspect: str, sight: Sight) -> bool:
        return not self.untested

    def redacted(self, sight: Sight) -> Self:
        blank: dict[str, object] = {"difficulty": 0, "malf": 16, "hazard": None, "barred": []}
        return self.model_copy(update=blank) if self.untested else self

    def precedence(self, audience: Audience) -> int:
        return 1 if self.owner is None else 0 if self.owner == audience.person else 2

    def needs(self) -> Iterable[str]:
        return [f"system:{end}" for end in self.ends]
