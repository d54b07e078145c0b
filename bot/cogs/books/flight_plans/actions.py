"""Writing, simulating and filing plans."""

from bot.cogs.books.flight_plans import cards
from bot.cogs.books.flight_plans import commands as c
from bot.cogs.books.flight_plans.legs import steps_ahead
from bot.engine.cards import Card, paged
from bot.engine.commands import action, look_up
from bot.engine.markup import GM_ONLY
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from bot.play.crew import Hand, hand
from bot.play.fittings import refit, refitted
from bot.play.offers import carry_skills
from bot.play.rights import require_unheld
from bot.play.ships import editable_ship, pick_ship, ready_ship, stock_ship
from bot.play.worlds import find_world
from data.models.base import TABLE
from data.models.flight_plans import MOST_LEGS, FlightPlan, Leg
from data.models.ship import Ship
from rules import units
from rules.errors import Refusal
from rules.flight_plans.house import FlightRules
from rules.flight_plans.maneuvers import MOST_SIMULATIONS
from rules.flight_plans.ship import Thrusters


@action
def fit_thrusters(table: Table, command: c.FitThrusters) -> Outcome:
    ship = editable_ship(table, command.ship)
    refit(ship, Thrusters, command.given(*Thrusters.model_fields))
    return refitted(table, ship, cards.thrusters_field(ship))


def _own_plan(table: Table, text: str) -> FlightPlan:
    plan = table.find(FlightPlan, text)
    if not table.gm and plan.owner != table.me:
        raise Refusal(f"{plan.name} is {table.name_of(plan.owner)}'s plan. Only they or a GM can change it.")
    require_unheld(table, plan)
    return plan


def _ahead(plan: FlightPlan, number: int, *, spare: int = 0) -> int:
    """The index of a leg that is not yet flown."""
    first, last = len(plan.legs) - len(plan.ahead) + 1, len(plan.legs) + spare
    if first > last:
        raise Refusal(f"{plan.name} has no leg still to fly. See /flightplan add, or /flightplan reset.")
    if not first <= number <= last:
        raise Refusal(f"{plan.name} has no leg {number} still to fly. Choose from {first} to {last}.")
    return number - 1


def _require_movable(table: Table, plan: FlightPlan, index: int) -> None:
    """A correction that a failure called for stays next in line."""
    if index < len(plan.legs) and plan.legs[index].inserted:
        table.require_gm("waive or put off a correction")


def _sheet(
    table: Table, plan: FlightPlan, title: str, ship: Ship | None = None, skill: int | None = None
) -> Card:
    if ship is None:
        try:
            ship = pick_ship(table, None)
        except Refusal:
            ship = None
        if ship is None or not table.sees(ship, audience=TABLE):  # the card may be public
            ship = stock_ship(table)
    navigator = hand(table, ship, c.NAVIGATION, skill)
    try:
        steps = steps_ahead(table, plan, ship, navigator or Hand(0, ""))
    except Refusal:
        steps = []
    card = cards.plan_card(table, plan, title, steps, navigator)
    card.buttons = carry_skills(table, cards.fly_buttons(plan, ship))
    return card


def _changed(table: Table, plan: FlightPlan, title: str) -> Outcome:
    return Outcome(
        _sheet(table, plan, title), {"name": plan.name, "legs": len(plan.legs)}, about=[table.save(plan)]
    )


def _edited(table: Table, plan: FlightPlan) -> Outcome:
    voided, plan.filed = plan.filed, False
    return _changed(table, plan, f"{plan.name} is changed{', which voids its filing' * voided}")


@action
def new(table: Table, command: c.New) -> Outcome:
    if command.hidden:
        table.require_gm("hide a plan")
    table.claim_name(FlightPlan, command.name)
    plan = table.add(FlightPlan(name=command.name, owner=table.me, hidden=command.hidden))
    return _changed(table, plan, f"{plan.name} is started")


