"""Who may change a plan, and which ship may fly it."""

from bot.engine.removals import require_unheld
from bot.engine.table import Table
from bot.play.rights import is_theirs
from data.models.flight_plans import FlightPlan
from data.models.ship import Ship
from rules.errors import Refusal


def own_plan(table: Table, text: str, *, changing: bool = True) -> FlightPlan:
    plan = table.find(FlightPlan, text)
    if not table.gm and (plan.owner is None or plan.owner != table.me):
        raise Refusal(f"{plan.name} is {table.name_of(plan.owner)}'s plan. Only they or a GM can change it.")
    if changing:
        require_unheld(table, plan)
    return plan


def require_open(table: Table, plan: FlightPlan, ship: Ship) -> None:
    """A locked plan's crew is that of any ship that its writer owns."""
    crews_for_writer = ship.owner == plan.owner and is_theirs(table, ship)
    if plan.locked and not (table.gm or table.offering or plan.owner == table.me or crews_for_writer):
        raise Refusal(
            f"{plan.name} is locked: only {table.name_of(plan.owner)}, their crews and GMs can fly it."
        )


def bound_ship(table: Table, plan: FlightPlan) -> Ship | None:
    """The true ship that is part of the way through the plan. One that has retired lets it go."""
    ship = table.documents.peek(f"ship:{plan.ship}") if plan.ship else None
    return ship if isinstance(ship, Ship) and not ship.retired else None


def index_ahead(plan: FlightPlan, number: int, *, spare: int = 0) -> int:
    """The index of a leg that is not yet flown."""
    first, last = len(plan.legs) - len(plan.ahead) + 1, len(plan.legs) + spare
    if first > last:
        raise Refusal(f"{plan.name} has no leg still to fly. See /flightplan add, or /flightplan reset.")
    if not first <= number <= last:
        raise Refusal(f"{plan.name} has no leg {number} still to fly. Choose from {first} to {last}.")
    return number - 1


def index_to_edit(table: Table, plan: FlightPlan, number: int, *, spare: int = 0) -> int:
    """A correction that a failure called for stays next in line."""
    index = index_ahead(plan, number, spare=spare)
    if index < len(plan.legs) and plan.legs[index].inserted:
        table.require_gm("take a correction out of a plan, or put it off")
    return index
