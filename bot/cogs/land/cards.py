from bot.cogs.surface.cards import track
from bot.core import units
from bot.core.cards import Field, section
from bot.core.ships import fitted, heading
from data.models.ship import Ship
from rules.surface.ship import Airframe, Scene


def wear_lines(ship: Ship) -> list[str]:
    airframe, scene = fitted(ship, Airframe), ship.part(Scene)
    lasting = f"{units.count(scene.banes, 'Bane Die', 'Bane Dice')} on landing, this scene" if scene else ""
    return [*track(ship, airframe.hull, airframe.system), lasting]


def airframe_field(ship: Ship) -> Field:
    airframe = fitted(ship, Airframe)
    return section(
        heading(ship, Airframe, "Airframe"),
        f"Scale {airframe.scale}, Speed {airframe.speed}, Handling {units.signed(airframe.handling)}, Armor {airframe.armor}",
        f"Atmospheric: {airframe.atmospheric}. Landing: {'yes' if airframe.landing else 'no'}",
        *wear_lines(ship),
    )
