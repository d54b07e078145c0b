from bot.cogs.books.flight_plans import cards
from bot.cogs.books.flight_plans import commands as c
from bot.cogs.books.flight_plans.check import CHECK
from bot.cogs.books.flight_plans.topics import TOPICS
from bot.engine.cards import Button, button
from bot.engine.table import Table
from bot.play.books import Book, register
from bot.play.fittings import fitted, refit
from data.models.ship import Ship
from data.store.view import tag
from rules.flight_plans.house import FlightRules
from rules.flight_plans.maneuvers import Kind
from rules.flight_plans.ship import Imperilled, OffCourse, Thrusters


def _steps(table: Table, ship: Ship) -> list[Button]:
    if not (ship.has(OffCourse) or ship.has(Imperilled)):
        return []
    return [button("Fly a correction", c.OneManeuver(ship=tag(ship), kind=Kind.CORRECTION), ship)]


def _repair(ship: Ship) -> str | None:
    if not fitted(ship, Thrusters).engine_damage:
        return None
    refit(ship, Thrusters, {"engine_damage": 0})
    return "Engine damage is mended"


register(
    Book(
        key=c.BOOK,
        title="Flight plans",
        order=2,
        main_verb="maneuver",
        guide=[
            ("/maneuver kind:transfer body:Earth skill:60", "one maneuver"),
            ("/flightplan new name:Marsfall", "a plan to simulate, file and fly"),
        ],
        skills=[c.NAVIGATION, c.PILOT],
        check=CHECK,
        section=lambda table, ship: [cards.thrusters_field(ship)],
        steps=_steps,
        repair=_repair,
        house_rules=FlightRules,
        topics=TOPICS,
    )
)
