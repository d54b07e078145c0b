from collections.abc import Mapping
from typing import Any

from bot.cogs.bridge import commands as c
from bot.cogs.bridge import controls
from bot.cogs.bridge.cards import panel_card
from bot.cogs.bridge.forms import form_for
from bot.cogs.bridge.trials import Candidate, Trial, ship_moves
from bot.engine import runner
from bot.engine.cards import Blank, Button, Card, Form, Live, Tone
from bot.engine.commands import action, panel
from bot.engine.outcome import Blocked, Outcome
from bot.engine.request import Reply
from bot.engine.skills import ask_for_skills
from bot.engine.table import Table
from bot.play.judging import Judge
from bot.play.rights import ready, require_idle
from bot.play.ships import real_ship
from data.models.base import TABLE
from data.models.ship import Ship
from data.store.view import tag
from rules.errors import Refusal
from rules.names import LONGEST_NAME
from rules.space.crew import MissingSkill


def _redraw(table: Table, subject: str) -> Card | None:
    ship = table.get(Ship, subject.partition(":")[2])
    return panel_card(table, ship) if ship and not ship.retired else None


@panel(_redraw)
def bridge(table: Table, command: c.Bridge) -> Card | Live:
    ship = real_ship(table, command.ship)
    if ship.retired:
        require_idle(table, ship)
    if table.sees(ship, audience=TABLE):
        return Live(ship.ref)
    as_if_known = Judge(table, ship)
    card = panel_card(as_if_known.table, as_if_known.craft)
    card.tone = Tone.SECRET
    return card


@action
def act(table: Table, command: c.Act) -> Outcome | Card | Form | Reply:
    ship = _ship(table, command)
    verb, answers = command.choice.removeprefix("/"), command.model_extra or {}
    if command.choice.startswith("/") and verb in ship_moves(table.catalog):
        return _move(table, ship, verb, answers)
    # If it is offered but is not legal, its own refusal says why.
    candidate = Candidate(table, ship)
    offer = (dict(controls.offers(candidate)) | controls.legal_offers(candidate)).get(command.choice)
    if offer is None:
        raise _moved_on(ship, f"“{command.choice}”")
    return _run(table, offer.verb, {**answers, "ship": tag(ship), **offer.options})


@action
def head_for(table: Table, command: c.Head) -> Outcome | Card | Form | Reply:
    options = {**(command.model_extra or {}), "ship": tag(_ship(table, command))}
    if command.choice != controls.ELSEWHERE:
        options["to"] = command.choice.removeprefix(controls.TO)
    elif table.can_ask:
        hint = "A place, a system or a ship"
        return Form("Where to?", [Blank("to", "Destination", hint=hint, required=True, longest=LONGEST_NAME)])
    return _run(table, "go", options)


def _ship(table: Table, command: c.Control) -> Ship:
    """What the command goes on to disclose is for it to note."""
    with table.unnoted():
        return ready(table, real_ship(table, command.ship))


def _move(table: Table, ship: Ship, verb: str, answers: Mapping[str, Any]) -> Outcome | Card | Form | Reply:
    if table.can_ask:
        runner.admit(table, table.catalog.commands[verb])
        trial = Trial(Candidate(table, ship), verb)
        if example := trial.example():
            return form_for(table, ship, trial, example)
        if trial.required:
            raise _moved_on(ship, f"/{verb}")
    return _run(table, verb, {**answers, "ship": tag(ship)})


def _moved_on(ship: Ship, what: str) -> Blocked:
    refusal = Refusal(
        f"Things have changed since that panel was drawn, and {ship.name} is not offered {what} now."
    )
    return Blocked(refusal, [Button("New panel", c.Bridge.verb, {"ship": tag(ship)}, style="primary")])


def _run(table: Table, verb: str, options: Mapping[str, Any]) -> Outcome | Card | Form | Reply:
    """As if it had been typed, so it is logged under its own name."""
    model = table.catalog.commands[verb]
    runner.admit(table, model)
    command = model.read(options)
    try:
        return runner.resolve(table, command)
    except MissingSkill as missing:
        if table.can_ask:
            return ask_for_skills(table, command, missing)
        # A form cannot answer a form, but a button can open the next.
        raise Blocked(missing, [Button("Give the skill", verb, command.payload())]) from None
