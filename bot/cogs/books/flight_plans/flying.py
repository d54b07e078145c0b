"""The commands that are moves."""

from bot.cogs.books.flight_plans import commands as c
from bot.cogs.books.flight_plans.rights import bound_ship, index_ahead, own_plan, require_open
from bot.engine.context import CommandContext
from bot.engine.removals import require_unheld
from bot.play.playing import play
from bot.play.ships import owned_ship
from bot.play.worlds import find_body
from data.models.flight_plans import FlightPlan
from data.models.ship import Ship
from rules.errors import Refusal
from rules.flight_plans.maneuvers import Kind
from rules.flight_plans.moves import FlyManeuver, FlyPlan, Simulate
from rules.flight_plans.ship import Thrusters
from rules.space.service import Refit


@play(owned_ship)
def fit_thrusters(ctx: CommandContext, command: c.FitThrusters, ship: Ship) -> Refit:
    return Refit(Thrusters, command.given(*Thrusters.model_fields))


@play()
def maneuver(ctx: CommandContext, command: c.OneManeuver, ship: Ship) -> FlyManeuver:
    return FlyManeuver(
        command.kind,
        find_body(ctx, command.body, ship).id if command.body else None,
        velocity_kms=command.velocity,
        **command.given("days", "simulations", "nimble", "verified", "spontaneous", "modifier"),
    )


@play()
def fly(ctx: CommandContext, command: c.Fly, ship: Ship) -> FlyPlan:
    plan = ctx.find(FlightPlan, command.plan)
    require_open(ctx, plan, ship)
    require_unheld(ctx, plan)
    typed_pilot = command.pilot is not None and not ctx.request.pressed  # a button only carries it along
    if typed_pilot and plan.ahead and all(leg.kind is not Kind.AEROBRAKE for leg in plan.ahead):
        raise Refusal(
            f"{plan.name} has no aerobraking ahead, so the flight computer flies all of it. Leave out pilot:."
        )
    bound = bound_ship(ctx, plan)
    legs = [leg.leg for leg in plan.ahead]
    return FlyPlan(legs, plan.filed, command.legs, command.modifier, plan.id, bound.ref if bound else None)


@play()
def simulate(ctx: CommandContext, command: c.Simulate, ship: Ship) -> Simulate:
    plan = own_plan(ctx, command.plan)
    index = index_ahead(plan, command.leg or len(plan.legs)) - (len(plan.legs) - len(plan.ahead))
    bound = bound_ship(ctx, plan)
    legs, only = [leg.leg for leg in plan.ahead], index if command.leg else None
    return Simulate(legs, command.runs, only, plan.id, bound.ref if bound else None)
