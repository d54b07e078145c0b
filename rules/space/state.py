"""Where and when a ship is. Each kind of place has only the fields that mean something there."""

from typing import Annotated, Literal

from pydantic import Field

from rules.calendar import Clock
from rules.names import Name
from rules.space.parts import Carrier, Drive, Frozen

HIGHEST_BAND = 5

Amount = Annotated[float, Field(ge=0)]


class Port(Frozen):
    """A world of the ship's system. With no `world`, it is the system's first, or its one unnamed port."""

    kind: Literal["port"] = "port"
    world: str | None = None
    called: Name | None = None  # the table's word for a port that is not on the chart


class JumpWindow(Frozen):
    """The place to jump from, for one other system."""

    kind: Literal["window"] = "window"
    toward: str
    distance_au: Amount
    near: Port = Port()  # what the distance is measured from
    reached: Clock | None = None  # when the ship got there


Point = Annotated[Port | JumpWindow, Field(discriminator="kind")]


class Located(Frozen):
    """`system` is None where the reader may not know it, and on an empty chart."""

    system: str | None = None


class Landed(Located):
    """On the ground."""

    kind: Literal["landed"] = "landed"
    port: Port = Port()


class InAir(Located):
    """In a world's air, this many range bands up."""

    kind: Literal["in air"] = "in air"
    port: Port = Port()
    band: int = Field(default=HIGHEST_BAND, ge=0, le=HIGHEST_BAND)


class Orbiting(Located):
    """At rest in orbit, or docked."""

    kind: Literal["orbiting"] = "orbiting"
    port: Port = Port()


class InSpace(Located):
    """`out_au` from the last point, and `to_go_au` from the next. With no goal, it is bound nowhere in particular."""

    kind: Literal["in space"] = "in space"
    velocity_kms: Amount = 0
    origin: Point | None = None
    out_au: Amount = 0
    goal: Point | None = None
    to_go_au: Amount = 0


class BetweenStars(Located):
    """`system` is a named position off the chart, which has no ports."""

    kind: Literal["between stars"] = "between stars"
    velocity_kms: Amount = 0


AtWorld = Landed | InAir | Orbiting
Place = Annotated[Landed | InAir | Orbiting | InSpace | BetweenStars, Field(discriminator="kind")]


class ShipState(Carrier, Frozen):
    """A ship's one clock and one place, with its fittings, conditions and fuel. Only `apply` makes the next."""

    clock: Clock = 0
    place: Place = Orbiting()
    tanks: dict[str, Amount] = Field(default_factory=dict)  # fuel left, by drive. Full ones are left out

    @property
    def system(self) -> str | None:
        """The id of the system that it is in."""
        return self.place.system

    @property
    def velocity_kms(self) -> float:
        """0 in orbit, in the air and on the ground."""
        return 0 if isinstance(self.place, AtWorld) else self.place.velocity_kms

    @property
    def goal(self) -> Port | JumpWindow | None:
        """Where it is bound."""
        return self.place.goal if isinstance(self.place, InSpace) else None

    @property
    def to_go_au(self) -> float:
        """What is left of its trip."""
        return self.place.to_go_au if isinstance(self.place, InSpace) else 0

    @property
    def anchors(self) -> list[tuple[Port | JumpWindow, float]]:
        """The points that it is a known distance from, in AU, the nearest first."""
        place = self.place
        if isinstance(place, AtWorld):
            return [(place.port, 0)]
        if isinstance(place, BetweenStars):
            return []
        ends = ((place.goal, place.to_go_au), (place.origin, place.out_au))
        return sorted(((point, au) for point, au in ends if point), key=lambda anchor: anchor[1])

    @property
    def at(self) -> Port | JumpWindow | None:
        """The point that it is at, whatever its velocity."""
        return next((point for point, au in self.anchors if not au), None)

    @property
    def in_port(self) -> bool:
        """In orbit, docked or landed."""
        return isinstance(self.place, Orbiting | Landed)

    @property
    def stranded(self) -> bool:
        """Whether a tank is dry or a drive is out, so that it cannot be rescued from drifting."""
        return 0 in self.tanks.values() or any(condition.strands for condition in self.conditions)

    def fuel(self, drive: type[Drive]) -> float:
        """What is left in this drive's tank."""
        return self.tanks.get(drive.key, self.fitted(drive).tank)

    def unlocated(self) -> "ShipState":
        """As its crew know it when they are lost: they can still see a world's ground or air, and their velocity."""
        place: Place
        if isinstance(self.place, Landed | InAir):
            place = self.place.model_copy(update={"system": None, "port": Port()})
        else:
            place = InSpace(velocity_kms=self.velocity_kms)
        return self.model_copy(update={"place": place})
