"""Settling what waits: reveal, accept, discard."""

from bot.cogs.gm import commands as c
from bot.engine import verdicts
from bot.engine.cards import Card
from bot.engine.commands import action
from bot.engine.holding import CARD, behind
from bot.engine.markup import GM_ONLY, named, veil, who
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from data.models.chart import System
from data.models.pending import Held, Pending
from data.models.ship import Craft, Ship
from data.store.patches import apply_changes
from rules.errors import Refusal


def waiting(table: Table, entry: int) -> Pending:
    """The item that a button was posted for, if it has not changed since."""
    for item in table.pending():
        if entry == item.entries[-1]:
            return item
        if entry in item.entries:
            raise Refusal("That proposal has been replaced. /gm queue shows the one that waits now.")
    raise Refusal("That has already been settled. /log shows how.")


def _secret_roll(table: Table, entry: int | None) -> Pending:
    secrets = [item for item in table.pending() if item.sort == "secret"]
    if found := [item for item in secrets if entry is None or entry in item.entries]:
        return found[-1]
    held = ", ".join(str(item.entries[0]) for item in secrets)
    raise Refusal(
        f"Entry {entry} is no held roll. These are: {held}." if held else "No secret roll is waiting."
    )


@action
def reveal(table: Table, command: c.Reveal) -> Outcome:
    return release(table, _secret_roll(table, command.entry))


@action
def accept(table: Table, command: verdicts.Accept) -> Outcome:
    return release(table, waiting(table, command.entry))


@action
def discard(table: Table, command: c.Discard) -> Outcome:
    return _drop(table, _secret_roll(table, command.entry))


@action
def reject(table: Table, command: verdicts.Reject) -> Outcome:
    return _drop(table, waiting(table, command.entry))


def release(table: Table, item: Pending) -> Outcome:
    """Apply a held outcome as it was rolled."""
    held, documents = item.held, table.documents
    if held is None:
        raise Refusal("That waits for a player's answer, not for the GM's.")
    apply_changes(documents, held.changes)
    if item.sort == "approval":
        _claim_names(table, held)
    _hide_landfall(table, held)
    documents.reads.update(held.reads)
    table.remove(item)
    card = CARD.validate_python(held.card)
    if table.request.user is None:
        card.notes.append("No ruling came, so the dice stand")
        held.story += " No ruling came, so the dice stood."
    changed = (documents.peek(ref) for ref in (*item.blocks, *(change.ref for change in held.changes)))
    return Outcome(
        card,
        held.facts | {"entry": item.entries[0]},
        held.story,
        involves=[craft for craft in changed if isinstance(craft, Craft)],
        channel=table_channel(table, item),
        closes=item.entries,
    )


def _claim_names(table: Table, held: Held) -> None:
    for change in held.changes:
        new = table.documents.peek(change.ref) if change.new else None
        if new and (rival := table.documents.rival(new)):
            raise Refusal(f"The name {rival.name} has been taken since this was asked for. Reject it.")


def _hide_landfall(table: Table, held: Held) -> None:
    """A ship that was hidden or lost while it waited must not put its new position on the players' chart."""
    made = {change.ref for change in held.changes if change.new}
    moved = (table.documents.peek(change.ref) for change in held.changes)
    ships = [ship for ship in moved if isinstance(ship, Ship) and f"system:{ship.position.system}" in made]
    if ships and all(ship.hidden or ship.lost for ship in ships):
        table.save(table.need(System, ships[0].position.system)).hidden = True


def table_channel(table: Table, item: Pending) -> int:
    """Where it was rolled, unless that was the GM's own channel."""
    return (item.channel == table.desk.channel and table.request.channel) or item.channel


def _drop(table: Table, item: Pending) -> Outcome:
    table.remove(item)
    craft = [found for ref in item.blocks if isinstance(found := table.documents.peek(ref), Craft)]
    told = {
        "secret": f"The GM set a secret roll aside{''.join(f' for {named(first)}' for first in craft[:1])}",
        "approval": f"The GM turned down {who(item.person)}'s request",
    }.get(item.sort, "The GM withdrew a call for a roll")
    notice = Card(told, veils=item.veils)
    return Outcome(
        Card("Discarded", [item.story], veils=[GM_ONLY]),
        {"entry": item.entries[0]},
        veil(GM_ONLY, f"Discarded: {item.story}", behind(item.veils, told)),
        involves=craft,
        notice=notice,
        channel=table_channel(table, item),
    )
