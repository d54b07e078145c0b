"""Reworking a proposed mishap: new dice, or the GM's own ruling."""

import re
from dataclasses import replace

from bot.cogs.gm.desk import closed, waiting
from bot.engine import holding, verdicts
from bot.engine.cards import Blank, Form
from bot.engine.commands import action
from bot.engine.options import Options
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from bot.play import books, held
from bot.play.results import Played, conclude, secrets_of, store
from bot.play.ships import stock_ship
from bot.play.situations import situation_of
from data.matching import choose
from data.models.chart import System
from data.models.pending import Pending
from data.models.ship import Craft, Ship
from rules.dice import Dice
from rules.errors import Refusal
from rules.space.moves import Result, Ruling, with_incidents
from rules.space.situation import Situation

NOTHING_TO_CHANGE = "That has no mishap to change. Accept it or discard it in /gm queue."


def _proposed(table: Table, item: Pending) -> Played:
    """The result that waits. One that format 1 held is first settled again, on its own dice."""
    if item.held and item.held.roll and item.held.roll.result.get("mishap"):
        return held.recall(table, item.held.roll)
    proposal = item.held.proposal if item.held else None
    settlers = {step: settle for book in books.every(table) for step, settle in book.format_1_mishaps.items()}
    if proposal is None or proposal.step not in settlers:
        raise Refusal(NOTHING_TO_CHANGE)
    command = table.catalog.commands[proposal.verb].read(proposal.options)
    lead = proposal.record.get("lead", proposal.record.get("ship"))
    ship = table.need(Ship, lead) if lead else stock_ship(table)
    table.dice = Dice(proposal.tape, table.request.rng)
    result = settlers[proposal.step](table, _situation(table, ship, command), proposal.record, Ruling())
    return Played(ship, result, command, secrets_of(table, ship, result, located=True))


def _situation(table: Table, craft: Craft, command: Options) -> Situation:
    situation = situation_of(table, craft, command)
    return replace(situation, true_system=situation.ship.system)


def _again(table: Table, played: Played, ruling: Ruling, *, same_dice: bool) -> Played:
    """Run the move's second half again. The check that caused the mishap stands."""
    earlier, craft = played.result, played.craft
    dice = Dice(earlier.tape if same_dice else (), table.request.rng)
    result = earlier.again(_situation(table, craft, played.command), dice, ruling)
    result = with_incidents(result, earlier.incidents)
    secrets = sorted({*played.secrets, *secrets_of(table, craft, result, located=False)})
    notes = ["Dice were entered"] if "dice" in played.command.model_fields_set else []
    return Played(craft, result, played.command, secrets, notes=notes, removed=played.removed)


def _hold_again(table: Table, item: Pending, played: Played, verb: str) -> Outcome:
    earlier = item.held.reads if item.held else []
    item.held, item.entries = store(table, played), [*item.entries, table.documents.n]
    item.held.reads = sorted({*item.held.reads, *earlier})
    card, item.story = held.tried(table, item.held)
    facts = played.facts | {"entry": item.entries[0]}
    return Outcome(
        holding.desk_card(table.save(item), card),
        facts,
        f"{verb}. {holding.unapplied(item)}",
        involves=[played.craft],
    )


@action
def reroll(table: Table, command: verdicts.Reroll) -> Outcome:
    item = waiting(table, command.entry)
    return _hold_again(
        table, item, _again(table, _proposed(table, item), Ruling(), same_dice=False), "Rerolled"
    )


@action
def edit(table: Table, command: verdicts.Edit) -> Outcome | Form:
    item = waiting(table, command.entry)
    proposed = _proposed(table, item)
    if not table.request.submitted:
        return _form(proposed.result)
    ruling = _ruling(table, proposed.result, command)
    played = _again(table, proposed, ruling, same_dice=ruling.kind is None)
    played.notes.append("As the GM ruled")
    played.narration = command.narration
    if item.sort == "secret":
        return _hold_again(table, item, played, "Edited")
    return closed(table, item, conclude(table, played))


def _form(result: Result) -> Form:
    blanks = [
        Blank(
            "kind", "The kind of mishap", hint="As rolled", choices=[(kind, kind) for kind in result.rulings]
        )
    ]
    if result.where_hint:
        blanks.append(Blank("where", "Where the ship is", hint=result.where_hint))
    return Form(
        "Rule on the mishap",
        [*blanks, Blank("narration", "Narration", hint="What the crew sees", longest=1000)],
    )


def _ruling(table: Table, result: Result, command: verdicts.Edit) -> Ruling:
    kind = (
        choose("kind of mishap", command.kind, {kind: kind for kind in result.rulings})
        if command.kind
        else None
    )
    if not command.where:
        return Ruling(kind)
    sevenths = re.fullmatch(r"([1-6])(?:/7)?", command.where)
    if sevenths and not table.named(System, command.where):
        return Ruling(kind, sevenths=int(sevenths[1]))
    return Ruling(kind, table.find(System, command.where))
