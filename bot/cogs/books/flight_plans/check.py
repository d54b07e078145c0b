"""`/check` with percentile dice."""

from bot.cogs.books.flight_plans import commands as c
from bot.cogs.books.flight_plans import words
from bot.engine.cards import Card, Tone, chances, section
from bot.engine.context import CommandContext
from bot.play.books import BareCheck
from bot.play.showing import previews, shows
from data.models.ship import Ship
from rules import units
from rules.flight_plans.moves import PercentileCheck, PercentileChecked
from rules.flight_plans.percentile import Verdict
from rules.space.situation import Situation

CHECK = BareCheck(
    ("percentile", "d100", "d%"),
    lambda ctx, attempt, command: PercentileCheck(attempt, command.threshold),
    c.CheckOptions,
)


@shows("percentile-check", foot=False)
def check_card(ctx: CommandContext, ship: Ship, result: PercentileChecked) -> Card:
    score = result.trial.score(result.roll)
    return Card(
        f"{result.reason or 'Check'}: {score.verdict}, margin {units.signed(score.margin)}",
        fields=words.score_fields(result.trial, result.roll),
        tone=Tone.GOOD if result.success else Tone.POOR,
        brief=words.score_brief(result.trial, result.roll),
    )


@previews
def check_odds(ctx: CommandContext, ship: Ship, move: PercentileCheck, situation: Situation) -> Card:
    odds = move.odds(situation)
    fields = [
        section("Odds", chances((verdict.value, odds.of(verdict)) for verdict in Verdict)),
        words.target_field(move.plan(situation)),
    ]
    chance = f"{units.percent(odds.of(Verdict.SUCCESS))} to succeed"
    return Card(f"{move.attempt.reason}: {chance}" if move.attempt.reason else chance, fields=fields)
