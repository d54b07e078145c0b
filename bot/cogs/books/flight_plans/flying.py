"""Rolling maneuvers, alone or along a plan."""

from dataclasses import dataclass

from bot.cogs.books.flight_plans import cards
from bot.cogs.books.flight_plans import commands as c
from bot.cogs.books.flight_plans.legs import Step, steps_ahead
from bot.engine.cards import Card, roll_it
from bot.engine.commands import action, look_up
from bot.engine.outcome import Outcome, Ruling, mishap
from bot.engine.table import Table
from bot.play.crew import need_hand
from bot.play.fittings import use_fitting
from bot.play.offers import carry_skills, status
from bot.play.positions import whereabouts
from bot.play.rights import require_unheld
from bot.play.ships import pin, ready_ship, recall_ship
from bot.play.worlds import find_world, world_at
from data.models.flight_plans import MOST_LEGS, Flight, FlightPlan, Leg
from data.models.pending import Facts
from data.models.ship import Position, Ship
from data.store.view import tag
from rules.errors import Refusal
from rules.flight_plans.house import FlightRules
from rules.flight_plans.maneuvers import Flown, Kind, Maneuver, fly, roll_danger
from rules.flight_plans.percentile import Verdict
from rules.flight_plans.ship import DANGERS, Imperilled, OffCourse, Thrusters
from rules.modifiers import applying
from rules.names import fold
from rules.space.parts import Activity


@dataclass(frozen=True, slots=True)
class Run:
    """The maneuvers that one command rolled. Only the last can have failed."""

    ship: str
    flown: tuple[Flown, ...]
    plan: str | None = None
    sim_minutes: float = 0


def _one_step(table: Table, command: c.OneManeuver) -> tuple[Ship, Step]:
    ship = ready_ship(table, command.ship, Activity.THRUST)
    world = find_world(table, command.body) if command.body else None
    if world is None and command.kind.needs_body:
        world = world_at(table, ship)
    velocity = ship.velocity_kms if command.velocity is None else command.velocity
    body = world.body if world else None
    maneuver = Maneuver(command.kind, body, velocity, command.simulations, command.nimble)
    thrusters = use_fitting(table, ship, Thrusters)
    navigator = need_hand(table, ship, c.NAVIGATION, command.skill)
    others = applying(("modifier", command.modifier))
    trial = maneuver.trial(
        navigator.label, navigator.level, thrusters, table.rules(FlightRules), command.verified, others
    )
    piloted = command.pilot is not None or command.spontaneous or command.kind is Kind.AEROBRAKE
    pilot = need_hand(table, ship, c.PILOT, command.pilot, "pilot").level if piloted else None
    return ship, Step(maneuver, trial, thrusters, pilot)


@action
def maneuver(table: Table, command: c.OneManeuver) -> Outcome:
    ship, step = _one_step(table, command)
    minutes = step.maneuver.simulation_minutes(table.rules(FlightRules), command.simulations)
    return settle(table, Run(ship.id, (fly(*step, table.dice),), sim_minutes=minutes), Ruling())


@look_up
def maneuver_odds(table: Table, command: c.OneManeuver) -> Card:
    ship, step = _one_step(table, command)
    card = cards.maneuver_preview(step)
    card.buttons.append(roll_it(command, ship, ship=pin(ship)))
    return card


def _plan_steps(table: Table, command: c.Fly) -> tuple[Ship, FlightPlan, list[Step]]:
    ship, plan = ready_ship(table, command.ship, Activity.THRUST), table.find(FlightPlan, command.plan)
    require_unheld(table, plan)
    if not plan.ahead:
        way_out = "/flightplan reset readies it again" if plan.legs else "Add a maneuver with /flightplan add"
        raise Refusal(f"{plan.name} has nothing left to fly. {way_out}.")
    use_fitting(table, ship, Thrusters)
    navigator = need_hand(table, ship, c.NAVIGATION, command.skill)
    others = applying(("modifier", command.modifier))
    steps = steps_ahead(table, plan, ship, navigator, others)[: command.legs]
    for index, step in enumerate(steps):
        if step.maneuver.kind is Kind.AEROBRAKE:
            steps[index] = step._replace(pilot=need_hand(table, ship, c.PILOT, command.pilot, "pilot").level)
    return ship, plan, steps


