"""Who may change a plan, and which ship may fly it."""

from bot.engine.context import CommandContext
from bot.engine.removals import require_unheld
from bot.play.rights import is_theirs
from data.models.flight_plans import FlightPlan
from data.models.ship import Ship
from rules.errors import Refusal


def own_plan(ctx: CommandContext, text: str, *, changing: bool = True) -> FlightPlan:
    plan = ctx.find(FlightPlan, text)
    if not ctx.gm and (plan.owner is None or plan.owner != ctx.me):
        raise Refusal(f"{plan.name} is {ctx.name_of(plan.owner)}'s plan. Only they or a GM can change it.")
    if changing:
        require_unheld(ctx, plan)
    return plan


def require_open(ctx: CommandContext, plan: FlightPlan, ship: Ship) -> None:
    """A locked plan's crew is that of any ship that its writer owns."""
    crews_for_writer = ship.owner == plan.owner and is_theirs(ctx, ship)
    if plan.locked and not (ctx.gm or ctx.offering or plan.owner == ctx.me or crews_for_writer):
        raise Refusal(
            f"{plan.name} is locked: only {ctx.name_of(plan.owner)}, their crews and GMs can fly it."
        )


def bound_ship(ctx: CommandContext, plan: FlightPlan) -> Ship | None:
    """The true ship that is part of the way through the plan. One that has retired lets it go."""
    ship = ctx.documents.peek(f"ship:{plan.ship}") if plan.ship else None
    return ship if isinstance(ship, Ship) and not ship.retired else None


def index_ahead(plan: FlightPlan, number: int, *, spare: int = 0) -> int:
    """The index of a leg that is not yet flown."""
    first, last = len(plan.legs) - len(plan.ahead) + 1, len(plan.legs) + spare
    if first > last:
        raise Refusal(f"{plan.name} has no leg still to fly. See /flightplan add, or /flightplan reset.")
    if not first <= number <= last:
        raise Refusal(f"{plan.name} has no leg {number} still to fly. Choose from {first} to {last}.")
    return number - 1


def index_to_edit(ctx: CommandContext, plan: FlightPlan, number: int, *, spare: int = 0) -> int:
    """A correction that a failure called for stays next in line."""
    index = index_ahead(plan, number, spare=spare)
    if index < len(plan.legs) and plan.legs[index].inserted:
        ctx.require_gm("take a correction out of a plan, or put it off")
    return index
