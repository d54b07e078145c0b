"""Distances within a system, which every drive measures alike."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from rules.errors import Refusal
from rules.space import sky
from rules.space.effects import ARRIVED_AU, Coast, Effect, Steer
from rules.space.moves import Choices
from rules.space.situation import Situation
from rules.space.state import AtWorld, JumpWindow, Point, Port, ShipState
from rules.space.worlds import System, World

_CLOSE_ENOUGH = 0.001  # of the way, since people type the rounded figure that a card shows
SHORT_HOP_AU = 0.001
_LEAST_AU = 1e-6


@dataclass(frozen=True, slots=True)
class Way:
    """A trip of `distance_au`, on a way that is `whole_au` long."""

    distance_au: float
    whole_au: float
    goal: Point | None = None  # None is nowhere in particular
    start: Port | None = None  # set if it is measured from one port to another
    onward: bool = False  # it carries on along the way that the ship is already on

    @property
    def left_au(self) -> float:
        """What will still be to go."""
        return self.whole_au - self.distance_au

    def flown(self, share: float = 1) -> tuple[Effect, ...]:
        """The effects of flying this share of it. They come after the time that it takes."""
        coast = Coast(self.distance_au * share)
        return (coast,) if self.onward else (Steer(self.goal, self.whole_au), coast)

    def flown_in(self, *spans: float) -> list[tuple[Effect, ...]]:
        """As `flown`, in stages whose lengths are in this proportion, so that a ship can be halted in any."""
        whole = sum(spans)
        lengths_au = [self.distance_au * span / whole for span in spans] if whole else []
        if not lengths_au or any(0 < length_au < 2 * ARRIVED_AU for length_au in lengths_au):
            return [*(() for _ in spans[1:]), self.flown()]
        stages: list[tuple[Effect, ...]] = [
            (Coast(length_au),) if length_au else () for length_au in lengths_au
        ]
        return stages if self.onward else [(Steer(self.goal, self.whole_au), *stages[0]), *stages[1:]]


def between_worlds_au(first: World, second: World, clock: float, *, solar: bool) -> float | None:
    """The real planets are where they lie on that date. Others are a quarter turn apart, unless both angles are charted."""
    if first.id == second.id:
        return 0
    if solar and {first.name, second.name} <= sky.BODIES:
        return math.dist(*(sky.position_au(world.name, sky.days(clock)) for world in (first, second)))
    if first.orbit_au is None or second.orbit_au is None:
        return None
    turn = 90 if first.angle_deg is None or second.angle_deg is None else first.angle_deg - second.angle_deg
    along, across = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    return max(_LEAST_AU, math.hypot(first.orbit_au - second.orbit_au * along, second.orbit_au * across))


def gap_au(
    situation: Situation, first: Port | JumpWindow, second: Port | JumpWindow, clock: float
) -> float | None:
    """Between two points of the ship's system, if the chart says."""
    if isinstance(first, JumpWindow):
        return _from_window_au(situation, first, second, clock)
    if isinstance(second, JumpWindow):
        return _from_window_au(situation, second, first, clock)
    system, chart = situation.ship.system, situation.chart
    worlds = chart.world_at(system, first), chart.world_at(system, second)
    if worlds[0] and worlds[1] and worlds[0].id != worlds[1].id:
        solar = bool(situation.system and situation.system.solar)
        return between_worlds_au(worlds[0], worlds[1], clock, solar=solar)
    return None if first.called and second.called and first.called != second.called else 0


def _from_window_au(
    situation: Situation, window: JumpWindow, other: Port | JumpWindow, clock: float
) -> float:
    """The way in is as long as the way out, and a window is no short cut to a farther world."""
    if isinstance(other, Port):
        across = gap_au(situation, window.near, other, clock) or 0
        return max(window.distance_au, across - window.distance_au)
    if window.toward == other.toward:
        return abs(window.distance_au - other.distance_au)
    return window.distance_au + other.distance_au


def distance_au(situation: Situation, goal: Port | JumpWindow, clock: float | None = None) -> float | None:
    """From the ship to a point of its system, by way of a point that it is a known distance from."""
    ship = situation.ship
    gaps = [
        (au, gap_au(situation, point, goal, ship.clock if clock is None else clock))
        for point, au in ship.anchors
    ]
    if ship.goal and not gap_au(situation, ship.goal, goal, ship.clock) and (ship.to_go_au, 0) in gaps:
        return ship.to_go_au
    return min((au + gap for au, gap in gaps if gap is not None), default=None)