@action
def add(table: Table, command: c.Add) -> Outcome:
    plan = _own_plan(table, command.plan)
    if sum(not leg.inserted for leg in plan.legs) >= MOST_LEGS or len(plan.legs) >= 3 * MOST_LEGS:
        raise Refusal(f"A plan may have {MOST_LEGS} maneuvers. Start another for the rest.")
    if command.kind.needs_body and not command.body:
        raise Refusal(f"The {command.kind} maneuver needs a planet or moon. Add body:, or see /body list.")
    body = find_world(table, command.body).id if command.body else None
    leg = Leg(kind=command.kind, body=body, velocity_kms=command.velocity, nimble=command.nimble)
    index = _ahead(plan, command.at or len(plan.legs) + 1, spare=1)
    _require_movable(table, plan, index)
    plan.legs.insert(index, leg)
    return _edited(table, plan)


def _take(table: Table, plan: FlightPlan, number: int) -> Leg:
    index = _ahead(plan, number)
    _require_movable(table, plan, index)
    return plan.legs.pop(index)


@action
def remove(table: Table, command: c.Remove) -> Outcome:
    plan = _own_plan(table, command.plan)
    _take(table, plan, command.leg or len(plan.legs))
    return _edited(table, plan)


@action
def move(table: Table, command: c.Move) -> Outcome:
    plan = _own_plan(table, command.plan)
    index = _ahead(plan, command.to)
    _require_movable(table, plan, index)
    plan.legs.insert(index, _take(table, plan, command.leg))
    return _edited(table, plan)


@action
def simulate(table: Table, command: c.Simulate) -> Outcome:
    ship, plan = ready_ship(table, command.ship), _own_plan(table, command.plan)
    chosen = plan.legs[_ahead(plan, command.leg or len(plan.legs))]
    minutes = 0.0
    for leg, step in zip(plan.ahead, steps_ahead(table, plan, ship, Hand(0, "")), strict=True):
        if leg is chosen or not command.leg:
            if leg.simulations + command.runs > MOST_SIMULATIONS:
                raise Refusal(
                    f"A leg can be simulated {MOST_SIMULATIONS} times, far past what the modifier cap allows."
                )
            leg.simulations += command.runs
            minutes += step.maneuver.simulation_minutes(table.rules(FlightRules), command.runs)
    ship.advance(minutes / 60)
    card = _sheet(table, plan, f"{plan.name} is simulated, in {units.duration(minutes / 60)}", ship)
    return Outcome(card, {"sim_minutes": minutes}, craft=[ship], about=[table.save(plan)])


@action
def file(table: Table, command: c.File) -> Outcome:
    plan = _own_plan(table, command.plan)
    if not plan.ahead:
        raise Refusal(f"{plan.name} has no maneuver ahead to verify. Add one with /flightplan add.")
    plan.filed = True
    return _changed(table, plan, f"{plan.name} is filed and verified")


@action
def reset(table: Table, command: c.Reset) -> Outcome:
    plan = _own_plan(table, command.plan)
    plan.legs = [
        leg.model_copy(update={"flown": None, "simulations": 0}) for leg in plan.legs if not leg.inserted
    ]
    plan.filed = False
    return _changed(table, plan, f"{plan.name} is ready to fly again")


@action
def delete(table: Table, command: c.Delete) -> Outcome:
    table.remove(plan := _own_plan(table, command.plan))
    return Outcome(Card(f"{plan.name} is deleted", veils=[GM_ONLY] * plan.hidden), {"name": plan.name})


@look_up
def show(table: Table, command: c.Show) -> Card:
    plan = table.find(FlightPlan, command.plan)
    return _sheet(
        table, plan, plan.name, pick_ship(table, command.ship) if command.ship else None, command.skill
    )


@look_up
def list_plans(table: Table, command: c.List) -> Card:
    return paged(
        "Flight plans", table.all(FlightPlan), cards.plan_line, command, "None yet. Try /flightplan new."
    )
