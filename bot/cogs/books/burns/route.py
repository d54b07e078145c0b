"""This book's side of `/route`: hops by the jump rating."""

import math
from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise

from bot.cogs.books.burns import commands as c
from bot.cogs.navigation.commands import route_skill
from bot.cogs.navigation.routes import jump_fields
from bot.engine.cards import Card, Tone, button
from bot.engine.context import CommandContext
from bot.engine.markup import bold
from bot.engine.options import Options
from bot.engine.shared_options import plain_modifier
from bot.play.books import Journey, Router
from bot.play.fittings import stock_notes
from bot.play.searching import SearchedChart
from bot.play.ships import pin
from bot.play.situations import situation_of
from bot.play.worlds import KnownChart
from data.models.chart import System
from data.models.ship import Ship
from data.store.view import tag
from rules import units
from rules.burns.checks import ASTROGATION, PILOT
from rules.burns.routes import Hop, fuel_on, plan_hop, way_on
from rules.burns.ship import Rocket
from rules.space import worlds


class RouteOptions(Options):
    skill: int | None = route_skill(ASTROGATION, "Astrogation DM, if not the crew's")
    pilot: int | None = route_skill(PILOT, "Pilot DM, if not the crew's")
    modifier: int = plain_modifier()


def _jump_range(ctx: CommandContext, ship: Ship) -> int:
    return ship.state.fitted(Rocket).jump


def _way(ctx: CommandContext, journey: Journey) -> list[System]:
    rating = situation_of(ctx, journey.ship).use(Rocket).jump
    return [
        ctx.need(System, each.id) for each in way_on(SearchedChart(ctx), journey.start, journey.goal, rating)
    ]


def _hop_text(hop: Hop, has_fuel: Callable[[worlds.System], bool]) -> str:
    marks = [units.pc(hop.parsecs)]
    if hop.chance != 0:
        marks.append(units.duration(hop.hours))
    if hop.on_course is not None:
        marks.append(f"{units.percent(hop.on_course)} on course")
    if hop.end.zone in ("amber", "red"):
        marks.append(f"{hop.end.zone} zone")
    if not has_fuel(hop.end):
        marks.append("no fuel")
    odds = "" if hop.chance is None else f": {units.percent(hop.chance)}"
    return f"→ {bold(hop.end.name)}{odds}\n{', '.join(marks)}"


def _summary(hops: list[Hop]) -> str:
    chances = [hop.chance for hop in hops if hop.chance is not None]
    if 0 in chances:
        return "This astrogator cannot plot every jump."
    time = f"Expected to take {units.duration(sum(hop.hours for hop in hops))}."
    if not chances:
        return f"{time}\nFor the odds, add skill: or seat an astrogator."
    return f"{time}\n{units.percent(math.prod(chances, start=Fraction(1)))} that every plot works first time."


def _card(ctx: CommandContext, journey: Journey) -> tuple[Card, bool]:
    ship, start, goal, options = journey
    way, rating = _way(ctx, journey), ship.state.fitted(Rocket).jump
    if not way:
        lines = [
            f"No way leads from {start.name} to {goal.name} at Jump-{rating} without stopping in a red zone.",
            "/ship rocket jump: changes the rating. A system needs a hex or coordinates to be on a route.",
        ]
        return Card("No route", lines, tone=Tone.POOR), False
    situation, has_fuel = situation_of(ctx, ship, options), fuel_on(KnownChart(ctx))
    hops = [plan_hop(situation, first, second, options.modifier) for first, second in pairwise(way)]
    card = Card(
        f"{units.count(len(hops), 'jump')} to {goal.name}",
        [f"{bold(ship.name)}, Jump-{rating}: {start.name} → {goal.name}", _summary(hops)],
        jump_fields("Jumps", [_hop_text(hop, has_fuel) for hop in hops]),
        notes=["Flying to and from each jump limit is extra", *stock_notes(ship, Rocket)],
    )
    if options.pilot is not None and not ship.state.velocity_kms:
        card.notes.append("At rest, the pilot makes no check")
    if journey.starts_here:
        jump = c.Jump.read(options.given() | {"ship": pin(ship), "to": tag(way[1])})
        card.buttons.append(button(f"Jump to {way[1].name}", jump, ship, "primary"))
    return card, True


ROUTER = Router(Rocket, _card, _way, jump_range=_jump_range)
