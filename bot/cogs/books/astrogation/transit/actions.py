from bot.cogs.books.astrogation.transit import commands as c
from bot.cogs.books.astrogation.transit.windows import window_rolls
from bot.engine.context import CommandContext
from bot.play.dates import read_clock
from bot.play.playing import play
from bot.play.ships import flown_ship
from bot.play.situations import situation_of
from bot.play.worlds import find_place, known_system, places_of, port_here
from data.models.chart import System
from data.models.ship import Ship
from rules.astrogation.moves.trips import FlyIn, Transit
from rules.astrogation.windows import known_window
from rules.errors import Refusal
from rules.space.state import Orbiting, Point, Port, ShipState


def travelling_ship(ctx: CommandContext, command: c.Transit) -> Ship:
    """A stock ship whose home has no places measures a named trip in the Solar System."""
    ship = flown_ship(ctx, command)
    if ship.stock and command.to and not (command.distance or places_of(ctx, ship.state.system)):
        for solar in (system for system in ctx.all(System) if system.solar):
            state = ShipState(clock=ship.state.clock, place=Orbiting(system=solar.id))
            return Ship(name=ship.name, state=state)
    return ship


def goal_of(ctx: CommandContext, ship: Ship, command: c.Going) -> Point | None:
    if command.window and command.to:
        raise Refusal("Give either to: for a place or window: for a jump window, not both.")
    if command.window:
        system, toward = known_system(ctx, ship), ctx.find(System, command.window)
        return known_window(situation_of(ctx, ship), toward, window_rolls(ctx, ship, system.id, toward.id))
    return port_here(ctx, ship, command.to) if command.to else None


@play(travelling_ship)
def transit(ctx: CommandContext, command: c.Transit, ship: Ship) -> Transit:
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
    """Unlike a goal, it is never a name that the table has just made up."""
    port = port_here(ctx, ship, text)
    if port.called and port != ship.state.at:
        return find_place(ctx, known_system(ctx, ship), text).port
    return port


@play()
def fly_in(ctx: CommandContext, command: c.FlyIn, ship: Ship) -> FlyIn:
    return FlyIn(command.accel)
