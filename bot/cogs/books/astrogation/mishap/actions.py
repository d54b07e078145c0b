from bot.cogs.books.astrogation.mishap import commands as c
from bot.engine.context import CommandContext
from bot.play.playing import play
from data.models.ship import Ship
from rules.astrogation.moves.perils import Evade, WeatherCloud


@play()
def cloud(ctx: CommandContext, command: c.Cloud, ship: Ship) -> WeatherCloud:
    return WeatherCloud(command.moving, command.modifier)


@play()
def evade(ctx: CommandContext, command: c.Evade, ship: Ship) -> Evade:
    return Evade(command.modifier)
