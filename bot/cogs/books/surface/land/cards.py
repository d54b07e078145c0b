"""A ship's way down and up again, and its odds."""

from dataclasses import replace

from bot.cogs.books.surface.cards import (
    odds_card,
    small_print,
    surface_card,
    toll_lines,
    with_rolls,
)
from bot.engine.cards import Card, Tone
from bot.engine.context import CommandContext
from bot.engine.markup import spare
from bot.play.showing import previews
from data.models.ship import Ship
from rules import units
from rules.space.situation import Situation
from rules.surface import moves
from rules.surface.changes import Toll
from rules.surface.landing import Grade, Touchdown
from rules.surface.moves.air import DamageMarked, SceneEnded, Weathered
from rules.surface.moves.approach import altitude
from rules.surface.moves.entry import Entered
from rules.surface.moves.touchdown import LiftedOff, TouchedDown

_TONES = {Grade.NORMAL: Tone.GOOD, Grade.ROUGH: Tone.POOR, Grade.SEVERE: Tone.BAD}


def _with_fate(title: str, toll: Toll) -> str:
    if toll.destroyed:
        return f"{title}: destroyed"
    return f"{title}: Uncontrolled Descent" if toll.descending else title


def _took(minutes: float) -> list[str]:
    return [f"Took {units.duration(minutes / 60)}"] if minutes else []


@surface_card("entry")
def entry_card(ctx: CommandContext, ship: Ship, result: Entered) -> Card:
    lines = toll_lines(ship, result.toll) or [f"{ship.name} is coming down smoothly."]
    title = _with_fate(f"{result.grade.capitalize()} entry", result.toll)
    card = Card(title, lines, tone=_TONES[result.grade], notes=_took(result.minutes))
    card.brief = [spare(line) for line in lines]  # the title and the ending say the same
    return card


@previews
def entry_odds(ctx: CommandContext, ship: Ship, move: moves.Enter, situation: Situation) -> Card:
    odds, plan = move.odds(situation), move.plan(situation)
    rows = [
        ("for a normal entry", odds.of((Grade.NORMAL, False))),
        ("for a rough entry", odds.of((Grade.ROUGH, False))),
        ("for a severe entry, then control", odds.of((Grade.SEVERE, False))),
        ("for Uncontrolled Descent", odds.of((Grade.SEVERE, True))),
    ]
    pools = {"Plot": plan.pools["Plot"], "Entry, before the plot's dice": plan.pools["Entry"]}
    return odds_card(ctx, ship, replace(plan, pools=pools), rows)


@previews
def regain_odds(ctx: CommandContext, ship: Ship, move: moves.RegainControl, situation: Situation) -> Card:
    chance, tries = move.odds(situation).chance(), max(1, altitude(situation))
    rows = [("to regain control now", chance), ("to fall all the way and crash", (1 - chance) ** tries)]
    return odds_card(ctx, ship, move.plan(situation), rows)


@surface_card("weather")
def weather_card(ctx: CommandContext, ship: Ship, result: Weathered) -> Card:
    if result.rolled[0].net.passed:
        return Card(f"Through the {result.weather}", tone=Tone.GOOD)
    lines = toll_lines(ship, result.toll) or ["The hull is unharmed."]
    return Card(_with_fate(f"Caught by the {result.weather}", result.toll), lines, tone=Tone.POOR)


@previews
def weather_odds(ctx: CommandContext, ship: Ship, move: moves.FlyHazard, situation: Situation) -> Card:
    chance = move.odds(situation).chance()
    fate = "for Uncontrolled Descent" if move.sky and move.sky.descent else "to be caught"
    return odds_card(
        ctx,
        ship,
        move.plan(situation),
        [(f"to get through the {move.weather}", chance), (fate, 1 - chance)],
    )


@surface_card("hull-damage")
def damage_card(ctx: CommandContext, ship: Ship, result: DamageMarked) -> Card:
    return Card(_with_fate("Hit", result.toll), toll_lines(ship, result.toll), tone=Tone.BAD)


def _problem_card(ctx: CommandContext, ship: Ship, result: TouchedDown) -> Card:
    card = Card("Down, with a problem", [f"{ship.name} sets down: {result.surface}."], tone=Tone.POOR)
    card.notes = small_print(ctx, result.cited, result.unused)
    return with_rolls(card, result.rolled)


@surface_card("touchdown", waiting=_problem_card)
def touchdown_card(ctx: CommandContext, ship: Ship, result: TouchedDown) -> Card:
    title, tone = {
        Touchdown.LANDED: ("Landed", Tone.GOOD),
        Touchdown.PROBLEM: (f"Down, with a problem: {result.problem}", Tone.POOR),
        Touchdown.GEAR_FAILURE: ("Landing gear failure", Tone.BAD),
    }[result.outcome]
    lines = [f"{ship.name} sets down: {result.surface}.", *toll_lines(ship, result.toll)]
    if result.rolled and result.outcome is Touchdown.LANDED:
        lines.append("The GM says what it did to the site.")
    return Card(title, lines, tone=tone, notes=_took(result.minutes))


@previews
def touchdown_odds(ctx: CommandContext, ship: Ship, move: moves.TouchDown, situation: Situation) -> Card:
    odds = move.odds(situation)
    rows = [
        ("to land cleanly", odds.of(Touchdown.LANDED)),
        ("for one problem", odds.of(Touchdown.PROBLEM)),
        ("for gear failure", odds.of(Touchdown.GEAR_FAILURE)),
    ]
    return odds_card(ctx, ship, move.plan(situation), rows)


@surface_card("takeoff")
def takeoff_card(ctx: CommandContext, ship: Ship, result: LiftedOff) -> Card:
    return Card("Back in orbit", tone=Tone.GOOD, notes=_took(result.minutes))


@surface_card("scene")
def scene_card(ctx: CommandContext, ship: Ship, result: SceneEnded) -> Card:
    return Card("The scene ends")
