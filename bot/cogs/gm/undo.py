"""`/gm undo` and `/undo`."""

from bot.cogs.gm import commands as c
from bot.engine import undoing, verdicts
from bot.engine.commands import action
from bot.engine.context import CommandContext
from bot.engine.outcome import Outcome
from bot.play.ships import find_craft


@action
def undo(ctx: CommandContext, command: c.Undo) -> Outcome:
    return undoing.undo_for_gm(ctx, find_craft(ctx, command.ship).ref if command.ship else None)


@action
def take_back(ctx: CommandContext, command: verdicts.TakeBack) -> Outcome:
    ctx.require_trust("undo")
    return undoing.undo_own(ctx, command.entry)
