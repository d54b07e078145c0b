"""Where a ship is bound, as one reader knows it, and whether it has got there."""

import math

from bot.engine.context import CommandContext
from bot.play.books import Offer
from bot.play.legs import Aim
from bot.play.worlds import KnownChart, whereabouts
from data.models.base import GM, PUBLIC
from data.models.chart import System
from data.models.ship import Ship, Voyage
from rules.space.state import AtWorld, BetweenStars, Landed, Orbiting, Port

NEXT_LEG, FLY_ALL = Offer("Next leg", "voyage next"), Offer("Fly all", "voyage all")
CANCEL = Offer("Cancel voyage", "voyage cancel")


def aim_of(ctx: CommandContext, voyage: Voyage) -> Aim | None:
    """None if its goal has gone, or is not known to this reader."""
    if voyage.ship:
        other = ctx.get(Ship, voyage.ship)
        system = whereabouts(ctx, other) if other and not other.retired else None
        return _meeting(ctx, other, system) if other and system else None
    if (system := ctx.get(System, voyage.system)) is None:
        return None
    world = KnownChart(ctx).world_at(system.id, Port(world=voyage.world))
    named = world and world.id == voyage.world
    return Aim(world.name if world and named else system.name, system, world.port if world else Port())


def _meeting(ctx: CommandContext, other: Ship, system: System) -> Aim:
    """A ship that is measured from no port is as near as can be told when its system is reached."""
    ports = ((point, au) for point, au in other.state.anchors if isinstance(point, Port))
    windows = ((p.near, p.distance_au + au) for p, au in other.state.anchors if not isinstance(p, Port))
    port, au = next(ports, None) or next(windows, (KnownChart(ctx).first_port(system.id), 0))
    return Aim(other.name, system, port, au, other)


def same_port(ctx: CommandContext, system: str | None, point: object, port: Port) -> bool:
    chart = KnownChart(ctx)
    return isinstance(point, Port) and chart.world_at(system, point) == chart.world_at(system, port)


def has_arrived(ctx: CommandContext, ship: Ship, voyage: Voyage, aim: Aim) -> bool:
    state, system = ship.state, aim.system.id
    if state.system != system:
        return False
    if isinstance(state.place, BetweenStars):
        return True
    if aim.beyond_au:
        return not state.velocity_kms and any(
            math.isclose(au, aim.beyond_au, rel_tol=1e-3) and same_port(ctx, system, point, aim.port)
            for point, au in state.anchors[:1]
        )
    if not (isinstance(state.place, AtWorld) and same_port(ctx, system, state.at, aim.port)):
        return False
    if voyage.land:
        return isinstance(state.place, Landed)
    if aim.meeting and not isinstance(aim.meeting.state.place, Landed):
        return isinstance(state.place, Orbiting)
    return state.in_port


def voyage_of(ctx: CommandContext, ship: Ship) -> tuple[Voyage, Aim] | None:
    """The voyage that this reader knows it to be on."""
    voyage = ship.voyage
    aim = aim_of(ctx, voyage) if voyage else None
    return (voyage, aim) if voyage and aim and not has_arrived(ctx, ship, voyage, aim) else None


def voyage_offers(ctx: CommandContext, ship: Ship) -> list[Offer]:
    return [NEXT_LEG, FLY_ALL, CANCEL] if voyage_of(ctx, ship) else []


def end_on_arrival(ctx: CommandContext, ship: Ship) -> bool:
    """Drop a true ship's voyage if it is at the goal, and say whether the table may be told. A lost crew cannot tell."""
    if ship.voyage is None or ship.lost:
        return False
    voyage, truth = ship.voyage, ctx.seen_by(GM)
    aim = aim_of(truth, voyage)
    if not (aim and has_arrived(truth, ship, voyage, aim)):
        return False
    ship.voyage = None
    return aim_of(ctx.seen_by(PUBLIC), voyage) is not None
