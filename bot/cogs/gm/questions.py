"""Answering a request or a prompt: the command that waited now runs."""

from bot.cogs.gm.desk import waiting
from bot.core import runner, verdicts
from bot.core.commands import COMMANDS, action
from bot.core.outcome import Outcome
from bot.core.ships import is_theirs
from bot.core.table import Table
from data.models.pending import Question
from data.models.ship import Craft
from rules.errors import Refusal


@action
def answer(table: Table, command: verdicts.Answer) -> Outcome:
    item = waiting(table, command.entry)
    question = item.question
    if question is None or command.choice not in question.answers or question.verb not in COMMANDS:
        raise Refusal("That has already been settled. /log shows how.")
    _require_addressee(table, question)
    table.remove(item)
    if question.as_gm or question.craft:
        table.act_as(item.person, question.as_gm)
    table.secret, table.hidden_modifier = question.secret, question.hidden_modifier
    outcome = runner.resolve(
        table, COMMANDS[question.verb].read(question.options | question.answers[command.choice])
    )
    assert isinstance(outcome, Outcome)
    outcome.closes += item.entries if question.craft else []
    return outcome


def _require_addressee(table: Table, question: Question) -> None:
    if question.person and question.person != table.me:
        raise Refusal(f"That button is for {table.name_of(question.person)} alone.")
    craft = table.documents.peek(question.craft) if question.craft else None
    if isinstance(craft, Craft) and not table.gm and not is_theirs(table, craft):
        raise Refusal(f"Only {craft.name}'s owner, its crew or a GM can answer that.")
