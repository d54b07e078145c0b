from bot.cogs.books.astrogation.blackbox import courses_from, flyable_course
from bot.cogs.books.astrogation.jump import cards
from bot.cogs.books.astrogation.jump.commands import Jump
from bot.cogs.books.astrogation.jump.landfall import settle
from bot.cogs.books.astrogation.jump.voyage import Leg, Prepared, gather, prepare
from bot.cogs.books.astrogation.places import aim_within
from bot.cogs.books.astrogation.route.commands import Route
from bot.cogs.books.astrogation.transit.windows import hours_off_window
from bot.engine.cards import Card, button, roll_it
from bot.engine.commands import action, look_up
from bot.engine.outcome import Outcome, Ruling
from bot.engine.table import Table
from bot.play.offers import carry_skills
from bot.play.positions import known_system
from bot.play.ships import pick_ship, pin
from data.models.chart import Course, System
from data.models.ship import Ship
from data.store.view import tag
from rules import units
from rules.astrogation.jump import Fate
from rules.astrogation.ship import Diverted
from rules.errors import Refusal
from rules.names import fold
from rules.space.parts import Activity


@action
def jump(table: Table, command: Jump) -> Outcome:
    prepared = _prepare(table, command)
    outcome, ship = settle(table, prepared.roll(table), Ruling()), prepared.fleet.lead
    if command.bound_for and outcome.facts["outcome"] == Fate.ARRIVED:
        onward = Route.read(
            {"to": command.bound_for, "ship": pin(ship)} | command.given("time", "equipment", "modifier")
        )
        outcome.card.buttons += carry_skills(table, [button("Next leg", onward, ship)])
    return outcome


@look_up
def jump_odds(table: Table, command: Jump) -> Card:
    prepared = _prepare(table, command)
    card, lead, course = (
        cards.preview_card(table, prepared, command.time),
        prepared.fleet.lead,
        prepared.leg.course,
    )
    card.buttons.append(roll_it(command, lead, ship=pin(lead), course=course and tag(course)))
    return card


def _prepare(table: Table, command: Jump) -> Prepared:
    ship = pick_ship(table, command.ship)
    course = flyable_course(table, ship, command.course)
    way_out = ship.has(Diverted) and table.sees(ship, "position") and ship.position.system in course.ends
    fleet = gather(table, ship, command, Activity.RECOVER if way_out else Activity.JUMP)
    origin, destination = ends_for(table, ship, course, command.to)
    place = aim_within(table, destination, command.to)
    hours = hours_off_window(table, ship, origin, destination, command.off_window)
    leg = Leg(origin, destination, course.distance_pc, course, place, off_window_hours=hours)
    return prepare(table, command, fleet, leg, command.spread)


def ends_for(table: Table, ship: Ship, course: Course, to: str | None = None) -> tuple[System, System]:
    """The course's ends, the ship's first. A stock ship starts wherever `to:` is not."""
    first, second = (table.need(System, end) for end in course.ends)
    if ship.stock:
        backward = to and fold(to) in (first.key, *(fold(place.name) for place in first.places))
        return (second, first) if backward else (first, second)
    here = known_system(table, ship)
    if here.id in course.ends:
        return (first, second) if here.id == first.id else (second, first)
    leaving = units.listing(dict.fromkeys(other.name for other in courses_from(table, here)))
    raise Refusal(
        f"{ship.name} is at {here.name}, and {course.name} runs between {first.name} and {second.name}. "
        + (
            f"From here: {leaving}."
            if leaving
            else "No course leaves from here, so plot one with /course plot."
        )
    )
