"""Holding an outcome instead of applying it, and asking a question that a button answers later."""

from dataclasses import replace
from typing import Any, Literal

from pydantic import TypeAdapter

from bot.engine import verdicts
from bot.engine.cards import Button, Card, Tone, button
from bot.engine.markup import GM_ONLY, named, stamp, veil, who
from bot.engine.outcome import Outcome, Post
from bot.engine.table import Table
from data.models.campaign import Person
from data.models.pending import Held, Pending, Question
from data.store import patches
from rules import units
from rules.house import TableRules

CARD = TypeAdapter(Card)
_HEADINGS = {"secret": "Secret roll", "mishap": "Proposed mishap", "approval": "For approval"}


def hold_if_needed(table: Table, outcome: Outcome) -> Outcome:
    """The outcome itself, or the notice that stands in for it while it waits."""
    if table.secret and not table.sealed:
        names = ", ".join(named(craft) for craft in outcome.craft if craft.id)
        title = f"A secret roll is made{f' for {names}' if names else ''}"
        notice = Card(title, ["The result waits with the GM."], tone=Tone.SECRET)
        return _hold(table, outcome, "secret", notice)
    wait = table.rules(TableRules).mishap_wait if outcome.waiting else 0
    if outcome.waiting and table.desk.channel and wait not in (0, "none"):
        due = None if isinstance(wait, str) else table.now + wait * 3600
        line = "The ship waits for the GM's ruling." + (
            f" Without one, the dice decide {stamp(due)}." if due else ""
        )
        return _hold(
            table, outcome, "mishap", replace(outcome.waiting, lines=[*outcome.waiting.lines, line]), due
        )
    if outcome.needs_approval and table.restricted:
        asked = f"{who(table.me)}'s /{table.command.verb if table.command else ''}"
        notice = Card("Waiting for the GM's approval", [f"{asked} takes effect once a GM accepts it."])
        outcome.card.lines.append(f"Asked for by {who(table.me)}.")
        return _hold(table, outcome, "approval", notice)
    return outcome


def freeze(table: Table, outcome: Outcome) -> Held:
    """Lift the outcome's changes out of the table. Changes to the queue itself go ahead."""
    documents = table.documents
    queue = {ref: documents.writes.pop(ref) for ref in list(documents.writes) if ref.startswith("pending:")}
    changes = patches.take_changes(documents)
    for ref, item in queue.items():
        documents.write(ref, item)
    if outcome.proposal and not outcome.proposal.verb and table.command:
        outcome.proposal.verb, outcome.proposal.options = table.command.verb, table.command.payload()
    return Held(
        changes=changes,
        reads=sorted(documents.reads - queue.keys()),
        facts=outcome.facts,
        story=outcome.story,
        card=CARD.dump_python(outcome.card, mode="json"),
        proposal=outcome.proposal,
    )


def _hold(
    table: Table,
    outcome: Outcome,
    sort: Literal["secret", "mishap", "approval"],
    notice: Card,
    due: float | None = None,
) -> Outcome:
    held, entered = freeze(table, outcome), bool(table.dice.used)
    # Something that the outcome would create does not exist yet, so nothing can be veiled by it.
    notice.veils = [key for key in outcome.card.veils if ":" not in key or table.documents.peek(key)]
    story = veil(GM_ONLY, f"{_HEADINGS[sort]}: {outcome.story}", behind(notice.veils, notice.title))
    # Work that takes time occupies the ship, or accepting it later would turn the clock back.
    timed = [change.ref for change in held.changes if not change.new and "clock" in (change.patch or ())]
    item = Pending(
        sort=sort,
        entries=[table.documents.n],
        story=outcome.story,
        blocks=list(dict.fromkeys([*(craft.ref for craft in outcome.craft if craft.id), *timed])),
        veils=notice.veils,
        person=table.me,
        channel=outcome.channel or table.request.channel,
        due=due,
        held=held,
    )
    table.add(item)
    for_gm = desk_card(item)
    told_here = sort == "secret" and table.gm
    return replace(
        outcome,
        card=for_gm if told_here else notice,
        notice=notice,
        story=story,
        discreet=outcome.discreet or (table.gm and entered),  # the dice spell out the proposal
        posts=[] if told_here else gm_post(table, for_gm),
    )


def behind(veils: list[str], text: str) -> str:
    for key in veils:
        text = veil(key, text)
    return text


def desk_card(item: Pending) -> Card:
    """The waiting item as a GM sees it, with the buttons that settle it."""
    entry = item.entries[-1]
    if item.held is None:
        withdraw = button("Discard", verdicts.Reject(entry=entry), style="danger")
        answers = [] if item.question and item.question.person else _answers(item)  # else theirs alone
        return Card(item.story, _terms(item), buttons=[*answers, withdraw], tone=Tone.SECRET, veils=[GM_ONLY])
    card = CARD.validate_python(item.held.card)
    buttons = [
        button("Reveal" if item.sort == "secret" else "Accept", verdicts.Accept(entry=entry), style="success")
    ]
    if item.held.proposal:
        buttons += [
            button("Reroll", verdicts.Reroll(entry=entry)),
            button("Edit", verdicts.Edit(entry=entry)),
        ]
    if item.sort != "mishap":
        label = "Discard" if item.sort == "secret" else "Reject"
        buttons.append(button(label, verdicts.Reject(entry=entry), style="danger"))
    state = f"Not applied yet. It stands by itself {stamp(item.due)}." if item.due else "Not applied yet."
    return replace(
        card,
        title=f"{_HEADINGS[item.sort]}: {card.title}",
        lines=[*card.lines, state],
        notes=[*card.notes, f"Entry {item.entries[0]}"],
        tone=Tone.SECRET,
        buttons=buttons,
        menus=[],
        veils=[GM_ONLY],
    )


def _terms(item: Pending) -> list[str]:
    question = item.question
    if question is None:
        return []
    lines = [f"It waits for {who(question.person) if question.person else 'a crew'} to answer."]
    if question.hidden_modifier is not None:
        lines.append(f"Hidden modifier: {units.signed(question.hidden_modifier)}")
    return lines + ["The result will be secret."] * question.secret


def gm_post(table: Table, card: Card) -> list[Post]:
    desk = table.desk
    if desk.channel is None:
        return []
    person = table.documents.peek(f"person:{desk.person}")
    user = person.user if isinstance(person, Person) and not desk.role else None
    return [Post(desk.channel, card, for_gm=True, ping_role=desk.role, ping_user=user)]


def ask(
    table: Table, sort: Literal["request", "prompt"], question: Question, card: Card, **more: Any
) -> Pending:
    """Queue a question, and put its answers on the card as buttons."""
    here = table.request.channel
    item = Pending(
        sort=sort, entries=[table.documents.n], story=card.title, person=table.me, channel=here, **more
    )
    item.question, item.veils = question, list(card.veils)
    card.buttons = _answers(item)
    return table.add(item)


def _answers(item: Pending) -> list[Button]:
    labels = item.question.answers if item.question else {}
    return [
        button(label, verdicts.Answer(entry=item.entries[-1], choice=label), style="primary")
        for label in labels
    ]
