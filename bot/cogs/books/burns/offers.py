"""The buttons that bring a rocket back to port."""

from collections.abc import Iterator

from bot.cogs.books.burns import commands as c
from bot.engine.context import CommandContext
from bot.play.books import Offer
from bot.play.offers import REFUEL
from bot.play.situations import situation_of
from bot.play.worlds import known_system
from data.models.chart import World
from data.models.ship import Ship
from data.store.view import tag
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
        yield _trip("Coast in", home)
    if state.velocity_kms:
        yield Offer("Brake to rest", c.Thrust.verb, {"direction": "brake", "burns": c.MOST_BURNS})
    if home and home.to:
        yield _trip(f"Burn back to {point_name(situation, home.to)}", home, _port_text(ctx, ship, home))
    if isinstance(state.place, BetweenStars) and (here := situation.system):
        for nearest in situation.chart.nearest(here, 1):
            yield Offer(f"Jump to {nearest.name}", c.Jump.verb, {"to": f"#{nearest.id}"})


def _trip(label: str, trip: Trip, to: str | None = None) -> Offer:
    options = {"to": to, "distance": trip.distance_km, "burns": trip.burns, "thrust": trip.thrust}
    return Offer(label, c.Trip.verb, {name: value for name, value in options.items() if value is not None})


def _port_text(ctx: CommandContext, ship: Ship, trip: Trip) -> str:
    """What `to:` must say to mean the trip's port."""
    assert isinstance(trip.to, Port)
    world = ctx.get(World, trip.to.world)
    return trip.to.called or tag(world or known_system(ctx, ship))
