"""What a book tells a voyage: the ordinary command that takes a ship one leg further."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from bot.engine.context import CommandContext
from bot.play.situations import situation_of
from data.models.chart import System, World
from data.models.ship import Ship
from data.store.view import tag
from rules.errors import Refusal
from rules.odds import Odds
from rules.space.crew import MissingSkill, Skill
from rules.space.moves import Facts
from rules.space.parts import Fitting
from rules.space.situation import Situation
from rules.space.state import Port
from rules.space.ways import point_name


@dataclass(frozen=True)
class Leg:
    """One command, with how to forecast it and how to judge what came of it."""

    label: str  # such as "jump to Vega"
    verb: str
    options: Mapping[str, Any] = field(default_factory=dict)  # besides the ship and the skills
    lent: Sequence[str] = ()  # refs of private documents that whoever is aboard may use
    short_of_fuel: bool = False  # so that it is slower than usual, or leaves nothing to spare
    mishap: Callable[[Facts], bool] = lambda facts: False
    safety: Callable[[Odds[Any]], Fraction] | None = None  # the chance of no mishap, from its move's odds
    # A forecast shows each of these faces on every die, until the roll has passed.
    faces: Sequence[int] = (3,)
    passed: Callable[[Facts], bool] = lambda facts: True
    supposing: Mapping[str, Any] = field(default_factory=dict)  # further options, for a forecast alone
    charts: bool = False  # the next leg needs a document that this one writes


class Aim(NamedTuple):
    """The end of a voyage, as one reader knows it now."""

    name: str
    system: System
    port: Port
    beyond_au: float = 0  # for a ship that is to be met in open space, this far from the port
    meeting: Ship | None = None


@dataclass
class Route:
    """A book's note of the way onward from each system, so that it searches once."""

    ways: dict[str, str | Refusal] = field(default_factory=dict)
    closed: str = ""  # once it may search no more: what to say of a system that it has no note for

    def onward(self, here: str, search: Callable[[], Mapping[str, str]]) -> str:
        if here not in self.ways and not self.closed:
            try:
                self.ways.update(search())
            except MissingSkill:  # it is asked again, with the skill
                raise
            except Refusal as refusal:
                self.ways[here] = refusal
        way = self.ways.get(here) or Refusal(self.closed)
        if isinstance(way, Refusal):
            raise way
        return way


@dataclass
class Helm:
    """A ship on its way, on a reader's table."""

    ctx: CommandContext
    ship: Ship
    aim: Aim
    skills: Mapping[str, int]
    route: Route

    @cached_property
    def situation(self) -> Situation:
        return replace(situation_of(self.ctx, self.ship), skills=self.skills)

    def port_name(self, port: Port) -> str:
        return point_name(self.situation, port)

    def port_option(self, port: Port) -> str:
        """What `to:` must say to mean this port of the ship's system."""
        found = self.ctx.get(World, port.world) or self.ctx.need(System, self.ship.state.system)
        return port.called or tag(found)


Legs = Iterable[Leg]  # the ways to do one thing, the best first: the first that is legal is flown


@dataclass(frozen=True, kw_only=True)
class Propulsion:
    """A drive that `/go` may be told to use."""

    fitting: type[Fitting]
    lead: Sequence[Skill]  # what `skill:` gives
    pilot: Skill
    to_port: Callable[[Helm, Port], Legs]  # of this system, ending at rest in orbit
    outward: Callable[[Helm, float], Legs] = lambda helm, au: ()  # from a port, ending at rest this far out
    cross: Callable[[Helm], Legs] | None = None  # toward the aim's system, by way of any window or limit
    fuel: Callable[[Ship, float], str] | None = None  # an amount, in the book's unit


@dataclass(frozen=True, kw_only=True)
class Pilotage:
    """A book's part in voyages."""

    drive: Propulsion | None = None
    out_of_trouble: Callable[[Helm], Legs] = lambda helm: ()
    up: Callable[[Helm], Legs] = lambda helm: ()  # from the ground or the air
    down: Callable[[Helm], Legs] | None = None  # from orbit or the air
