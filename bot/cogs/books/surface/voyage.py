"""This book's legs of a voyage: take-off, entry and touchdown."""

from collections.abc import Iterator

from bot.cogs.books.surface.tables import tables_of
from bot.play.legs import Helm, Leg, Pilotage
from rules.names import fold
from rules.space.hull import Airframe, Descending
from rules.space.state import InAir
from rules.space.worlds import AIRLESS
from rules.surface.landing import Grade, Touchdown


def _regain(helm: Helm) -> Iterator[Leg]:
    if helm.ship.state.has(Descending):
        yield Leg(
            "regain control",
            "land regain",
            supposing={"result": "s"},
            mishap=lambda facts: bool(facts["descending"] or facts["crashed"]),
            safety=lambda odds: odds.chance(),
        )


def _up(helm: Helm) -> Iterator[Leg]:
    yield Leg("take off", "land takeoff")


def _down(helm: Helm) -> Iterator[Leg]:
    world = helm.situation.world
    has_air = world and world.atmosphere and fold(world.atmosphere) != AIRLESS
    if has_air and not isinstance(helm.ship.state.place, InAir):
        yield Leg(
            "enter the air",
            "land entry",
            supposing={"result": "s; s"},
            mishap=lambda facts: facts["outcome"] == Grade.SEVERE,
            safety=lambda odds: odds.chance(lambda entry: entry[0] is not Grade.SEVERE),
        )
    else:
        yield _touchdown(helm)


def _touchdown(helm: Helm) -> Leg:
    """On a prepared surface that bears the ship, except in a system that nobody has charted."""
    surfaces, scale = tables_of(helm.ctx).landing.surfaces, helm.ship.state.fitted(Airframe).scale
    wild = helm.aim.system.status != "charted"
    name = min(surfaces, key=lambda name: (surfaces[name].scale < scale, surfaces[name].unprepared != wild))
    return Leg(
        f"land ({name})",
        "land touchdown",
        {"surface": name},
        supposing={"result": "s"},
        mishap=lambda facts: facts["outcome"] != Touchdown.LANDED,
        safety=lambda odds: odds.of(Touchdown.LANDED),
    )


PILOTAGE = Pilotage(out_of_trouble=_regain, up=_up, down=_down)
