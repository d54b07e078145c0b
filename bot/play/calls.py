"""The house rule `stations:each`: a roll waits until the players whose characters make it have pressed Roll.

Nothing is rolled until then. The last press runs the ordinary command, so the rules and the odds are the same.
"""

from dataclasses import replace
from itertools import islice

from bot.engine import holding, runner, verdicts
from bot.engine.cards import Button, Card, Tone, button
from bot.engine.markup import GM_ONLY, stamp, who
from bot.engine.options import Options
from bot.engine.outcome import Outcome, public
from bot.engine.routing import acted_in
from bot.engine.shared_options import Previewable
from bot.engine.table import Table
from data.models.crew import Character
from data.models.pending import Call, Pending
from data.models.ship import Craft
from rules import units
from rules.errors import Refusal
from rules.house import TableRules
from rules.space.situation import Situation

MOST_CALLED = 20  # a message holds 25 buttons; anyone past these rolls at once


def calls_crew(table: Table, craft: Craft, command: Options) -> bool:
    """Not where the dice are already on the table, or where the players must not or could not hear the call."""
    rules = table.rules(TableRules)
    if rules.stations != "each" or rules.mishap_wait in (0, "none"):
        return False
    if table.call or not isinstance(command, Previewable):
        return False
    return not (table.secret or command.entered or craft.hidden or acted_in(table) == table.desk.channel)


def awaited(table: Table, situation: Situation) -> dict[str, list[str]]:
    """The other players whose characters a plan used, each with those characters."""
    players: dict[str, list[str]] = {}
    for character in map(table.documents.peek, situation.rollers):
        if isinstance(character, Character) and character.owner and character.owner != table.me:
            players.setdefault(character.owner, []).append(character.id)
    return dict(islice(players.items(), MOST_CALLED))


def call(
    table: Table, craft: Craft, again: Button, players: dict[str, list[str]], notes: list[str]
) -> Outcome:
    """Queue the button's command. It holds up every craft that the move was handed."""
    handed = (table.documents.peek(key) for key in sorted(table.disclosed) if key.count(":") == 1)
    others = [other for other in handed if isinstance(other, Craft) and other.ref != craft.ref]
    item = Pending(
        sort="call",
        entries=[table.documents.n],
        story=f"{craft.name} calls on its crew to roll for /{again.verb}.",
        blocks=[each.ref for each in (craft, *others)],
        veils=[craft.ref],
        person=table.me,
        channel=acted_in(table),
        due=holding.due_time(table),
        call=Call(
            verb=again.verb, options=again.options, awaited=players, as_gm=table.gm, answered=table.answering
        ),
    )
    table.add(item)
    card = _card(table, item, f"{craft.name}: stand by for /{again.verb}")
    card.notes += notes
    users = table.users_of(players)
    return Outcome(
        public(card), {"awaited": len(players)}, item.story, about=[craft], involves=others, ping_users=users
    )


def press(table: Table, item: Pending, person: str) -> Outcome | None:
    """Count one player's press. None if it was the last."""
    assert item.call is not None
    if person != table.me:
        raise Refusal(f"That button is for {table.name_of(person)} alone.")
    if person not in item.call.awaited:
        raise Refusal("You have already rolled. The others have yet to.")
    names = _names(table, item.call.awaited.pop(person))
    if not item.call.awaited:
        return None
    earlier, item.entries = item.entries, [*item.entries, table.documents.n]
    card = _card(table, table.save(item), f"The dice are cast for {names}")
    return Outcome(public(card), {"entry": earlier[0]}, about=_waiting(table, item)[:1], closes=earlier)


def run(table: Table, item: Pending) -> Outcome:
    """Run the command as whoever gave it. One that can no longer be run must not hold up its ship."""
    call = item.call
    assert call is not None
    table.remove(item)
    giver = table.acting_for(item.person, call.as_gm)
    giver.call = call
    try:
        command = table.catalog.commands[call.verb].read(call.options)
        runner.admit(giver, type(command))
        outcome = runner.resolve(giver, command)
    except Refusal:  # its words are for the one who gave the command, who may not be the one who reads this
        outcome = None
    if not isinstance(outcome, Outcome):
        table.documents.discard()
        lines = [f"Something has changed since. {who(item.person)} can give it again, and see what."]
        card = Card(f"The /{call.verb} is called off", lines, tone=Tone.POOR)
        return Outcome(public(card), about=_waiting(table, item)[:1])
    for held in table.documents.writes.values():
        if isinstance(held, Pending):  # a mishap now waits: it is undone with the call, and told there
            held.entries, held.channel = [*item.entries, *held.entries], item.channel
    return replace(outcome, context=giver)


def rolled_by(table: Table, situation: Situation) -> list[str]:
    """What a result says of the call that it settles."""
    if not (table.call and situation.rollers):
        return []
    notes = [f"Rolled by {units.together(member.name for member in situation.rollers.values())}"]
    if table.call.awaited:
        notes.append(f"without waiting for {units.together(map(who, table.call.awaited))}")
    return [", ".join(notes)]


def excuse(table: Table, person: str) -> None:
    """Nothing waits for someone who has left, or is done in their name."""
    for item in table.pending():
        if item.call and item.person == person:
            table.remove(item)
        elif item.call and item.call.awaited.pop(person, None):
            item.due = item.due if item.call.awaited else table.now
            table.save(item)


def roll_buttons(table: Table, craft: Craft) -> list[Button]:
    """For those who have lost the card that called them."""
    return [
        each for item in table.pending() if craft.ref in item.blocks[:1] for each in _buttons(table, item)
    ]


def queue_card(table: Table, item: Pending) -> Card:
    card, entry = _card(table, item, item.story), item.entries[-1]
    card.buttons = [
        button("Roll it now", verdicts.Accept(entry=entry), style="success"),
        button("Discard", verdicts.Reject(entry=entry), style="danger"),
    ]
    return replace(card, tone=Tone.SECRET, veils=[GM_ONLY], notes=[f"Entry {item.entries[0]}"])


def _card(table: Table, item: Pending, title: str) -> Card:
    assert item.call is not None
    lines = [
        f"{who(person)} is to roll for {_names(table, ids)}." for person, ids in item.call.awaited.items()
    ]
    lapse = [f"It rolls by itself {stamp(item.due)}."] if item.due else []
    return Card(title, [*lines, *lapse], buttons=_buttons(table, item))


def _buttons(table: Table, item: Pending) -> list[Button]:
    return [
        button(
            f"Roll for {_names(table, ids)}",
            verdicts.RollOwn(entry=item.entries[0], person=person),
            style="primary",
        )
        for person, ids in (item.call.awaited.items() if item.call else ())
    ]


def _names(table: Table, characters: list[str]) -> str:
    found = (table.documents.peek(f"character:{id}") for id in characters)
    return units.listing((each.name for each in found if isinstance(each, Character)), 3) or "their station"


def _waiting(table: Table, item: Pending) -> list[Craft]:
    return [craft for ref in item.blocks if isinstance(craft := table.documents.peek(ref), Craft)]
