from typing import Literal

from bot.cogs.books.surface.options import OnSurface, Piloted, weather_name
from bot.cogs.books.surface.tables import band_names, rows
from bot.engine.options import flag, option, required
from bot.play.options import OnShip, skill_level
from rules.surface.skills import ASTROGATION


class FitAirframe(OnSurface, OnShip):
    """Fit or change a ship's hull, for landings"""

    verb = "ship airframe"

    scale: int | None = option("Scale (stock 3)", 1, 20)
    speed: int | None = option("Speed", 0, 20)
    handling: int | None = option("Handling", -10, 10)
    armor: int | None = option("Armor", 0, 100)
    hull: int | None = option("Hull Points", 1, 1000)
    system: int | None = option("System Points", 1, 1000)
    atmospheric: Literal["none", "limited", "yes"] | None = option("Its Atmospheric rating")
    landing: bool | None = option("Whether it has Landing Systems")


class Entry(OnShip, Piloted):
    """Enter an atmosphere: the navigator plots, and the pilot flies"""

    verb = "land entry"

    atmosphere: str | None = option(
        "How thick it is, if not the world's", suggest=rows(lambda tables: tables.entry.atmospheres)
    )
    charted: bool = flag("False if there are no current charts", default=True)
    skill: int | None = skill_level(ASTROGATION, "The navigator's Astrogation dice")
    weather: str | None = weather_name()


class Regain(OnShip, Piloted):
    """One round's try to pull out of Uncontrolled Descent"""

    verb = "land regain"


class Touchdown(OnShip, Piloted):
    """Set down on a surface"""

    verb = "land touchdown"

    surface: str | None = option("What it lands on", suggest=rows(lambda tables: tables.landing.surfaces))
    weather: str | None = weather_name()


class Hazard(OnShip, Piloted):
    """Fly through bad weather"""

    verb = "land hazard"

    weather: str = weather_name(default=...)


class Climb(OnSurface, OnShip):
    """Change a ship's altitude band"""

    verb = "land altitude"

    to: str = required("Which band", suggest=band_names)


class Damage(OnSurface, OnShip):
    """Mark damage on a ship, which may start a descent"""

    verb = "land damage"

    hull: int = option("Hull Damage, after Armor", 0, 1000, default=0)
    system: int = option("System Damage", 0, 1000, default=0)
    critical: bool = flag("A Critical Hit to drive or control surfaces")


class TakeOff(OnSurface, OnShip):
    """Return to orbit"""

    verb = "land takeoff"


class EndScene(OnSurface, OnShip):
    """End the scene, and with it a rough entry's Bane Dice"""

    verb = "land endscene"
