from typing import Literal

from bot.cogs.books.surface.options import (
    OnSurface,
    OnVehicle,
    Piloted,
    Pooled,
    vehicle_name,
    weather_name,
)
from bot.cogs.books.surface.tables import band_names, rows
from bot.cogs.books.surface.vehicle.commands import weapon_names
from bot.engine.options import flag, option, required
from bot.engine.shared_options import Shared
from bot.play.options import character_name, ship_name, skill_level
from rules.surface.skills import CRAFT, REFLEXES


class Drive(OnVehicle, Piloted):
    """A Pilot check, with terrain, weather and gravity"""

    verb = "vehicle drive"

    terrain: str | None = option("The ground", suggest=rows(lambda tables: tables.terrain))
    weather: str | None = weather_name()
    gravity: float | None = option("Local gravity in g, if not its world's", 0, 100)
    sharp: bool = flag("A sharp maneuver at speed")
    collision: bool = flag("The check is for a collision")
    difficulty: str | None = option("Average, unless told", suggest=rows(lambda tables: tables.difficulty))


class Climb(OnVehicle):
    """Change a vehicle's altitude band"""

    verb = "ground altitude"

    to: str = required("Which band", suggest=band_names)
    airless: bool | None = option("No air and no strong gravity, if not as its world is")


class ChangeRange(OnVehicle):
    """Change a vehicle's range band, along the ground"""

    verb = "ground move"

    to: str = required("Which band, from the middle of the scene", suggest=band_names)


class Range(OnSurface, Shared):
    """Effective range, and what cover is worth"""

    verb = "ground range"

    horizontal: str | None = option("The band along the ground; else the target's", suggest=band_names)
    altitude: str | None = option("The altitude band; else the target's", suggest=band_names)
    target: str | None = vehicle_name("The vehicle aimed at")
    cover: str | None = option("What it is behind", suggest=rows(lambda tables: tables.cover))


class Hover(OnVehicle):
    """Set a hover vehicle's field, clearance or firmware"""

    verb = "ground hover"

    field: bool | None = option("Off sets it down, and hides it from sensors")
    clearance: float | None = option("Metres above the ground", 0, 10_000)
    override: bool | None = option("Override commercial firmware, with special tools")


class Shoot(OnVehicle):
    """Fire a weapon this round, if it is not too hot"""

    verb = "ground shoot"

    weapon: str = required("Which weapon", suggest=weapon_names)


class Turn(OnVehicle):
    """End a vehicle's turn, and start its next round"""

    verb = "ground turn"

    stop: bool = flag("It comes to a halt")


class Push(OnVehicle, Piloted):
    """Push another vehicle at Speed 1, doing no damage"""

    verb = "ground push"

    target: str = vehicle_name("The vehicle to push", default=...)
    pin: bool = flag("Pin it against an obstacle")


class Occupants(Pooled):
    reflexes: int | None = skill_level(REFLEXES, "Each occupant's Reflexes dice")
    occupants: int = option("How many of them check", 1, 10, default=1)
    strapped: bool = flag("They are strapped in")
    character: str | None = character_name("Who checks first, if not your own character")


class Crash(OnVehicle, Occupants):
    """Crash a vehicle, with its occupants' checks"""

    verb = "ground crash"

    speed: int | None = option("Its Speed, if not its present one", 0, 100)


class Brace(OnVehicle, Occupants):
    """Occupants' Reflexes checks, after a crash or rollover"""

    verb = "ground brace"

    ship: str | None = ship_name("Or the ship that crashed")


class LoseLift(OnVehicle, Piloted):
    """A hover vehicle loses lift"""

    verb = "ground liftloss"

    cause: Literal["power", "ecm", "emitters"] = option("Why", default="power")


class Regain(OnVehicle, Piloted):
    """One round's try to pull out of Uncontrolled Descent"""

    verb = "ground regain"


class Right(OnVehicle, Pooled):
    """Right a rolled vehicle"""

    verb = "ground right"

    skill: int | None = skill_level(CRAFT, "Craft dice")
    with_: Literal["winch", "crane", "tow"] = option("What does the lifting", default="winch")
