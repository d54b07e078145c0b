from dataclasses import dataclass, replace

from bot.cogs.books.astrogation.cards import check_facts
from bot.cogs.books.astrogation.microjump import cards
from bot.cogs.books.astrogation.microjump.commands import Microjump
from bot.cogs.books.astrogation.options import ASTROGATION, ENGINEER
from bot.cogs.books.astrogation.training import astrogator
from bot.cogs.books.astrogation.transit.trips import Trip, plan_trip
from bot.engine.cards import Card, Tone, roll_it
from bot.engine.commands import action, look_up
from bot.engine.outcome import Outcome, Ruling, mishap
from bot.engine.table import Table
from bot.play.crew import need_hand
from bot.play.fittings import fitted, use_fitting
from bot.play.offers import status
from bot.play.positions import whereabouts
from bot.play.ships import pin, ready_ship, recall_ship
from data.models.ship import Position, Ship
from rules.astrogation import microjump as rules
from rules.astrogation.checks import Task
from rules.astrogation.house import AstrogationRules
from rules.astrogation.jump import prep_minutes
from rules.astrogation.mishaps import HAZARDS, SAFE, roll_hazard
from rules.astrogation.ship import InDanger, Stardrive, Torch
from rules.astrogation.travel import travel_hours
from rules.modifiers import applying
from rules.space.parts import Activity


@dataclass(frozen=True, slots=True)
class Hop:
    """A microjump whose checks are rolled."""

    ship: str
    rolled: rules.Microjump
    distance_au: float
    after: Position
    prep_minutes: float


def _plan(table: Table, command: Microjump) -> tuple[Ship, Trip, tuple[Task, ...], float]:
    ship = ready_ship(table, command.ship, Activity.JUMP)
    drive, trip = use_fitting(table, ship, Stardrive), plan_trip(table, ship, command, command.distance)
    who = astrogator(
        table, need_hand(table, ship, ASTROGATION, command.skill), command.school, whereabouts(table, ship)
    )
    tasks = [rules.astrogator_task(who, drive, applying(*command.plain()))]
    minutes = prep_minutes(who, command.time)
    if not drive.microjump_only:
        engineer = need_hand(table, ship, ENGINEER, command.engineer, "engineer")
        tasks.append(rules.engineer_task(engineer.label, engineer.level, drive))
        minutes += rules.RETOOLING_MINUTES
    remedy = "more time:, better equipment:, the microjump technique or a better crew"
    return ship, trip, tuple(task.require_possible(remedy) for task in tasks), minutes


@action
def microjump(table: Table, command: Microjump) -> Outcome:
    ship, trip, tasks, minutes = _plan(table, command)
    rolled = rules.Microjump(tuple(task.roll(table.dice, table.rules(AstrogationRules)) for task in tasks))
    return settle(table, Hop(ship.id, rolled, trip.distance_au, trip.after, minutes), Ruling())


@mishap("microjump", Hop, (*HAZARDS, SAFE), "")
def settle(table: Table, hop: Hop, ruling: Ruling) -> Outcome:
    ship, skip, check = recall_ship(table, hop.ship), hop.rolled.skip, hop.rolled.checks[0]
    base_hours = travel_hours(hop.distance_au, fitted(ship, Torch).accel)
    eta_hours = base_hours * skip.time_share
    ship.advance(hop.prep_minutes / 60)
    left = hop.after.remaining_au + hop.distance_au * skip.time_share**2
    ship.position = hop.after.model_copy(update={"remaining_au": left})
    hazard = (ruling.kind or roll_hazard(table.dice)) if skip.hazard else SAFE
    card = cards.microjump_card(ship, hop.rolled, hop.distance_au, base_hours, hop.prep_minutes)
    waiting = replace(
        card, title=f"Mishap for {ship.name}", fields=card.fields[:-1], notes=[], lines=[*card.lines]
    )
    facts = check_facts(check) | {"margin": skip.margin, "base_hours": base_hours, "eta_hours": eta_hours}
    facts["prep_minutes"] = hop.prep_minutes
    if hazard != SAFE:
        ship.put(InDanger(hazard=hazard))
        card.title, card.tone, facts["hazard"] = f"Hazard: {hazard}", Tone.BAD, hazard
    story = f"{card.lines[0]}. {card.title}."
    return Outcome(
        status(table, ship, card), facts, story, craft=[ship], waiting=waiting if skip.hazard else None
    )


@look_up
def microjump_odds(table: Table, command: Microjump) -> Card:
    ship, trip, tasks, minutes = _plan(table, command)
    odds = rules.microjump_odds(tasks, table.rules(AstrogationRules))
    base_hours = travel_hours(trip.distance_au, fitted(ship, Torch).accel)
    card = cards.preview_card(odds, tasks, base_hours, minutes)
    card.buttons.append(roll_it(command, ship, ship=pin(ship)))
    return card
