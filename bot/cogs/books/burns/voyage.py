"""Getting a rocket to port: this book's planner for `/go`, and the buttons that lead on from open space."""

from collections.abc import Iterator
from typing import Any

from bot.cogs.books.burns import commands as c
from bot.engine.context import CommandContext
from bot.play.books import Offer
from bot.play.legs import BookLegs, port_option
from bot.play.offers import REFUEL
from bot.play.situations import situation_of
from data.models.ship import Ship
from rules import JumpAtSpeed, RocketPlanner, Thrust
from rules.burns.autopilot import MOST_BURNS
from rules.burns.drive import Gauges
from rules.burns.moves.trip import Trip, homeward
from rules.burns.ship import OffHeading, Rocket
from rules.space.state import BetweenStars, Port
from rules.space.ways import point_name


def offers(ctx: CommandContext, ship: Ship) -> Iterator[Offer]:
    state = ship.state
    if state.has(OffHeading):
        yield Offer("Correct heading", c.Correct.verb)
    if state.in_port:
        return
    situation = situation_of(ctx, ship)
    if Rocket.key in state.tanks and Gauges.of(state).low:
        yield REFUEL
    home = homeward(situation)
    if home and state.goal:
        yield Offer("Coast in", c.Trip.verb, _options(ctx, ship, home))
    if state.velocity_kms:
        yield Offer("Brake to rest", c.Thrust.verb, {"direction": "brake", "burns": MOST_BURNS})
    if home and home.to:
        yield Offer(f"Burn back to {point_name(situation, home.to)}", c.Trip.verb, _options(ctx, ship, home))
    if isinstance(state.place, BetweenStars) and (here := situation.system):
        for nearest in situation.chart.nearest(here, 1):
            yield Offer(f"Jump to {nearest.name}", c.Jump.verb, {"to": f"#{nearest.id}"})


def _options(ctx: CommandContext, ship: Ship, move: object) -> dict[str, Any]:
    """The options of the command that makes this move."""
    match move:
        case Trip(to, distance_km, burns, thrust, stop):
            port = port_option(ctx, ship, to) if isinstance(to, Port) else None
            options = {"to": port, "distance": distance_km, "burns": burns, "thrust": thrust, "stop": stop}
            return {name: value for name, value in options.items() if value is not None}
        case Thrust(burns, brake=True, thrust=thrust):
            return {"direction": "brake", "burns": burns, "thrust": thrust}
        case JumpAtSpeed(system) if system:
            return {"to": f"#{system.id}"}
    return {}


LEGS = BookLegs(lambda ctx, ship: RocketPlanner(), _options)
