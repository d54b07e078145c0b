"""`/transit` and `/flyin`: their options and their moves."""

from bot.cogs.books.astrogation.options import Astrogating, Modified
from bot.cogs.books.astrogation.transit.windows import window_rolls
from bot.engine.context import CommandContext
from bot.engine.options import Options, flag, option
from bot.engine.shared_options import Rolling
from bot.play.options import Moving, OnShip, skill_level, system_name
from bot.play.playing import play
from bot.play.ships import flown_ship
from bot.play.situations import situation_of
from bot.play.worlds import find_place, known_system, place_name, places_of, port_here
from data.models.chart import System
from data.models.ship import Ship
from rules.astrogation.moves.trips import FlyIn, Transit
from rules.astrogation.skills import NAVIGATION
from rules.astrogation.transit import LEAST_ACCEL_G
from rules.astrogation.windows import known_window
from rules.calendar import read_clock
from rules.errors import Refusal
from rules.space.crew import PILOTING
from rules.space.state import Orbiting, Point, Port, ShipState


class Going(Options):
    distance: float | None = option("AU; what remains of the trip if left out", 1e-6, 1e6)
    to: str | None = place_name("The place to go to")
    window: str | None = system_name("Or go to the jump window for this system")


class Throttled(Options):
    accel: float | None = option("G, if less than the torch's best", LEAST_ACCEL_G, 10_000)


class TransitOptions(Going, Throttled, Modified):
    """Fly within a system, under torch drive"""

    verb = "transit"
    leading = "from skill pilot hours date accel"
    does = "trip"
    from_: str | None = place_name("The place to start from")
    skill: int | None = skill_level(NAVIGATION)
    pilot: int | None = skill_level(PILOTING)
    hours: float | None = option("The GM's trip time, in place of the formula", 0.001, 1e6)
    date: str | None = option("Where the planets are on this day: 2250-03-14")
    solo: bool = flag("One person both navigates and pilots")


class FlyInOptions(Throttled, Moving, Astrogating, OnShip, Rolling):
    """Fly what remains after a jump. It takes the ETA, and no roll"""

    verb = "flyin"


def travelling_ship(ctx: CommandContext, command: TransitOptions) -> Ship:
    """A stock ship whose home has no places measures a named trip in the Solar System."""
    ship = flown_ship(ctx, command)
    if ship.stock and command.to and not (command.distance or places_of(ctx, ship.state.system)):
        for solar in (system for system in ctx.all(System) if system.solar):
            state = ShipState(clock=ship.state.clock, place=Orbiting(system=solar.id))
            return Ship(name=ship.name, state=state)
    return ship


def goal_of(ctx: CommandContext, ship: Ship, command: Going) -> Point | None:
    if command.window and command.to:
        raise Refusal("Give either to: for a place or window: for a jump window, not both.")
    if command.window:
        system, toward = known_system(ctx, ship), ctx.find(System, command.window)
        return known_window(situation_of(ctx, ship), toward, window_rolls(ctx, ship, system.id, toward.id))
    return port_here(ctx, ship, command.to) if command.to else None


@play(travelling_ship)
def transit(ctx: CommandContext, command: TransitOptions, ship: Ship) -> Transit:
    return Transit(
        to=goal_of(ctx, ship, command),
        distance_au=command.distance,
        start=_start(ctx, ship, command.from_) if command.from_ else None,
        hours=command.hours,
        sky_clock=read_clock(command.date) if command.date else None,
        accel_g=command.accel,
        solo=command.solo,
        effort=command.effort,
    )


def _start(ctx: CommandContext, ship: Ship, text: str) -> Port:
    """The port that `from:` names. Unlike a goal, it must be charted, or where the ship is."""
    port = port_here(ctx, ship, text)
    if port.called and port != ship.state.at:
        return find_place(ctx, known_system(ctx, ship), text).port
    return port


@play(label="Fly what remains after a jump")
def fly_in(ctx: CommandContext, command: FlyInOptions, ship: Ship) -> FlyIn:
    return FlyIn(command.accel)
