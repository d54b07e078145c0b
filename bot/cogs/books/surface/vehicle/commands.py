from collections.abc import Mapping
from typing import Any, Literal, get_args

from bot.cogs.books.surface.options import OnSurface, OnVehicle, vehicle_name
from bot.cogs.books.surface.tables import rows
from bot.cogs.books.surface.vehicles import pick_vehicle
from bot.engine.context import CommandContext
from bot.engine.options import flag, option, required
from bot.engine.shared_options import Paged, Shared, new_name
from bot.engine.suggest import among
from bot.play.options import OnShip
from rules.space.hull import NamedSystem
from rules.surface.design import Kind, Stat, Tier


def _weapons(ctx: CommandContext, filled: Mapping[str, Any]) -> list[str]:
    return [mount.name for mount in pick_vehicle(ctx, filled.get("vehicle")).design.mounts]


weapon_names = among(_weapons)


class Built(OnSurface):
    kind: Kind | None = option("How it moves")
    scale: int | None = option("Scale, 1 to 4", 0, 100)
    speed: int | None = option("Speed", 0, 100)
    handling: int | None = option("Handling", -10, 10)
    armor: int | None = option("Armor", 0, 1000)
    hull: int | None = option("Hull Points", 1, 1000)
    system: int | None = option("System Points", 1, 1000)
    tier: Tier | None = option("Open sale, licensed, or military")
    restricted: bool | None = option("Military in tier, but sold")
    clearance: float | None = option("Rated hover clearance, in metres", 0.01, 10_000)
    backup: bool | None = option("It has a backup ground mode")
    terrain: str | None = new_name(
        "The ground that it is made for", default=None, suggest=rows(lambda tables: tables.terrain)
    )
    signature: Stat | None = option("The builder's signature stat")
    power_hours: float | None = option("Hours that its power plant runs", 0.01, 1e6)
    hidden: bool | None = option("GM: players do not know of it")


class Add(Built):
    """Build a vehicle, check its limits and price it"""

    verb = "vehicle add"

    name: str = new_name("Its name")
    sample: str | None = option("Start from a sample", suggest=rows(lambda tables: tables.samples))


class Edit(Built, OnVehicle):
    """Rebuild, rename or lock a vehicle"""

    verb = "vehicle edit"

    name: str | None = new_name("Its new name", default=None)
    locked: bool | None = option("Only you and GMs may drive it")


class Show(OnVehicle, Shared):
    """A vehicle's stats and state"""

    verb = "vehicle show"


class List(OnSurface, Paged, Shared):
    """List the vehicles"""

    verb = "vehicle list"


class PutMount(OnVehicle):
    """Mount a weapon, or take one off"""

    verb = "vehicle mount"

    name: str = new_name("The weapon", suggest=weapon_names)
    size: Literal["light", "medium", "heavy", "capital"] = option("The mount's size", default="light")
    damage: int = option("Its damage", 0, 1000, default=0)
    heat: int = option("Its Heat value", 0, 100, default=0)
    remove: bool = flag("Take it off instead")


class Repair(OnVehicle):
    """Mend a vehicle's damage"""

    verb = "vehicle repair"

    hull: int | None = option("Only this much Hull Damage", 1, 1000)


class Load(OnVehicle, OnShip):
    """Take a vehicle aboard a ship"""

    verb = "vehicle load"


class Unload(OnVehicle, OnShip):
    """Put a vehicle on the world where its ship has landed"""

    verb = "vehicle unload"


class Remove(OnSurface):
    """Remove a vehicle"""

    verb = "vehicle remove"

    vehicle: str = vehicle_name(default=...)


class Price(OnSurface, Shared):
    """Price a number of vehicle points"""

    verb = "vehicle price"

    points: float = required("Vehicle points", 0, 1e6)
    scale: int | None = option("Its Scale", 1, 4)
    rate: float | None = option("Credits a point, if not the table's", 0, 1e7)


class Availability(OnVehicle, Shared):
    """What can be had in a territory, and at what price"""

    verb = "vehicle availability"

    territory: str = required("Whose space", suggest=rows(lambda tables: tables.availability))


class Fire(OnSurface, Shared):
    """A vehicle weapon's damage against a character"""

    verb = "vehicle fire"

    damage: int = required("The weapon's damage", 0, 1000)
    successes: int = option("Net Successes on the attack", 0, 100, default=1)
    resistance: int = option("The character's Resistance", 0, 10_000, default=0)


class Hit(OnVehicle):
    """Apply an attack's damage to a vehicle"""

    verb = "vehicle hit"

    damage: int = required("The attack's damage", 0, 100_000)
    source: Literal["personal", "vehicle"] = option("The weapon's scale", default="vehicle")
    pierce: int = option("Its Pierce", 0, 10_000, default=0)
    system: str | None = option(
        "A named system, after a Hard check", suggest=among(lambda *_: get_args(NamedSystem))
    )
    system_damage: int | None = option("System Damage that it deals", 0, 1000)
    critical: bool = flag("A Critical Hit to drive or control surfaces")
