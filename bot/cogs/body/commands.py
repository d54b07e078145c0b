from bot.engine.options import Options, option, required
from bot.engine.shared_options import Paged, Shared, new_name
from bot.engine.suggest import among
from bot.play.worlds import body_names
from rules.space.worlds import AIRLESS

_ATMOSPHERES = (AIRLESS, "trace", "thin", "standard", "dense", "corrosive", "crushing")


class Add(Options):
    """GM: add a planet or moon, or change one"""

    verb = "body add"
    gm = True

    name: str = new_name("Its name", suggest=body_names)
    velocity: float | None = option("Its orbital velocity, in km/s", 0, 300_000)
    gravity: float | None = option("Its surface gravity, in G", 0, 1e6)
    diameter: float | None = option("Its diameter, in km", 0.001, 1e10)
    atmosphere: str | None = new_name(
        "Its air, or none", default=None, suggest=among(lambda *_: _ATMOSPHERES)
    )


class Remove(Options):
    """GM: remove a body, or reset a built-in one"""

    verb = "body remove"
    gm = True

    name: str = required("Which body", suggest=body_names)


class List(Paged, Shared):
    """List the planets and moons"""

    verb = "body list"
