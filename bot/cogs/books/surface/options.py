"""The book's skills, and the options that its commands share."""

from typing import Any

from bot.cogs.books.surface.tables import BOOK, rows
from bot.engine.options import Options, option
from bot.engine.shared_options import Previewable
from bot.engine.suggest import names
from bot.play.books import Graded
from bot.play.crew import Skill
from data.models.surface import Vehicle

ASTROGATION = Skill("astrogation-dice", "Astrogation dice", "navigator", 0, 12)
PILOT = Skill("pilot-dice", "Pilot dice", "pilot", 0, 12)
REFLEXES = Skill("reflexes-dice", "Reflexes dice", "", 0, 12)
CRAFT = Skill("craft-dice", "Craft dice", "engineer", 0, 12)


def weather_name(**more: Any) -> Any:
    return option("The weather", suggest=rows(lambda tables: tables.weather), **more)


def vehicle_name(description: str = "Which vehicle", **more: Any) -> Any:
    return option(description, suggest=names(Vehicle), **more)


class OnSurface(Options):
    rulebook = BOOK


class OnVehicle(OnSurface):
    vehicle: str | None = vehicle_name()


class Extras(Options):
    boons: int = option("Extra Boon Dice", 0, 10, default=0)
    banes: int = option("Extra Bane Dice", 0, 10, default=0)


class Symbols(Options):
    result: str | None = option("Symbols rolled at the table: ssat; f", longest=400)


class Pooled(OnSurface, Extras, Symbols, Previewable):
    @property
    def entered(self) -> str | None:
        return self.result


class Piloted(Pooled):
    pilot: int | None = PILOT.option("Pilot dice")


class CheckOptions(Graded, Extras, Symbols):
    pass
