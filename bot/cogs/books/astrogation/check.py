"""`/check` with 3d6."""

from bot.cogs.books.astrogation.cards import check_facts, check_fields, odds_card, verdict
from bot.engine.cards import Card, faces
from bot.engine.options import Options
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from bot.play.bare_checks import Attempt, checked, hidden
from bot.play.books import BareCheck
from rules.astrogation.checks import Task
from rules.astrogation.house import AstrogationRules


def _task(attempt: Attempt) -> Task:
    task = Task(attempt.skill.label, attempt.skill.level, attempt.modifiers)
    return task.require_possible("a higher skill: or modifier:")


def _roll(table: Table, attempt: Attempt, command: Options) -> Outcome:
    check = _task(attempt).plus(hidden(table)).roll(table.dice, table.rules(AstrogationRules))
    dice = f"Rolled {faces(check.faces)} = {check.roll}."
    return checked(
        table,
        attempt,
        check.result.success,
        verdict(check.result),
        check_fields(check),
        check_facts(check),
        dice,
    )


def _preview(table: Table, attempt: Attempt, command: Options) -> Card:
    card = odds_card(table, _task(attempt), "to succeed")
    card.title = attempt.titled(card.title)
    return card


CHECK = BareCheck(("3d6", "gurps"), Options, _roll, _preview)
