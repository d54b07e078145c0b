"""A world's figures as they are typed and shown, for `/world`, `/body` and `/chart`."""

from typing import Any

from bot.engine.context import CommandContext
from bot.engine.options import Options, option
from bot.engine.shared_options import new_name
from bot.engine.suggest import among
from bot.play.worlds import KnownChart, first_place
from data.models.chart import System, World
from rules import units
from rules.space.hold import amount_text
from rules.space.ports import services
from rules.space.profiles import ATMOSPHERES
from rules.space.worlds import AIRLESS

_FIELDS = {
    "velocity": "orbital_velocity_kms",
    "gravity": "gravity_g",
    "diameter": "diameter_km",
    "atmosphere": "atmosphere",
    "orbit": "orbit_au",
    "angle": "angle_deg",
}


class BodyFigures(Options):
    gravity: float | None = option("Its surface gravity, in G", 0, 1e6)
    atmosphere: str | None = new_name("Its air, or none", default=None, suggest=among(lambda *_: ATMOSPHERES))
    diameter: float | None = option("Its diameter, in km", 0.001, 1e10)
    velocity: float | None = option("Its orbital velocity, in km/s", 0, 300_000)


class OrbitFigures(Options):
    orbit: float | None = option("Its distance from the star, in AU", 0, 1e6)
    angle: float | None = option("Where it is around the star, in degrees", 0, 360)


def world_fields(command: Options) -> dict[str, Any]:
    """Those of the figures that were typed, by the world's own names for them."""
    given = {_FIELDS[name]: value for name, value in command.given(*_FIELDS).items()}
    return {name: value.casefold() if name == "atmosphere" else value for name, value in given.items()}


def figures_text(world: World) -> str:
    """As many of its figures as are known."""
    figures = ((world.orbital_velocity_kms, "km/s"), (world.gravity_g, "G"), (world.diameter_km, "km across"))
    known = [f"{units.figure(value)} {unit}" for value, unit in figures if value is not None]
    if world.atmosphere:
        known.append("airless" if world.atmosphere == AIRLESS else f"{world.atmosphere} air")
    return ", ".join(known)


def port_lines(ctx: CommandContext, system: System | None, world: World | None) -> list[str]:
    """The port's class, and what it sells."""
    port = services(KnownChart(ctx), system, world)
    if port.port_class in (None, "X"):
        return ["No port"] if port.port_class else []
    origin = ""
    if not (world and world.port_class):
        origin = " (invented)" if system and system.invented_port else " (assumed)"
    sells = "fuel and repairs" if port.repairs else "fuel only" if port.fuel else "no fuel or repairs"
    lines = [f"Class {port.port_class} port{origin}: {sells}"]
    if port.fuel and port.fuel_price:
        lines.append(f"Fuel: {amount_text(port.fuel_price)} credits a tank")
    if port.repairs and port.repair_price:
        lines.append(f"Repairs: {amount_text(port.repair_price)} credits a fault")
    return lines


def survey_text(system: System, uwp: str | None = None) -> str:
    """What a sector file tells of a system."""
    survey = [
        system.hex and f"Hex {system.hex}",
        uwp,
        system.zone and f"{system.zone} zone",
        system.bases and f"bases {system.bases}",
        system.gas_giants is not None and units.count(system.gas_giants, "gas giant"),
    ]
    return " · ".join(part for part in survey if isinstance(part, str))


def survey_lines(ctx: CommandContext, system: System) -> list[str]:
    """With its first place's profile and port."""
    main = first_place(ctx, system)
    return [survey_text(system, main.uwp if main else None), *port_lines(ctx, system, main)]
