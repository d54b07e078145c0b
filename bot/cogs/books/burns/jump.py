"""`/burn jump`."""

from dataclasses import replace

from bot.cogs.books.burns import commands as c
from bot.cogs.books.burns.cards import (
    high_g_buttons,
    tank_brief,
    tank_field,
    throw_field,
    thrown_brief,
    thrown_field,
    tone,
)
from bot.cogs.books.burns.check import difficulty_target
from bot.engine.cards import Card, Tone, chances, faces, section
from bot.engine.context import CommandContext
from bot.engine.markup import bold, spare
from bot.play.fittings import stock_notes
from bot.play.playing import play, roll_again
from bot.play.showing import previews, shows
from bot.play.worlds import KnownChart, whereabouts
from data.models.chart import Course, System
from data.models.ship import Ship
from rules import units
from rules.burns.jumps import BASE_HOURS, Passage
from rules.burns.moves.jump import JumpAtSpeed, Jumped
from rules.burns.ship import OffHeading, Rocket
from rules.space.situation import Situation

_INSIDE = "The ship is inside the 100-diameter limit as it tries to jump. The GM may rule on what that costs."


@play(confirm_repeats=True)
def jump(ctx: CommandContext, command: c.Jump, ship: Ship) -> JumpAtSpeed:
    to = ctx.find(System, command.to) if command.to else None
    if to and (here := whereabouts(ctx, ship)) and here.distance_to(to) is None:
        joining = [course for course in KnownChart(ctx).courses(here.id) if to.id in course.ends]
        if joining:  # the parsecs come from it, so they are as secret as it is
            ctx.need(Course, min(joining, key=lambda course: course.distance_pc).id)
    return JumpAtSpeed(
        to=to,
        parsecs=command.parsecs,
        target=difficulty_target(command.difficulty),
        modifier=command.modifier,
        edge=command.edge,
        pilot_modifier=command.pilot_modifier,
        pilot_edge=command.pilot_edge,
    )


def _story(ctx: CommandContext, ship: Ship, result: Jumped) -> str:
    return f"{_summary(ctx, ship, result.parsecs, result.destination)}. {_title(result.passage)}."


@shows("burn-jump", story=_story)
def jump_card(ctx: CommandContext, ship: Ship, result: Jumped) -> Card:
    passage, gauges = result.passage, result.gauges
    lines = [_summary(ctx, ship, result.parsecs, result.destination)]
    card = Card(_title(passage), lines, [thrown_field("Plot", passage.plot)], Tone.POOR)
    card.brief = [spare(lines[0], bold(ship.name)), thrown_brief("Plot", passage.plot)]
    if result.inside_limit:
        card.lines.append(_INSIDE)
        card.brief.append(spare("Inside the 100-diameter limit: the GM rules", "Inside the limit"))
    if not passage.jumped:
        card.lines.append("It took 30 min, as will another try.")
        card.brief.append(card.lines[-1])
        if isinstance(ctx.command, c.Jump):
            card.buttons.append(
                replace(roll_again(ctx, ctx.command, ship, dice=None, secret=None), label="Try again")
            )
        return card
    if result.owed:
        card.lines.append(f"It still owes {units.count(result.owed, 'correction burn')}. {OffHeading.remedy}")
    if passage.heading:
        card.fields.append(thrown_field("Heading", passage.heading))
        card.brief.append(spare(thrown_brief("Heading", passage.heading)))
    card.brief += [
        f"{passage.hours} h in jump",
        *tank_brief(gauges, gauges.rocket.thrust if result.burn_hours else 0),
    ]
    card.fields.append(section(f"{passage.hours} h in jump", f"{BASE_HOURS} + {faces(passage.duration)}"))
    card.fields.append(tank_field(gauges, gauges.rocket.thrust if result.burn_hours else 0))
    card.tone, card.notes = tone(gauges.adrift, bool(passage.correction_burns)), stock_notes(ship, Rocket)
    card.buttons = high_g_buttons(ctx, ship, gauges.rocket.thrust, result.burn_hours)
    return card


@previews
def jump_odds(ctx: CommandContext, ship: Ship, move: JumpAtSpeed, situation: Situation) -> Card:
    plan = move.plan(situation)
    odds = move.chances(plan)
    counts = sorted(burns for burns, _ in odds if burns is not None)
    rows = [(units.count(n, "correction burn") if n else "on course", odds.of(n)) for n in counts]
    card = Card(
        f"{units.percent(1 - odds.of(None))} to jump",
        [_summary(ctx, ship, plan.parsecs, move.to.id if move.to else None)],
        [section("Odds", chances([*rows, ("no jump", odds.of(None))])), throw_field("Plot", plan.plot)],
    )
    if plan.inside_limit:
        card.lines.append(_INSIDE)
    if plan.heading:
        card.fields.append(throw_field("Heading", plan.heading))
    return card


def _title(passage: Passage) -> str:
    if not passage.jumped:
        return "No jump: the plot fails"
    burns = passage.correction_burns
    return f"Out of jump, off course by {units.count(burns, 'burn')}" if burns else "Out of jump, on course"


def _summary(ctx: CommandContext, ship: Ship, parsecs: int, destination: str | None) -> str:
    goal = f" to {ctx.name(System, destination)}" if destination else ""
    return f"{bold(ship.name)}: a jump of {units.count(parsecs, 'parsec')}{goal}"
