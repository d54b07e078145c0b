from bot.cogs.chart.figures import BodyFigures
from bot.engine.options import Options, required
from bot.engine.shared_options import Paged, Shared, new_name
from bot.play.worlds import body_names


class Add(BodyFigures):
    """GM: add a planet or moon, or change one"""

    verb = "body add"
    leading = "velocity gravity diameter"
    gm = True

    name: str = new_name("Its name", suggest=body_names)


class Remove(Options):
    """GM: remove a body, or reset a built-in one"""

    verb = "body remove"
    gm = True

    name: str = required("Which body", suggest=body_names)


class List(Paged, Shared):
    """List the planets and moons"""

    verb = "body list"