def nearest_port(situation: Situation) -> Port:
    """The port that the ship is at or nearest to, as far as it has been measured."""
    for point, _ in situation.ship.anchors:
        return point if isinstance(point, Port) else point.near
    return situation.chart.first_port(situation.ship.system)


def side_by_side(situation: Situation, theirs: ShipState) -> bool:
    """Whether two ships are at one place: at one point, or the same distance from one."""
    ours = situation.ship
    if ours.system is None or ours.system != theirs.system:
        return False
    kinds = [ship.place.kind if isinstance(ship.place, AtWorld) else "orbiting" for ship in (ours, theirs)]
    if kinds[0] != kinds[1]:
        return False
    if not (ours.anchors or theirs.anchors):
        return True
    return any(
        math.isclose(au, other_au, rel_tol=_CLOSE_ENOUGH) and gap_au(situation, point, other, ours.clock) == 0
        for point, au in ours.anchors[:1]
        for other, other_au in theirs.anchors
    )


def trip_choices(situation: Situation) -> Iterator[tuple[Choices, float | None]]:
    """Where a ship might go within its system, each with how many AU that is, if known."""
    yield {}, situation.ship.to_go_au
    for world in situation.chart.worlds(situation.ship.system):
        yield {"to": world}, distance_au(situation, world.port)
    yield {"distance": SHORT_HOP_AU}, SHORT_HOP_AU
    courses = situation.chart.courses(situation.system.id) if situation.system else ()
    for end in dict.fromkeys(end for course in courses for end in course.ends):
        yield {"window": situation.chart.system(end)}, None


def port_choice(situation: Situation, port: Port) -> str | World | System | None:
    """What a player chooses with `to:` to mean this port of the ship's system."""
    return port.called or situation.chart.world(port.world) or situation.system


def find_way(
    situation: Situation,
    goal: Port | JumpWindow | None = None,
    given_au: float | None = None,
    *,
    start: Port | None = None,
    clock: float | None = None,
) -> Way:
    """The trip to a goal, or over a given distance, or else what is left of the ship's way.

    A player's distance that falls short of the goal leaves the rest to go. A GM's stands, as does a GM's `start`.
    """
    ship, clock = situation.ship, situation.ship.clock if clock is None else clock
    overruled = situation.gm or situation.stock
    if start and not overruled and distance_au(situation, start) != 0:
        situation.require_gm(
            f"start a trip from {point_name(situation, start)}, where {situation.name} is not"
        )
    if goal is None:
        return _unnamed_way(situation, given_au)
    if not situation.stock:
        situation.known_system()
    whole = gap_au(situation, start, goal, clock) if start else distance_au(situation, goal, clock)
    if given_au and (not whole or overruled or given_au >= whole * (1 - _CLOSE_ENOUGH)):
        return Way(given_au, given_au, goal)
    if whole is None:
        raise Refusal(
            f"The chart does not say how far {point_name(situation, goal)} is. "
            "Add distance:, or a GM can give each place an orbit with /world set."
        )
    if not whole:
        raise Refusal(
            f"{situation.name} is already at {point_name(situation, goal)}, so the trip starts and ends there. "
            "Give another to:, or a distance:."
        )
    if not start and ship.goal and gap_au(situation, ship.goal, goal, clock) == 0:
        return Way(given_au or whole, whole, ship.goal, onward=True)
    here = start or ship.at
    return Way(
        given_au or whole, whole, goal, here if isinstance(here, Port) and isinstance(goal, Port) else None
    )


def _unnamed_way(situation: Situation, given_au: float | None) -> Way:
    left, goal = situation.ship.to_go_au, situation.ship.goal
    if left and (given_au is None or math.isclose(given_au, left, rel_tol=_CLOSE_ENOUGH)):
        return Way(left, left, goal, onward=True)
    if not given_au:
        raise Refusal("Say where to: give to: for a place, or a distance:.")
    return Way(given_au, left, goal, onward=True) if given_au < left else Way(given_au, given_au)


def point_name(situation: Situation, point: Port | JumpWindow) -> str:
    """A point of the ship's system, in words."""
    if isinstance(point, JumpWindow):
        beyond = situation.chart.system(point.toward)
        return f"the window for {beyond.name if beyond else 'an unknown system'}"
    world = situation.chart.world_at(situation.ship.system, point)
    return point.called or (world.name if world else "port")


def require_beside(ours: Situation, theirs: Situation) -> None:
    """Refuse to pass anything between two ships that are not at one place."""
    if ours.ref and ours.ref == theirs.ref:
        raise Refusal(f"That is {ours.name} itself. Name another ship.")
    if not side_by_side(ours, theirs.ship):
        raise Refusal(f"{ours.name} and {theirs.name} are not at one place. One must fly to the other first.")
