from bot.cogs.books.astrogation.microjump import commands as c
from bot.cogs.books.astrogation.training import schooling
from bot.cogs.books.astrogation.transit.actions import goal_of
from bot.engine.context import CommandContext
from bot.play.playing import play
from data.models.ship import Ship
from rules.astrogation.moves.microjumps import ExtendReach, Microjump


@play()
def microjump(ctx: CommandContext, command: c.Microjump, ship: Ship) -> Microjump:
    goal = goal_of(ctx, ship, command)
    return Microjump(goal, command.distance, schooling(ctx, ship, command.school), command.effort)


@play()
def extend(ctx: CommandContext, command: c.Extend, ship: Ship) -> ExtendReach:
    return ExtendReach(command.modifier)