@action
def fly_plan(table: Table, command: c.Fly) -> Outcome:
    ship, plan, steps = _plan_steps(table, command)
    flown = []
    for step in steps:
        flown.append(fly(*step, table.dice))
        if not flown[-1].clean:
            break
    return settle(table, Run(ship.id, tuple(flown), plan.id), Ruling())


@look_up
def plan_odds(table: Table, command: c.Fly) -> Card:
    ship, plan, steps = _plan_steps(table, command)
    card = cards.plan_preview(plan, steps)
    card.buttons.append(roll_it(command, ship, ship=pin(ship), plan=tag(plan)))
    return card


@mishap("maneuver", Run, DANGERS, "")
def settle(table: Table, run: Run, ruling: Ruling) -> Outcome:
    ship, plan, last = recall_ship(table, run.ship), table.documents.load(FlightPlan, run.plan), run.flown[-1]
    ship.advance(run.sim_minutes / 60)
    for flown in run.flown:
        _apply(table, ship, flown)
    danger = (ruling.kind or roll_danger(table.dice)) if last.score.verdict is Verdict.FUMBLE else None
    facts = _facts(last) | {"sim_minutes": run.sim_minutes}
    if plan:
        _record(plan, run.flown)
        facts |= {"flown": len(run.flown), "complete": not table.save(plan).ahead}
    card, waiting = (cards.run_card(ship, plan, run.flown, run.sim_minutes) for _ in range(2))
    if danger:
        ship.put(Imperilled(danger=danger))
        card.title, facts["danger"] = f"Fumble: {danger}", danger
    status(table, ship, card)
    if plan and plan.ahead:  # the plan's own correction takes the place of a lone one
        card.buttons = carry_skills(table, cards.fly_buttons(plan, ship))
    story = f"{card.lines[0]}. {card.title}."
    about = [plan] if plan else []
    return Outcome(card, facts, story, craft=[ship], about=about, waiting=waiting if danger else None)


def _apply(table: Table, ship: Ship, flown: Flown) -> None:
    kind, earlier, inserting = flown.maneuver.kind, ship.part(OffCourse), None
    if kind is Kind.INSERTION:
        inserting = flown.maneuver.about.name
    elif kind is Kind.CORRECTION and earlier:
        inserting = earlier.inserting
    if not flown.clean:
        ship.put(OffCourse(inserting=inserting))
        return
    if kind is Kind.CORRECTION:
        ship.drop(OffCourse, Imperilled)
    elif inserting and earlier and earlier.inserting:  # a second attempt needs no correcting
        ship.drop(OffCourse)
    if inserting:
        _enter_orbit(table, ship, inserting)


def _enter_orbit(table: Table, ship: Ship, body: str) -> None:
    """The ship is at that body from now on, if the chart has a place of its name here."""
    ship.velocity_kms = 0
    system = whereabouts(table, ship)
    for place in system.places if system else ():
        if fold(place.name) == fold(body):
            ship.position = Position(system=ship.position.system, place=place.name)


def _record(plan: FlightPlan, run: tuple[Flown, ...]) -> None:
    for leg, flown in zip(plan.ahead, run, strict=False):
        margin, verdict = flown.score
        leg.flown = Flight(
            target=flown.trial.target, roll=flown.roll, margin=margin, verdict=verdict, clean=flown.clean
        )
    if not run[-1].clean:
        if len(plan.legs) >= 3 * MOST_LEGS:  # the oldest correction makes room
            plan.legs.remove(next(leg for leg in plan.legs if leg.inserted))
        plan.legs.insert(len(plan.legs) - len(plan.ahead), Leg(kind=Kind.CORRECTION, inserted=True))


def _facts(flown: Flown) -> Facts:
    facts = cards.score_facts(flown.trial, flown.roll, flown.score) | {
        "thrust": flown.thrust,
        "turns": flown.turns,
    }
    if flown.pilot is not None:
        facts |= {"pilot_roll": flown.pilot_roll, "pilot_success": flown.pilot_success}
    return facts
