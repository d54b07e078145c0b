"""Previews of a maneuver and of a plan."""

from bot.cogs.books.flight_plans import words
from bot.engine.cards import Card, chances, section
from bot.engine.context import CommandContext
from bot.play.showing import previews
from data.models.flight_plans import FlightPlan
from data.models.ship import Ship
from rules import units
from rules.flight_plans.flying import Prospect, Step
from rules.flight_plans.maneuvers import turns
from rules.flight_plans.moves import FlyManeuver, FlyPlan
from rules.flight_plans.percentile import Verdict
from rules.odds import Odds
from rules.space.situation import Situation


def _label(ctx: CommandContext, step: Step) -> str:
    maneuver = step.approach.maneuver
    body = maneuver.body.id if maneuver.body else None
    return words.label(ctx, maneuver.kind, body, maneuver.velocity_kms, step.approach.coast_days)


def _endings(odds: Odds[Prospect]) -> str:
    return chances(
        [
            ("success", odds.of(Prospect(Verdict.SUCCESS))),
            ("the pilot fails", odds.chance(lambda ending: not ending.pilot_success)),
            ("failure", odds.of(Prospect(Verdict.FAILURE))),
            ("Fumble", odds.of(Prospect(Verdict.FUMBLE))),
        ]
    )


@previews
def maneuver_odds(ctx: CommandContext, ship: Ship, move: FlyManeuver, situation: Situation) -> Card:
    step = move.plan(situation)
    odds, lines = move.chances(step), [_label(ctx, step)]
    thrusts = [thrust for thrust, _ in step.approach.maneuver.thrust_odds(step.thrusters)]
    if high := max(thrusts):
        low = min(thrusts)
        fewest, most = turns(low, step.thrusters), turns(high, step.thrusters)
        lines.append(f"Thrust {low:,} to {high:,}, over {fewest:,} to {most:,} turns")
    title = f"{units.percent(odds.of(Prospect(Verdict.SUCCESS)))} to fly it cleanly"
    return Card(title, lines, [section("Odds", _endings(odds)), words.target_field(step.trial)])


@previews
def plan_odds(ctx: CommandContext, ship: Ship, move: FlyPlan, situation: Situation) -> Card:
    steps = move.plan(situation)
    fields = [
        section(
            f"{_label(ctx, step)}: target {units.figure(step.trial.target)}",
            _endings(step.odds()),
            words.workings(step.trial),
        )
        for step in steps
    ]
    whole, name = move.chances(steps).chance(), ctx.name(FlightPlan, move.plan_id)
    return Card(f"{units.percent(whole)} to fly {name} with no correction", fields=fields)
