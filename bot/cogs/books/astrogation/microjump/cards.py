from fractions import Fraction

from bot.cogs.books.astrogation.cards import check_brief, check_fields, side_brief, side_check, target_field
from bot.cogs.books.astrogation.transit.cards import track_text
from bot.engine.cards import Card, Field, Tone, chances, section
from bot.engine.context import CommandContext
from bot.engine.markup import bold, spare
from bot.play.fittings import stock_notes
from bot.play.showing import previews, shows
from data.models.ship import Ship
from rules import units
from rules.astrogation.moves.microjumps import (
    EXTENDING_MINUTES,
    Extended,
    ExtendReach,
    Microjump,
    Microjumped,
)
from rules.astrogation.reach import burns_out, extension_percent
from rules.astrogation.ship import Stardrive
from rules.space.situation import Situation

_WORST_LISTED = Fraction(5)


def _heading(ctx: CommandContext, ship: Ship, result: Microjumped) -> str:
    return f"{bold(ship.name)} microjumps a trip of {units.au(result.distance_au)}{track_text(ctx, result.track)}"


def _checks(result: Microjumped) -> list[Field]:
    astrogator, *others = result.checks
    return [*check_fields(astrogator), section("Engineer", *map(side_check, others))]


def _brief(ship: Ship, result: Microjumped) -> list[str]:
    astrogator, *others = result.checks
    return [
        spare(
            f"{bold(ship.name)} microjumps a trip of {units.rough_au(result.distance_au)}", bold(ship.name)
        ),
        *check_brief(astrogator),
        *(side_brief("Engineer", check) for check in others),
    ]


def _title(result: Microjumped) -> str:
    if result.hazard:
        return f"Hazard: {result.hazard}"
    share = result.skip.time_share
    verdict = "Closer" if share < 1 else "No closer" if share == 1 else "Farther away"
    return f"{verdict}: ETA {units.duration(result.eta_hours)}"


def _story(ctx: CommandContext, ship: Ship, result: Microjumped) -> str:
    return f"{_heading(ctx, ship, result)}. {_title(result)}."


def _waiting(ctx: CommandContext, ship: Ship, result: Microjumped) -> Card:
    return Card(
        f"Mishap for {ship.name}",
        [_heading(ctx, ship, result)],
        _checks(result),
        Tone.POOR,
        brief=_brief(ship, result),
    )


@shows("microjump", story=_story, waiting=_waiting)
def microjump_card(ctx: CommandContext, ship: Ship, result: Microjumped) -> Card:
    margin, took = result.skip.margin, f"Took {units.duration(result.prep_minutes / 60)}"
    by_torch = f"{units.duration(result.base_hours)} by torch alone"
    timing = section(
        f"ETA {units.duration(result.eta_hours)}",
        by_torch,
        f"{'÷' if margin >= 0 else '×'} {max(1, abs(margin))} for the worse margin, {units.signed(margin)}",
    )
    return Card(
        _title(result),
        [_heading(ctx, ship, result)],
        [*_checks(result), timing],
        Tone.BAD if result.hazard else Tone.GOOD if margin >= 0 else Tone.POOR,
        notes=[f"Prepared in {units.duration(result.prep_minutes / 60)}", *stock_notes(ship, Stardrive)],
        brief=[*_brief(ship, result), spare(f"{took} · {by_torch}", took)],
    )


def _eta_row(base_hours: float, share: Fraction) -> str:
    row = f"ETA {units.duration(base_hours * share)}"
    return f"{row} or more" if share == _WORST_LISTED else row


@previews
def microjump_odds(ctx: CommandContext, ship: Ship, move: Microjump, situation: Situation) -> Card:
    plan = move.plan(situation)
    odds, (astrogator, *others) = move.chances(plan), plan.tasks
    shares = sorted(odds.map(lambda skip: min(skip.time_share, _WORST_LISTED)))
    rows = [(_eta_row(plan.base_hours, share), chance) for share, chance in shares]
    fields = [
        section("Odds", chances([*rows, ("a hazard as well", odds.chance(lambda skip: skip.hazard))])),
        target_field(astrogator, *(f"The engineer's target is {task.target}" for task in others)),
    ]
    by_torch, preparing = units.duration(plan.base_hours), units.duration(plan.prep_minutes / 60)
    title = f"{units.percent(odds.chance(lambda skip: skip.time_share < 1))} to get closer"
    return Card(title, [f"{by_torch} by torch alone. Preparing takes {preparing}."], fields)


def _extension_title(result: Extended) -> str:
    if burns_out(result.check.result):
        return "The stardrive burns out"
    percent = extension_percent(result.check.result)
    return f"Reach +{units.figure(percent)}%" if percent else "No extra Reach"


@shows(
    "extension",
    story=lambda ctx, ship, result: f"{ship.name} tunes its stardrive. {_extension_title(result)}.",
)
def extension_card(ctx: CommandContext, ship: Ship, result: Extended) -> Card:
    score, took = result.check.result, f"It took {EXTENDING_MINUTES} min"
    card = Card(_extension_title(result), fields=check_fields(result.check), tone=Tone.BAD, notes=[took])
    if not burns_out(score):
        card.lines.append(f"{ship.name} reaches {units.pc(result.reach_pc)} on its next jump.")
        card.tone = Tone.GOOD if extension_percent(score) else Tone.POOR
    card.brief = [*card.lines, *check_brief(result.check), took]
    return card


@previews
def extension_odds(ctx: CommandContext, ship: Ship, move: ExtendReach, situation: Situation) -> Card:
    task = move.plan(situation)
    odds = move.chances(task)
    rows = [
        ("burnout" if burnt else f"+{units.figure(gain)}% Reach", chance) for (gain, burnt), chance in odds
    ]
    title = f"{units.percent(odds.chance(lambda outcome: outcome[0]))} to gain Reach"
    return Card(title, fields=[section("Odds", chances(rows)), target_field(task)])
