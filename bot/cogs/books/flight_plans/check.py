"""`/check` with percentile dice."""

from bot.cogs.books.flight_plans import cards
from bot.cogs.books.flight_plans import commands as c
from bot.engine.cards import Card, chances, section
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from bot.play.bare_checks import Attempt, checked, hidden
from bot.play.books import BareCheck
from rules import units
from rules.flight_plans.house import FlightRules
from rules.flight_plans.percentile import Trial, Verdict, judge, roll_d100


def _trial(table: Table, attempt: Attempt, command: c.CheckOptions) -> Trial:
    hand, cap = attempt.skill, table.rules(FlightRules).modifier_cap
    return Trial(hand.label, hand.level, command.threshold, attempt.modifiers + hidden(table), cap)


def _roll(table: Table, attempt: Attempt, command: c.CheckOptions) -> Outcome:
    trial, roll = _trial(table, attempt, command), roll_d100(table.dice)
    score = judge(trial.target, roll)
    verdict = f"{score.verdict}, margin {units.signed(score.margin)}"
    fields, facts = cards.score_fields(trial, roll, score), cards.score_facts(trial, roll, score)
    return checked(table, attempt, score.success, verdict, fields, facts, f"Rolled {roll:02}.")


def _preview(table: Table, attempt: Attempt, command: c.CheckOptions) -> Card:
    trial = _trial(table, attempt, command)
    odds = trial.odds().map(lambda score: score.verdict)
    fields = [
        section("Odds", chances((verdict.value, odds.of(verdict)) for verdict in Verdict)),
        cards.target_field(trial),
    ]
    return Card(attempt.titled(f"{units.percent(odds.of(Verdict.SUCCESS))} to succeed"), fields=fields)


CHECK = BareCheck(("percentile", "d100", "d%"), c.CheckOptions, _roll, _preview)
