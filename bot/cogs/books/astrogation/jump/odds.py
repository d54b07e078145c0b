"""A jump's preview."""

from dataclasses import replace

from bot.cogs.books.astrogation.cards import target_field
from bot.cogs.books.astrogation.course.plot_cards import plot_preview
from bot.cogs.books.astrogation.jump.cards import company_text, reach_note, route_text, way_text
from bot.engine.cards import Card, chances, section
from bot.engine.context import CommandContext
from bot.play.fittings import stock_notes
from bot.play.showing import previews
from data.models.ship import Ship
from rules import units
from rules.astrogation.checks import EXTRA_TIME, time_factor
from rules.astrogation.jump import Fate, Plan, jump_odds, likely_miss_au
from rules.astrogation.moves.jumps import BlindJump, CourseJump, JumpChoices, LaidIn, Recover
from rules.astrogation.ship import Stardrive, Torch
from rules.astrogation.travel import travel_hours
from rules.modifiers import Modifier
from rules.space.situation import Situation

_FATES = {
    Fate.ARRIVED: "arrives",
    Fate.DIVERTED: "diverted",
    Fate.WRONG_SYSTEM: "wrong system",
    Fate.HAZARD: "hazard",
    Fate.BURNOUT: "the tow burns the drive out",
}


@previews
def course_odds(ctx: CommandContext, ship: Ship, move: CourseJump, situation: Situation) -> Card:
    return _odds_card(ctx, ship, move, move.plan(situation))


@previews
def blind_odds(ctx: CommandContext, ship: Ship, move: BlindJump, situation: Situation) -> Card:
    return _odds_card(ctx, ship, move, move.plan(situation))


@previews
def recovery_odds(ctx: CommandContext, ship: Ship, move: Recover, situation: Situation) -> Card:
    plan = move.plan(situation)
    return _odds_card(ctx, ship, move, plan) if isinstance(plan, LaidIn) else plot_preview(plan)


def _odds_card(ctx: CommandContext, ship: Ship, move: JumpChoices, laid_in: LaidIn) -> Card:
    plan, heading, tow = laid_in.supposed, laid_in.leg.heading, move.company.tow
    company = company_text(ctx, ship, (other.ref for other in move.company.ships), tow.ref if tow else None)
    lines = [f"{company}: {way_text(ctx, heading)}", route_text(ctx, heading, blind=laid_in.leg.blind)]
    fates = jump_odds(plan).map(lambda prospect: prospect.fate)
    malf = (
        f"Malf {10 + plan.malf_bonus} + 1d6" if plan.malf is None else f"Malf {plan.malf + plan.malf_bonus}"
    )
    helpers = [f"Assist from {task.label} {task.target}" for task in plan.assists]
    fields = [
        section("Odds", chances((label, fates.of(fate)) for fate, label in _FATES.items())),
        target_field(plan.task, *helpers, malf, reach_note(plan, laid_in.unassisted)),
    ]
    if plan.anywhere:
        title = f"{units.percent(fates.of(Fate.WRONG_SYSTEM))} to get away"
    else:
        title = f"{units.percent(fates.of(Fate.ARRIVED))} to arrive"
        fields.append(section("Arrival and likely ETA, by time spent", *_time_lines(plan, move.effort.time)))
    if laid_in.untested:
        title = f"About {title}"
        lines.append("Untested: its numbers are unknown. These odds suppose difficulty 0 and Malf 10 + 1d6.")
    return Card(title, lines, fields, notes=stock_notes(ship, Stardrive, Torch))


def _time_lines(plan: Plan, time: int) -> list[str]:
    lines = []
    for other in (time, *(bonus for bonus in (0, *EXTRA_TIME) if bonus > time)):
        slower = replace(plan, task=plan.task.plus([Modifier("time", other - time)]))
        odds = jump_odds(slower)
        miss = likely_miss_au(slower, odds)
        eta = f", ETA {units.duration(travel_hours(miss, plan.accel_g))}" if miss else ""
        hours = plan.prep_minutes / time_factor(time) * time_factor(other) / 60
        chance = units.percent(odds.chance(lambda prospect: prospect.fate is Fate.ARRIVED))
        lines.append(
            f"{units.duration(hours)} ({'now' if other == time else units.signed(other)}): {chance}{eta}"
        )
    return lines
