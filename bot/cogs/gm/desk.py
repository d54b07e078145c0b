"""Settling what waits: reveal, accept, discard."""

from dataclasses import replace

from bot.cogs.gm import commands as c
from bot.engine import details, verdicts
from bot.engine.cards import Card
from bot.engine.commands import action
from bot.engine.holding import CARD
from bot.engine.markup import GM_ONLY, behind, veil, who
from bot.engine.outcome import Outcome, public
from bot.engine.table import Table
from bot.play import calls, held
from bot.play.crew import crew_of
from bot.play.results import conclude, name_position
from data.models.base import TABLE
from data.models.chart import System
from data.models.pending import Held, Pending
from data.models.ship import Craft, Ship
from data.store import log, patches
from rules.errors import Refusal

NO_RULING = "No ruling came, so the dice stand"


def waiting(table: Table, entry: int) -> Pending:
    """The item that a button was posted for, if it has not changed since."""
    for item in table.pending():
        if entry == item.entries[-1] or (item.call and entry in item.entries):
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


@action
def tell_the_table(table: Table, command: verdicts.Tell) -> Outcome:
    """Post the table's card for something that a GM prepared out of its sight."""
    entry, card = (
        log.entry_at(table.rows, command.entry),
        details.load(table, command.entry).get(details.UNTOLD),
    )
    if not (entry and card) or entry.undone_by or not all(map(table.seen_by(TABLE).knows, card.veils)):
        raise Refusal("That has been undone, hidden or removed since, so the table is not told.")
    craft = [document for ref in entry.craft if (document := table.documents.peek(ref))]
    return Outcome(public(card), {"entry": entry.n}, involves=craft, news=True, final=True)


def release(table: Table, item: Pending) -> Outcome:
    """Apply what was held, as it was rolled."""
    if item.call:
        return closed(table, item, calls.run(table, item))
    if item.held is None:
        raise Refusal("That waits for a player's answer, not for the GM's.")
    unanswered = table.request.user is None
    if item.held.roll:
        played = held.recall(table, item.held.roll)
        if unanswered:
            played.notes.append(NO_RULING)
            played.postscript = f"{NO_RULING}."
        outcome = conclude(table, played)
    else:
        outcome = _release_edit(table, item, item.held, [NO_RULING] if unanswered else [])
    return closed(table, item, outcome)


def closed(table: Table, item: Pending, outcome: Outcome) -> Outcome:
    """The outcome that settles an item, where the table is."""
    for ref in item.held.roll.removed if item.held and item.held.roll else ():
        if not table.documents.stored(ref):  # the roll's own copy must not bring it back
            table.documents.writes.pop(ref, None)
    patches.require_needs(table.documents)
    table.documents.reads.update(item.held.reads if item.held else ())
    table.remove(item)
    for written in table.documents.writes.values():
        if isinstance(written, Pending):  # an event has halted it, and its release belongs there too
            written.channel = item.channel
    facts = outcome.facts | {"entry": item.entries[0]}
    pings = outcome.ping_users or _who_waited(table, item)
    return replace(outcome, facts=facts, channel=item.channel, closes=item.entries, ping_users=pings)


def _who_waited(table: Table, item: Pending) -> tuple[int, ...]:
    """The players of a mishap's ships, or whoever asked for an approval. One who is acting needs no ping."""
    people = [item.person] if item.sort in ("mishap", "approval") else []
    for ref in item.blocks if item.sort == "mishap" else ():
        if isinstance(craft := table.documents.peek(ref), Craft) and not craft.hidden:
            people += [craft.owner, *(character.owner for character in crew_of(table, craft))]
    return table.users_of(person for person in people if person != table.me)


def _release_edit(table: Table, item: Pending, edit: Held, notes: list[str]) -> Outcome:
    documents = table.documents
    patches.apply_changes(documents, edit.changes)
    for ref, effects in edit.effects.items():
        if (document := documents.peek(ref)) is None:
            raise Refusal(patches.GONE)
        table.apply(document, effects)
    _claim_names(table, item, edit)
    card = CARD.validate_python(edit.card)
    card.notes += notes
    card.asides += notes
    card.whole |= item.sort != "approval"  # a roll that format 1 held was stored with no short card
    changed = (documents.peek(ref) for ref in (*item.blocks, *(change.ref for change in edit.changes)))
    craft = [document for document in changed if isinstance(document, Craft)]
    story = behind(card.veils, " ".join([edit.story, *(f"{note}." for note in notes)]))
    return Outcome(public(card), edit.facts, story, involves=craft)


def _claim_names(table: Table, item: Pending, edit: Held) -> None:
    """Only a roll that format 1 held makes a system here. It is named and hidden as a new roll's would be."""
    for change in edit.changes:
        new = table.documents.peek(change.ref) if change.new else None
        ship = table.documents.peek(item.blocks[0]) if item.blocks else None
        if isinstance(new, System) and isinstance(ship, Ship):
            new.name = new.status.title()
            name_position(table, new, hidden=ship.hidden or ship.lost or new.hidden)
        elif new and (rival := table.documents.rival(new)):
            raise Refusal(f"The name {rival.name} has been taken since this was asked for. Reject it.")


def _what_waited(table: Table, item: Pending, craft: list[Craft]) -> str:
    """The command that was held, since its story would tell of a result that never came about."""
    if item.held is None:
        return f"{item.story.removesuffix('.')}. That is withdrawn."
    entry = log.entry_at(table.rows, item.entries[0])
    verb = item.held.roll.verb if item.held.roll else entry and entry.command
    first = (
        craft[0]
        if craft
        else item.held.roll and item.held.roll.craft and table.documents.peek(item.held.roll.craft)
    )
    subject = f" for {first.name}" if isinstance(first, Craft) else ""
    return f"{who(item.person)}'s {f'/{verb}' if verb else 'request'}{subject}. Nothing was changed."


def _drop(table: Table, item: Pending) -> Outcome:
    table.remove(item)
    craft = [found for ref in item.blocks if isinstance(found := table.documents.peek(ref), Craft)]
    offered = item.question and "Roll" not in item.question.answers
    told = {
        "secret": f"The GM set a secret roll aside{''.join(f' for {first.name}' for first in craft[:1])}",
        "approval": f"The GM turned down {who(item.person)}'s request",
        "prompt": "The GM called off an action that waited for a crew's answer",
    }.get(item.sort, f"The GM withdrew {'an offer' if offered else 'a call for a roll'}")
    verdict, what = "Rejected" if item.sort == "approval" else "Discarded", _what_waited(table, item, craft)
    return Outcome(
        Card(verdict, [what], veils=[GM_ONLY]),
        {"entry": item.entries[0]},
        veil(GM_ONLY, f"{verdict}: {what}", behind(item.veils, told)),
        involves=craft,
        notice=Card(told, veils=item.veils),
        channel=item.channel,
        ping_users=_who_waited(table, item),
    )
