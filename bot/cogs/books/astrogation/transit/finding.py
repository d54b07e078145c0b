"""`/window`, and its cards."""

from itertools import pairwise

from bot.cogs.books.astrogation.transit import commands as c
from bot.cogs.books.astrogation.transit.windows import keep_roll, window_rolls
from bot.engine.cards import Card, chances, faces, section
from bot.engine.context import CommandContext
from bot.play.books import Offer
from bot.play.offers import open_buttons
from bot.play.playing import play
from bot.play.showing import previews, shows
from bot.play.situations import situation_of
from bot.play.worlds import known_system
from data.models.chart import System
from data.models.ship import Ship
from rules import units
from rules.astrogation.moves.finding import FindWindow, WindowFound
from rules.astrogation.ship import Torch
from rules.astrogation.travel import travel_hours
from rules.astrogation.windows import SIDES, week_end
from rules.calendar import LATEST
from rules.space.situation import Situation

_BRACKETS_AU = (3, 5, 10, 15, 20, 30)


@play()
def find_window(ctx: CommandContext, command: c.FindWindow, ship: Ship) -> FindWindow | Card:
    system = ctx.find(System, command.system) if command.system else known_system(ctx, ship)
    toward = ctx.find(System, command.to)
    move = FindWindow(toward, system, window_rolls(ctx, ship, system.id, toward.id))
    standing_au = move.standing_au(situation_of(ctx, ship))
    if standing_au is None:
        return move
    card = _card(ctx, ship, system.id, toward.id, standing_au)
    card.lines.append("It was already found, so nothing is rolled.")
    return card


def _card(ctx: CommandContext, ship: Ship, system: str, toward: str, distance_au: float) -> Card:
    accel_g = ship.state.fitted(Torch).accel
    lines = [
        f"{ctx.name(System, system)} → {ctx.name(System, toward)}",
        f"{units.duration(travel_hours(distance_au, accel_g))} away at {units.figure(accel_g)} G",
    ]
    card = Card(f"The window is {units.au(distance_au)} out", lines)
    if ship.state.system == system:
        card.buttons = open_buttons(
            ctx, ship, [Offer("Fly to the window", "transit", {"window": f"#{toward}"})]
        )
    for button in card.buttons:
        button.style = "primary"
    return card


def _keep(ctx: CommandContext, ship: Ship, result: WindowFound) -> None:
    system, toward = ctx.need(System, result.system), ctx.need(System, result.toward)
    keep_roll(ctx, ship, system.id, toward.id, (result.clock, result.roll.distance_au))


def _story(ctx: CommandContext, ship: Ship, result: WindowFound) -> str:
    ends = f"from {ctx.name(System, result.system)} to {ctx.name(System, result.toward)}"
    return f"The window {ends} is {units.au(result.roll.distance_au)} out."


@shows("window", story=_story, keep=_keep, foot=False)
def window_card(ctx: CommandContext, ship: Ship, result: WindowFound) -> Card:
    roll = result.roll
    card = _card(ctx, ship, result.system, result.toward, roll.distance_au)
    card.lines.append(
        f"1d6 gave {roll.selector}, so 2d{SIDES[roll.selector - 1]} + 1: {faces(roll.faces)} + 1"
    )
    if roll.distance_au > sum(roll.faces) + 1:
        card.lines.append("The star keeps it from being nearer.")
    until = ctx.date(min(week_end(result.clock), LATEST))
    card.brief = [*card.lines, f"It stands until {until}."]
    card.lines.append(f"It stands until {until}, and for any ship that has set out for it by then.")
    return card


@previews
def window_odds(ctx: CommandContext, ship: Ship, move: FindWindow, situation: Situation) -> Card:
    system = move.plan(situation)
    odds = move.chances(system)
    brackets = odds.map(lambda distance: next((top for top in _BRACKETS_AU[1:] if distance <= top), None))
    rows = [(f"over {low}, up to {top} AU", brackets.of(top)) for low, top in pairwise(_BRACKETS_AU)]
    fields = [section("Odds", chances([*rows, (f"over {_BRACKETS_AU[-1]} AU", brackets.of(None))]))]
    return Card(
        f"On average {units.au(odds.mean(float))} out", [f"{system.name} → {move.toward.name}"], fields
    )
