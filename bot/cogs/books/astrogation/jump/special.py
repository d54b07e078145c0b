"""Blind jumps, and recovery from a diversion."""

from itertools import count

from bot.cogs.books.astrogation.blackbox import flyable_course
from bot.cogs.books.astrogation.course.plot_cards import plot_preview
from bot.cogs.books.astrogation.course.plotting import Job, plan_job, plot_course
from bot.cogs.books.astrogation.jump import cards
from bot.cogs.books.astrogation.jump.actions import ends_for
from bot.cogs.books.astrogation.jump.commands import BlindJump, Recover
from bot.cogs.books.astrogation.jump.landfall import settle
from bot.cogs.books.astrogation.jump.voyage import Leg, Prepared, gather, prepare
from bot.cogs.books.astrogation.places import aim_within
from bot.cogs.chart.systems import settle_distance
from bot.engine.cards import Card, roll_it
from bot.engine.commands import action, look_up
from bot.engine.outcome import Outcome, Ruling
from bot.engine.table import Table
from bot.play.positions import known_system, whereabouts
from bot.play.ships import pick_ship, pin
from data.matching import choose
from data.models.chart import Course, System
from data.models.ship import Ship
from data.store.view import tag
from rules.astrogation.plotting import AFTER_MARGINAL_FAILURE
from rules.astrogation.ship import Diverted
from rules.errors import Refusal
from rules.space.parts import Activity


@action
def blind_jump(table: Table, command: BlindJump) -> Outcome:
    return settle(table, _blind(table, command).roll(table), Ruling())


@look_up
def blind_odds(table: Table, command: BlindJump) -> Card:
    prepared = _blind(table, command)
    card, lead = cards.preview_card(table, prepared, command.time), prepared.fleet.lead
    card.buttons.append(roll_it(command, lead, ship=pin(lead)))
    return card


def _blind(table: Table, command: BlindJump) -> Prepared:
    fleet = gather(table, pick_ship(table, command.ship), command, Activity.ESCAPE)
    return prepare(
        table, command, fleet, _blind_leg(table, fleet.lead, command)._replace(blind=True), command.spread
    )


def _blind_leg(table: Table, ship: Ship, command: BlindJump) -> Leg:
    if command.course:
        course, diverted = flyable_course(table, ship, command.course), ship.part(Diverted)
        if diverted and {diverted.behind, diverted.ahead} == set(course.ends):
            origin, destination = known_system(table, ship), _chosen_end(table, diverted, command.to)
            distance = origin.distance_to(destination) or course.distance_pc
        else:
            (origin, destination), distance = ends_for(table, ship, course, command.to), course.distance_pc
        known = (
            course if table.sees(course, "numbers") and not course.untested else None
        )  # else Malf is rolled
        return Leg(origin, destination, distance, known, aim_within(table, destination, None))
    if not command.to:
        return Leg(whereabouts(table, ship) or _unseen_system(table, ship), None, command.distance or 0)
    origin, destination = known_system(table, ship), table.find(System, command.to)
    joining = [
        course for course in table.where(Course, "origin", origin.id) if course.destination == destination.id
    ]
    joining += [
        course for course in table.where(Course, "destination", origin.id) if course.origin == destination.id
    ]
    charted = joining[0].distance_pc if joining and origin.distance_to(destination) is None else None
    distance = settle_distance(table, origin, destination, command.distance or charted)
    return Leg(origin, destination, distance, place=aim_within(table, destination, None))


def _unseen_system(table: Table, ship: Ship) -> System | None:
    """Where a lost ship really is. Its sector must not show in the modifiers."""
    system = table.documents.load(System, ship.position.system)
    return system.model_copy(update={"sector": None}) if system else None


def _chosen_end(table: Table, diverted: Diverted, text: str | None) -> System:
    if not text:
        return table.need(System, diverted.ahead)
    ends = [end for id in (diverted.ahead, diverted.behind) if (end := table.get(System, id))]
    return next((end for end in ends if text.endswith(tag(end))), None) or choose(
        "end of this course", text, {end.name: end for end in ends}
    )


def _recovery(table: Table, command: Recover) -> Prepared | Job:
    fleet = gather(table, pick_ship(table, command.ship), command, Activity.RECOVER)
    ship, diverted = fleet.lead, fleet.lead.part(Diverted)
    if diverted is None:
        raise Refusal(
            f"{ship.name} is not diverted, so there is nothing to recover from. /ship show says where it is."
        )
    here, end = known_system(table, ship), _chosen_end(table, diverted, command.to)
    distance = settle_distance(table, here, end, None)
    if not diverted.on_course:
        bonus = [("nearly on course", AFTER_MARGINAL_FAILURE * diverted.marginal)]
        return plan_job(table, command, ship, (here, end), distance, recovery=bonus)
    if diverted.course:
        table.granted.add(f"course:{diverted.course}")  # whoever is aboard is already on it
    place = diverted.place if end.id == diverted.ahead else aim_within(table, end, None)
    leg = Leg(here, end, distance, table.get(Course, diverted.course), place, diverted.malf, recovering=True)
    return prepare(table, command, fleet, leg, command.spread)


@action
def recover(table: Table, command: Recover) -> Outcome:
    way = _recovery(table, command)
    if isinstance(way, Prepared):
        return settle(table, way.roll(table), Ruling())
    names = (f"Recovery{f' {number}' * (number > 1)} to {way.destination.name[:60]}" for number in count(1))
    outcome, course = plot_course(table, way, next(n for n in names if not table.named(Course, n)), [])
    if course and (diverted := way.ship.part(Diverted)):
        if table.gm and not way.holder:  # it is for the ship, not for the GM who rolled
            course.owner = way.ship.owner
        way.ship.put(diverted.model_copy(update={"plotted": course.id}))
    outcome.facts["mode"] = "plot"
    return outcome


@look_up
def recover_odds(table: Table, command: Recover) -> Card:
    way = _recovery(table, command)
    if isinstance(way, Prepared):
        card, ship = cards.preview_card(table, way, command.time), way.fleet.lead
    else:
        card, ship = plot_preview(table, way.work), way.ship
    card.buttons.append(roll_it(command, ship, ship=pin(ship)))
    return card
