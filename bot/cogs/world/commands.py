from bot.cogs.chart.figures import BodyFigures, OrbitFigures
from bot.engine.options import option
from bot.engine.shared_options import Shared, new_name
from bot.engine.suggest import names
from bot.play.holds import quantity
from bot.play.options import system_name
from data.models.chart import World
from rules.space.worlds import LONGEST_NOTE, PortClass


class Set(BodyFigures, OrbitFigures):
    """GM: add or change a world, its port and its notes"""

    verb = "world set"
    gm = True

    name: str = new_name("Its name", suggest=names(World))
    system: str | None = system_name("Its system")
    uwp: str | None = option("Its profile, such as B867564-9, which fills in port, size, gravity and air")
    port: PortClass | None = option("Its port: A to C fuel and repair, D fuels, E does neither, X is none")
    fuel_price: float | None = quantity("Credits for a full tank")
    repair_price: float | None = quantity("Credits for each fault; twice the fuel price if not set")
    note: str | None = option("Told to a ship that arrives; none clears it", longest=LONGEST_NOTE)
    gm_note: str | None = option("Players never see this; none clears it", longest=LONGEST_NOTE)
    hidden: bool | None = option("Players do not know of it")


class Show(Shared):
    """A world, its port and its prices"""

    verb = "world show"

    name: str | None = option("Which world; the one that your ship is at if left out", suggest=names(World))
    system: str | None = system_name("Its system, if the name is not enough")
