from bot.cogs.books.astrogation.jump.commands import Crewed
from bot.cogs.books.astrogation.options import Adjusted, Schooled
from bot.cogs.navigation.commands import route_skill
from rules.astrogation.skills import ASTROGATION
from rules.space.crew import PILOTING


class MapOptions(Schooled, Crewed):
    skill: int | None = route_skill(ASTROGATION, "Astrogation or its DM, if not the crew's")
    pilot: int | None = route_skill(PILOTING, "Piloting or its DM, if not the crew's")


class RouteOptions(MapOptions, Adjusted):
    pass
