"""Reworking a proposed mishap: new dice, or the GM's own ruling."""

from dataclasses import replace

from bot.cogs.gm.desk import table_channel, waiting
from bot.engine import holding, runner, verdicts
from bot.engine.cards import Blank, Form
from bot.engine.commands import COMMANDS, action
from bot.engine.markup import italic
from bot.engine.outcome import MISHAPS, Outcome, Ruling
from bot.engine.table import Table
from data.matching import choose
from data.models.pending import Pending, Proposal
from rules.dice import Dice
from rules.errors import Refusal


def _proposal(item: Pending) -> Proposal:
    if item.held is None or item.held.proposal is None or item.held.proposal.step not in MISHAPS:
        raise Refusal("That has no mishap to change. Accept it or discard it in /gm queue.")
    return item.held.proposal


def _again(table: Table, item: Pending, ruling: Ruling, *, same_dice: bool) -> Outcome:
    """Run the action's second half again. The check that caused the mishap stands."""
    proposal, verdict = _proposal(item), table.command
    table.dice = Dice(proposal.tape if same_dice else (), table.request.rng)
    table.command = COMMANDS[proposal.verb].read(
        proposal.options
    )  # so that its skills ride on the new buttons
    outcome = MISHAPS[proposal.step].settle(table, proposal.record, ruling)
    table.dice.discard()
    table.command = verdict
    if outcome.proposal:
        outcome.proposal.verb, outcome.proposal.options = proposal.verb, proposal.options
    outcome.card.notes += ["Dice were entered"] * ("dice" in proposal.options)
    return outcome


def _hold_again(table: Table, item: Pending, outcome: Outcome, verb: str) -> Outcome:
    item.held = holding.freeze(table, runner.finish(table, outcome))
    item.story, item.entries = outcome.story, [*item.entries, table.documents.n]
    facts = outcome.facts | {"entry": item.entries[0]}
    return Outcome(
        holding.desk_card(table.save(item)), facts, f"{verb}: {outcome.story}", involves=outcome.craft
    )


@action
def reroll(table: Table, command: verdicts.Reroll) -> Outcome:
    item = waiting(table, command.entry)
    return _hold_again(table, item, _again(table, item, Ruling(), same_dice=False), "Rerolled")


@action
def edit(table: Table, command: verdicts.Edit) -> Outcome | Form:
    item = waiting(table, command.entry)
    step = MISHAPS[_proposal(item).step]
    if not table.request.submitted:
        blanks = [
            Blank(
                "kind", "The kind of mishap", hint="As rolled", choices=[(kind, kind) for kind in step.kinds]
            ),
            *([Blank("where", "Where the ship is", hint=step.where_hint)] if step.where_hint else []),
            Blank("narration", "Narration", hint="What the crew sees", longest=1000),
        ]
        return Form("Rule on the mishap", blanks)
    kind = (
        choose("kind of mishap", command.kind, {kind: kind for kind in step.kinds}) if command.kind else None
    )
    outcome = _again(table, item, Ruling(kind, command.where), same_dice=kind is None)
    outcome.card.notes.append("As the GM ruled")
    if command.narration:
        outcome.card.lines.append(italic(command.narration))
        outcome.story += f" {italic(command.narration)}"
    if item.sort == "secret":
        return _hold_again(table, item, outcome, "Edited")
    table.remove(item)
    facts = outcome.facts | {"entry": item.entries[0]}
    return replace(
        outcome, facts=facts, waiting=None, closes=item.entries, channel=table_channel(table, item)
    )
