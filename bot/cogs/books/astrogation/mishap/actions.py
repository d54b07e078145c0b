from bot.cogs.books.astrogation.mishap import commands as c
from bot.engine.table import Table
from bot.play.playing import play
from data.models.ship import Ship
from rules.astrogation.moves.perils import Evade, WeatherCloud


@play()
def cloud(table: Table, command: c.Cloud, ship: Ship) -> WeatherCloud:
    return WeatherCloud(command.moving, command.modifier)


@play()
def evade(table: Table, command: c.Evade, ship: Ship) -> Evade:
    return Evade(command.modifier)
