from dataclasses import replace
from functools import partial

from bot.cogs.roll import commands as c
from bot.cogs.roll import saved
from bot.engine.cards import Card, Form
from bot.engine.commands import Action
from bot.engine.context import CommandContext
from bot.engine.outcome import Outcome
from bot.engine.request import Reply
from bot.play.judging import Play
from bot.play.playing import play
from bot.play.ships import no_ship
from data.matching import unknown
from data.models.ship import Ship
from rules.errors import Refusal
from rules.expressions.reading import read_text
from rules.rolls import RollText


def _move(ctx: CommandContext, command: c.Roll, ship: Ship) -> RollText:
    if command.remove:
        raise Refusal("remove: rolls nothing, so give it with text: alone.")
    if command.save:
        saved.require_room(ctx, command.save)
    if name := saved.saved_name(ctx, command.text):
        return RollText(saved.rolls_of(ctx)[name], command.reason or name)
    return RollText(command.text, command.reason)


def _act(make: Action, ctx: CommandContext, command: c.Roll) -> Outcome | Card | Form | Reply:
    """A roll is saved only once it has been made, so that a refusal changes nothing."""
    if command.remove and command.given().keys() == {"text", "remove"}:
        return _remove(ctx, command.text)
    outcome = make(ctx, command)
    if command.save:
        text = saved.rolls_of(ctx).get(saved.saved_name(ctx, command.text) or "", command.text)
        saved.keep(ctx, command.save, str(read_text(text).expression))
    return outcome


def _remove(ctx: CommandContext, typed: str) -> Card:
    rolls, name = saved.rolls_of(ctx), saved.saved_name(ctx, typed)
    if name is None:
        raise unknown("roll of yours", typed, (), "text: suggests those that you have saved.")
    saved.remove(ctx, name)
    return Card(f"{name} is removed", [f"It was {rolls[name]}."])


def _with_saving(handler: Play) -> Play:
    assert handler.act is not None
    return replace(handler, act=partial(_act, handler.act))


roll = _with_saving(play(no_ship)(_move))
