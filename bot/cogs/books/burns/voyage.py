"""This book's planner for `/go`, and the options that fly each of its legs."""

from typing import Any

from bot.engine.context import CommandContext
from bot.play.legs import BookLegs, port_option
from data.models.ship import Ship
from rules import JumpAtSpeed, Port, RocketPlanner, Thrust, Trip


def _options(ctx: CommandContext, ship: Ship, move: object) -> dict[str, Any]:
    match move:
        case Trip(to, distance_km, burns, thrust, stop):
            way = {"to": port_option(ctx, ship, to)} if isinstance(to, Port) else {"distance": distance_km}
            return {**way, "burns": burns, "thrust": thrust, "stop": stop}
        case Thrust(burns, brake=True, thrust=thrust):
            return {"direction": "brake", "burns": burns, "thrust": thrust}
        case JumpAtSpeed(system) if system:
            return {"to": f"#{system.id}"}
    return {}


LEGS = BookLegs(lambda ctx, ship: RocketPlanner(), _options)
