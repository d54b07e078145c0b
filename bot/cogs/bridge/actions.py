"""`/bridge`, and what its panel's controls do when they are pressed."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from bot.cogs.bridge import controls
from bot.cogs.bridge.cards import panel_card
from bot.cogs.bridge.forms import MOST_LISTED, form_for
from bot.engine import runner
from bot.engine.cards import Button, Card, Form, FormField, Live, Tone
from bot.engine.commands import action, panel
from bot.engine.context import CommandContext
from bot.engine.options import fields_of
from bot.engine.outcome import Blocked, Outcome
from bot.engine.request import Reply
from bot.engine.skills import ask_for_skills
from bot.play.candidates import legal_options, moves_of
from bot.play.judging import Judge
from bot.play.options import OnShip
from bot.play.rights import ready, require_idle
from bot.play.ships import real_ship
from data.models.base import PUBLIC
from data.models.ship import Ship
from data.store.view import tag
from rules.errors import Refusal
from rules.names import LONGEST_NAME
from rules.space.crew import MissingSkill

Answer = Outcome | Card | Form | Reply


class Bridge(OnShip):
    """A panel that keeps itself up to date, with all that a ship can do now"""

    verb = "bridge"


def _redraw(ctx: CommandContext, subject: str) -> Card | None:
    ship = ctx.get(Ship, subject.partition(":")[2])
    return panel_card(ctx, ship) if ship and not ship.retired else None


@panel(_redraw)
def bridge(ctx: CommandContext, command: Bridge) -> Card | Live:
    ship = real_ship(ctx, command.ship)
    if ship.retired:
        require_idle(ctx, ship)
    if ctx.sees(ship, audience=PUBLIC):
        return Live(ship.ref)
    as_if_known = Judge(ctx, ship)
    card = panel_card(as_if_known.ctx, as_if_known.craft)
    card.tone = Tone.SECRET
    return card


@action
def act(ctx: CommandContext, command: controls.Act) -> Answer:
    ship = _ship(ctx, command)
    verb, answers = command.choice.removeprefix("/"), command.model_extra or {}
    if command.choice.startswith("/") and verb in moves_of(ctx.catalog, Ship):
        return _move(ctx, ship, verb, answers)
    if (offer := controls.chosen_offer(Judge(ctx, ship), command.choice)) is None:
        raise _moved_on(ship, f"“{command.choice}”")
    return _run(ctx, offer.verb, {**answers, "ship": tag(ship), **offer.options})


@action
def head_for(ctx: CommandContext, command: controls.Head) -> Answer:
    options = {**(command.model_extra or {}), "ship": tag(_ship(ctx, command))}
    if command.choice != controls.ELSEWHERE:
        options["to"] = command.choice.removeprefix(controls.TO)
    elif ctx.can_ask:
        hint = "A place, a system or a ship"
        field = FormField("to", "Destination", hint=hint, required=True, longest=LONGEST_NAME)
        return Form("Where to?", [field])
    return _run(ctx, "go", options)


def _ship(ctx: CommandContext, command: controls.Control) -> Ship:
    """The panel's ship. Finding it is no disclosure: the command that runs next records its own."""
    with ctx.unnoted():
        return ready(ctx, real_ship(ctx, command.ship))


def _move(ctx: CommandContext, ship: Ship, verb: str, answers: Mapping[str, Any]) -> Answer:
    """Run a move that was chosen from the menu, after a form if it needs options."""
    if ctx.can_ask:
        command = ctx.catalog.commands[verb]
        runner.admit(ctx, command)
        legal = list(islice(legal_options(Judge(ctx, ship), verb), MOST_LISTED))
        if legal and legal[0]:
            return form_for(ctx, ship, command, legal)
        if any(option.is_required() for option in fields_of(command).values()):
            raise _moved_on(ship, f"/{verb}")
    return _run(ctx, verb, {**answers, "ship": tag(ship)})


def _moved_on(ship: Ship, what: str) -> Blocked:
    refusal = Refusal(
        f"Things have changed since that panel was drawn, and {ship.name} is not offered {what} now."
    )
    return Blocked(refusal, [Button("New panel", Bridge.verb, {"ship": tag(ship)}, style="primary")])


def _run(ctx: CommandContext, verb: str, options: Mapping[str, Any]) -> Answer:
    """Run a command as if it had been typed, so that it is logged under its own name."""
    model = ctx.catalog.commands[verb]
    runner.admit(ctx, model)
    command = model.read(options)
    try:
        return runner.resolve(ctx, command)
    except MissingSkill as missing:
        if ctx.can_ask:
            return ask_for_skills(ctx, command, missing)
        # A form cannot answer a form, but a button can open the next.
        raise Blocked(missing, [Button("Give the skill", verb, command.payload())]) from None
