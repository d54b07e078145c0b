"""Writing, filing and reading plans."""

from bot.cogs.books.flight_plans import commands as c
from bot.cogs.books.flight_plans.rights import bound_ship, index_to_edit, own_plan
from bot.cogs.books.flight_plans.sheet import likely_ship, plan_line, plan_sheet
from bot.engine.cards import Card, paged
from bot.engine.commands import action, look_up
from bot.engine.context import CommandContext
from bot.engine.markup import GM_ONLY
from bot.engine.outcome import Outcome, drawn, public
from bot.play.ships import pick_ship
from bot.play.worlds import find_body
from data.models.flight_plans import MOST_LEGS, MOST_WITH_CORRECTIONS, FlightPlan, PlanLeg
from rules.errors import Refusal
from rules.flight_plans.legs import Leg
from rules.flight_plans.ship import owes_correction
from rules.space.moves import Facts


def _changed(ctx: CommandContext, plan: FlightPlan, title: str) -> Outcome:
    facts: Facts = {"name": plan.name, "legs": len(plan.legs)}
    return Outcome(drawn(plan_sheet, plan, title), facts, title, about=[ctx.save(plan)])


def _edited(ctx: CommandContext, plan: FlightPlan) -> Outcome:
    title = f"{plan.name} is changed, which voids its filing" if plan.filed else f"{plan.name} is changed"
    plan.filed = False
    if not plan.ahead:
        plan.ship = None
    return _changed(ctx, plan, title)


@action
def new(ctx: CommandContext, command: c.New) -> Outcome:
    if command.hidden:
        ctx.require_gm("hide a plan")
    ctx.claim_name(FlightPlan, command.name)
    plan = ctx.add(FlightPlan(name=command.name, owner=ctx.me, hidden=command.hidden))
    return _changed(ctx, plan, f"{plan.name} is started")


@action
def add(ctx: CommandContext, command: c.Add) -> Outcome:
    plan = own_plan(ctx, command.plan)
    if sum(not leg.inserted for leg in plan.legs) >= MOST_LEGS or len(plan.legs) >= MOST_WITH_CORRECTIONS:
        raise Refusal(f"A plan may have {MOST_LEGS} maneuvers. Start another for the rest.")
    if command.kind.needs_body and not command.body:
        raise Refusal(f"The {command.kind} maneuver needs a planet or moon. Add body:, or see /world list.")
    body = find_body(ctx, command.body, likely_ship(ctx, plan)).id if command.body else None
    Leg(command.kind, body, command.velocity, command.days).require_sense()
    if command.days:
        ctx.require_trust("say how long a coast takes")
    leg = PlanLeg(
        kind=command.kind, body=body, velocity_kms=command.velocity, days=command.days, nimble=command.nimble
    )
    plan.legs.insert(index_to_edit(ctx, plan, command.at or len(plan.legs) + 1, spare=1), leg)
    return _edited(ctx, plan)


@action
def remove(ctx: CommandContext, command: c.Remove) -> Outcome:
    plan = own_plan(ctx, command.plan)
    plan.legs.pop(index_to_edit(ctx, plan, command.leg or len(plan.legs)))
    return _edited(ctx, plan)


@action
def move(ctx: CommandContext, command: c.Move) -> Outcome:
    plan = own_plan(ctx, command.plan)
    index = index_to_edit(ctx, plan, command.to)
    plan.legs.insert(index, plan.legs.pop(index_to_edit(ctx, plan, command.leg)))
    return _edited(ctx, plan)


@action
def file(ctx: CommandContext, command: c.File) -> Outcome:
    plan = own_plan(ctx, command.plan)
    if not plan.ahead:
        raise Refusal(f"{plan.name} has no maneuver ahead to verify. Add one with /flightplan add.")
    plan.filed = True
    return _changed(ctx, plan, f"{plan.name} is filed and verified")


@action
def reset(ctx: CommandContext, command: c.Reset) -> Outcome:
    plan = own_plan(ctx, command.plan)
    ship = bound_ship(ctx, plan)
    owed = plan.owed if ship and owes_correction(ship.state) else None
    kept = [leg for leg in plan.legs if leg is owed or not leg.inserted]
    kept.sort(key=lambda leg: leg is not owed)
    plan.legs = [leg.model_copy(update={"flown": None, "simulations": 0}) for leg in kept]
    plan.filed = False
    if owed:
        return _changed(ctx, plan, f"{plan.name} starts again, after the correction that is still owed")
    plan.ship = None
    return _changed(ctx, plan, f"{plan.name} is ready to fly again")


@action
def lock(ctx: CommandContext, command: c.Lock) -> Outcome:
    plan = own_plan(ctx, command.plan)
    plan.locked = command.locked
    line = "Its writer, their crews and GMs may fly it." if plan.locked else "Anyone may fly it."
    card = Card(f"{plan.name} is {'locked' if plan.locked else 'unlocked'}", [line])
    return Outcome(public(card), {"locked": plan.locked}, about=[ctx.save(plan)])


@action
def delete(ctx: CommandContext, command: c.Delete) -> Outcome:
    ctx.remove(plan := own_plan(ctx, command.plan, changing=False))
    card = Card(f"{plan.name} is deleted", veils=[GM_ONLY] if plan.hidden else [])
    return Outcome(public(card), {"name": plan.name})


@look_up
def show(ctx: CommandContext, command: c.Show) -> Card:
    plan = ctx.find(FlightPlan, command.plan)
    return plan_sheet(ctx, plan, plan.name, pick_ship(ctx, command.ship) if command.ship else None)


@look_up
def list_plans(ctx: CommandContext, command: c.List) -> Card:
    return paged("Flight plans", ctx.all(FlightPlan), plan_line, command, "None yet. Try /flightplan new.")
