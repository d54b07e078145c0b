from bot.cogs.books.astrogation.course.commands import Plot
from bot.cogs.books.astrogation.jump.commands import Jump
from bot.cogs.books.astrogation.route import cards
from bot.cogs.books.astrogation.route import commands as c
from bot.cogs.books.astrogation.route.planner import Planner, Stage
from bot.cogs.books.astrogation.training import schooling
from bot.engine.cards import Button, Card, button
from bot.engine.commands import look_up
from bot.engine.table import Table
from bot.play.offers import carry_skills
from bot.play.ships import pick_ship, pin
from bot.play.situations import situation_of
from bot.play.worlds import known_system, whereabouts
from data.models.chart import System
from data.models.ship import Ship
from data.store.view import tag
from rules.astrogation.checks import Effort
from rules.astrogation.moves.jumps import JumpChoices
from rules.errors import Refusal
from rules.names import LONGEST_NAME

_FOR_EACH_JUMP = ("skill", "school", "pilot", "engineer", "time", "equipment", "modifier")


def plan_between(table: Table, command: c.Routing, to: str) -> tuple[Ship, System, System, Planner]:
    ship = pick_ship(table, command.ship)
    start = table.find(System, command.from_) if command.from_ else known_system(table, ship)
    goal = table.find(System, to)
    if start.id == goal.id:
        raise Refusal(f"The route would start and end at {goal.name}. Name another system with to:.")
    effort = command.effort if isinstance(command, c.Route) else Effort()
    choices = JumpChoices(schooling=schooling(table, ship, command.school), effort=effort)
    return ship, start, goal, Planner(table, situation_of(table, ship, command), choices, start)


@look_up
def route(table: Table, command: c.Route) -> Card:
    ship, start, goal, planner = plan_between(table, command, command.to)
    safest = planner.way(start, goal)
    if safest is None:
        return _no_route(table, planner, ship, start, goal)
    shortest = planner.way(start, goal, fewest_jumps=True) or safest
    ways = {"Safest": safest} | ({"Fewest jumps": shortest} if len(shortest) < len(safest) else {})
    card, here = cards.route_card(ship, ways), whereabouts(table, ship)
    if ship.stock or (here and here.id == start.id):
        labels = ("Fly the next leg", "Fly the shorter way")
        card.buttons = [
            _fly(label, command, ship, way) for label, way in zip(labels, ways.values(), strict=False)
        ]
        card.buttons[0].style = "primary"
    drawn = c.Map.read({"ship": pin(ship), "from": tag(start), "to": tag(goal)})
    card.buttons += carry_skills(table, [button("Map", drawn)])
    return card


def _fly(label: str, command: c.Route, ship: Ship, way: list[Stage]) -> Button:
    first = way[0]
    options = command.given(*_FOR_EACH_JUMP) | {"ship": pin(ship), "course": tag(first.course)}
    options["bound_for"] = tag(way[-1].end) if len(way) > 1 and not ship.stock else None
    options["to"] = first.end.name if ship.stock else None  # which way a stock ship flies it
    return button(label, Jump.read(options), ship)


def _no_route(table: Table, planner: Planner, ship: Ship, start: System, goal: System) -> Card:
    first, second, distance = planner.gap(start, goal)
    beyond = [course for course in planner.courses if {first.id, second.id} == set(course.ends)]
    card = cards.gap_card(start, goal, (first, second, distance), beyond, planner.reach_pc)
    if distance and not beyond:
        name = f"{first.name}-{second.name}"[:LONGEST_NAME]
        plot = Plot.read({"name": name, "from": tag(first), "to": tag(second), "ship": pin(ship)})
        card.buttons = carry_skills(table, [button("Plot it", plot, ship)])
    return card
