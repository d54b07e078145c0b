"""A plan's own card: its legs, with their targets or their results."""

from bot.cogs.books.flight_plans import words
from bot.engine.cards import Button, Card, marked
from bot.engine.context import CommandContext
from bot.engine.markup import bold, spare
from bot.play.books import Offer
from bot.play.offers import carry_skills, open_buttons
from bot.play.ships import pick_ship, stock_ship
from bot.play.situations import situation_of
from data.models.flight_plans import FlightPlan, PlanLeg
from data.models.ship import Ship
from data.store.view import tag
from rules import units
from rules.errors import Refusal
from rules.flight_plans.house import FlightRules
from rules.flight_plans.legs import Approach, forecast
from rules.flight_plans.maneuvers import Kind
from rules.flight_plans.percentile import Score, Verdict, cleanliness
from rules.flight_plans.ship import NAVIGATION, Thrusters
from rules.space.crew import Hand


def plan_line(plan: FlightPlan) -> str:
    legs = f"{len(plan.ahead)} of {units.count(len(plan.legs), 'leg')} ahead"
    return f"{bold(plan.name)}: {', '.join([legs, *marked(filed=plan.filed, locked=plan.locked)])}"


def summary(plan: FlightPlan) -> str:
    flights = [leg.flown for leg in plan.legs if leg.flown]
    if plan.ahead or not flights:
        return f"{units.count(len(plan.ahead), 'leg')} ahead."
    if slips := sum(not flight.clean for flight in flights):
        return f"It got there the hard way, with {units.count(slips, 'correction')}."
    roughest = Score(max(0, min(flight.margin for flight in flights)), Verdict.SUCCESS)
    return f"Flown as planned. Its roughest leg was {cleanliness(roughest)}."


def likely_ship(ctx: CommandContext, plan: FlightPlan) -> Ship:
    """The one that is flying the plan, else the reader's usual one, else the stock ship."""
    try:
        return ctx.get(Ship, plan.ship) or pick_ship(ctx, None)
    except Refusal:
        return stock_ship(ctx)


def plan_sheet(ctx: CommandContext, plan: FlightPlan, title: str, ship: Ship | None = None) -> Card:
    if not plan.legs:
        return Card(title, ["Add maneuvers with /flightplan add."])
    ship = ship or likely_ship(ctx, plan)
    situation = situation_of(ctx, ship, ctx.command)
    navigator = situation.likely(NAVIGATION)
    try:
        ahead = iter(list(forecast(situation, [leg.leg for leg in plan.ahead])))
    except Refusal:  # a leg's body has gone
        ahead = iter([])
    lines = []
    for number, leg in enumerate(plan.legs, 1):
        line = bold(f"Leg {number}: {leg.kind}{words.at_body(ctx, leg.body)}")
        if flight := leg.flown:
            went = words.how_it_went(Score(flight.margin, flight.verdict), flight.clean)
            line += f"\n{words.against(flight.roll, flight.target)}: {went}"
        elif found := next(ahead, None):
            line += _prospect(leg, found, navigator, plan.filed)
        lines.append(line)
    lines.append(f"{'Filed with traffic control' if plan.filed else 'Not filed'}. {summary(plan)}")
    if plan.ship == ship.id:
        lines.append(f"{bold(ship.name)} is flying it.")
    notes = [f"For {navigator.label} {navigator.level}"] if navigator else []
    legs = [f"{number} {leg.kind}{words.at_body(ctx, leg.body)}" for number, leg in enumerate(plan.legs, 1)]
    brief = [spare(f"Legs: {', '.join(legs)}", f"Last leg: {legs[-1]}"), *lines[len(legs) :]]
    return Card(title, lines, buttons=fly_buttons(ctx, plan, ship), notes=notes, brief=brief)


def _prospect(leg: PlanLeg, found: Approach, navigator: Hand | None, filed: bool) -> str:
    situation, maneuver = found.situation, found.maneuver
    thrusters, rules = situation.ship.fitted(Thrusters), situation.rules(FlightRules)
    trial = maneuver.trial(navigator or Hand(0, ""), thrusters, rules, filed)
    target = units.figure(trial.target) if navigator else f"skill {units.signed(trial.target)}"
    text = words.coming_in(leg.kind, maneuver.velocity_kms, found.coast_days)
    if not found.coast_days:
        if leg.days:
            text += f", any coast taking {units.count(leg.days, 'day')}"
        if leg.velocity_kms is not None and leg.kind is not Kind.INSERTION:
            text += f", any coast ending at {units.figure(leg.velocity_kms)} km/s"
    return f"{text}\nTarget {target} ({words.workings(trial) or 'no modifiers'})"


def fly_buttons(ctx: CommandContext, plan: FlightPlan, ship: Ship) -> list[Button]:
    if not plan.ahead:
        return []
    begun = plan.ship or len(plan.ahead) < len(plan.legs)
    offers = [
        Offer("Carry on" if begun else "Fly the plan", "flightplan fly", {"plan": tag(plan)}, [plan.ref])
    ]
    if len(plan.ahead) > 1:
        offers.append(Offer("Next leg only", "flightplan fly", {"plan": tag(plan), "legs": 1}, [plan.ref]))
    if ship.stock:
        buttons = carry_skills(
            ctx, [Button(offer.label, offer.verb, dict(offer.options)) for offer in offers]
        )
    else:
        buttons = open_buttons(ctx, ship, offers)
    if buttons:
        buttons[0].style = "primary"
    return buttons
