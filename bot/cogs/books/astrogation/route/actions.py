"""Routes along courses."""

from functools import cache

from bot.cogs.books.astrogation.course.commands import Plot
from bot.cogs.books.astrogation.jump.commands import Jump
from bot.cogs.books.astrogation.route import cards
from bot.cogs.books.astrogation.route import commands as c
from bot.cogs.books.astrogation.route.planner import Planner, Stage
from bot.cogs.books.astrogation.training import schooling
from bot.engine.cards import Button, Card, button
from bot.engine.context import CommandContext
from bot.play.books import CourseRating, Journey, Router
from bot.play.offers import carry_skills
from bot.play.ships import pin
from bot.play.situations import situation_of
from data.models.chart import System
from data.models.ship import Ship
from data.store.view import tag
from rules.astrogation.checks import Effort, judge
from rules.astrogation.jump import Fate, fate
from rules.astrogation.moves.jumps import JumpChoices
from rules.astrogation.ship import Stardrive
from rules.names import LONGEST_NAME
from rules.odds import totals

_TYPICAL_SKILL = 14
_KEY = f"Courses are rated for Astrogation {_TYPICAL_SKILL}: safe from 90%, risky from 75%"


def _planner(ctx: CommandContext, journey: Journey) -> Planner:
    ship, start, _, options = journey
    effort = options.effort if isinstance(options, c.RouteOptions) else Effort()
    choices = JumpChoices(schooling=schooling(ctx, ship, options.school), effort=effort)
    return Planner(ctx, situation_of(ctx, ship, options), choices, start)


def _way(ctx: CommandContext, journey: Journey) -> list[System]:
    way = _planner(ctx, journey).way(journey.start, journey.goal)
    return [journey.start, *(stage.end for stage in way)] if way else []


def _card(ctx: CommandContext, journey: Journey) -> tuple[Card, bool]:
    (ship, start, goal, options), planner = journey, _planner(ctx, journey)
    safest = planner.way(start, goal)
    if safest is None:
        return _no_route(ctx, planner, ship, start, goal), False
    shortest = planner.way(start, goal, fewest_jumps=True) or safest
    ways = {"Safest": safest} | ({"Fewest jumps": shortest} if len(shortest) < len(safest) else {})
    card = cards.route_card(ship, ways)
    if ship.stock or journey.starts_here:
        labels = ("Fly the next leg", "Fly the shorter way")
        card.buttons = [
            _fly(label, options, ship, way) for label, way in zip(labels, ways.values(), strict=False)
        ]
        card.buttons[0].style = "primary"
    return card, True


def _fly(label: str, typed: c.RouteOptions, ship: Ship, way: list[Stage]) -> Button:
    first = way[0]
    options = typed.given() | {"ship": pin(ship), "course": tag(first.course)}
    options["bound_for"] = tag(way[-1].end) if len(way) > 1 and not ship.stock else None
    options["to"] = first.end.name if ship.stock else None  # which way a stock ship flies it
    return button(label, Jump.read(options), ship)


def _no_route(ctx: CommandContext, planner: Planner, ship: Ship, start: System, goal: System) -> Card:
    first, second, distance = planner.gap(start, goal)
    beyond = [
        course for course in planner.chart.courses(first.id) if {first.id, second.id} == set(course.ends)
    ]
    card = cards.gap_card(start, goal, (first, second, distance), beyond, planner.reach_pc)
    if distance and not beyond:
        name = f"{first.name}-{second.name}"[:LONGEST_NAME]
        plot = Plot.read({"name": name, "from": tag(first), "to": tag(second), "ship": pin(ship)})
        card.buttons = carry_skills(ctx, [button("Plot it", plot, ship)])
    return card


@cache
def _risk(difficulty: int, malf: int) -> str:
    fates = totals(3).map(
        lambda roll: fate(judge(_TYPICAL_SKILL + difficulty, roll), roll >= malf, anywhere=False)
    )
    chance = fates.of(Fate.ARRIVED)
    return "safe" if chance >= 0.9 else "risky" if chance >= 0.75 else "dangerous"


ROUTER = Router(
    Stardrive, _card, _way, CourseRating(lambda course: _risk(course.difficulty, course.malf), _KEY)
)
