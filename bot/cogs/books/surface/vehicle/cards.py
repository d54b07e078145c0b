from collections.abc import Iterator

from bot.cogs.books.surface.cards import track
from bot.cogs.books.surface.tables import sources, tables_of
from bot.engine.cards import Card, Field, section
from bot.engine.markup import bold, who
from bot.engine.table import Table
from data.models.surface import Vehicle
from rules import units
from rules.space.parts import Condition
from rules.surface import building
from rules.surface.design import HOT, Mount
from rules.surface.tables import Tables

OVERRIDDEN = "Firmware overridden: no warranty now, and the Funtari may come asking."


def credits(amount: int) -> str:
    return f"{amount:,} cr"


def _lift(vehicle: Vehicle, tables: Tables) -> list[str]:
    if not vehicle.design.kind.hovers:
        return []
    if not vehicle.field_on:
        return ["Field off, so no signature", "On its backup wheels" if vehicle.on_wheels else ""]
    if vehicle.altitude:
        height = f"{tables.bands[vehicle.altitude].name} altitude"
    else:
        height = f"{units.figure(height_m(vehicle, tables))} m"
    return [f"Hovering at {height}", "Sensors can see its field"]


def height_m(vehicle: Vehicle, tables: Tables) -> float:
    if vehicle.altitude:
        return tables.bands[vehicle.altitude].metres
    if not vehicle.aloft:
        return 0
    if vehicle.clearance_m is not None:
        return vehicle.clearance_m
    return min(tables.clearance.cruising_m, building.rated_clearance_m(vehicle.design, tables))


def height_tables(vehicle: Vehicle) -> list[str]:
    """The tables that its present height comes from."""
    if vehicle.altitude:
        return ["bands"]
    return ["clearance"] if vehicle.aloft and vehicle.clearance_m is None else []


def _condition_line(condition: Condition) -> str:
    state = condition.describe()
    return f"{state[:1].upper()}{state[1:]}. {condition.remedy}"


def state_field(vehicle: Vehicle, tables: Tables) -> Field:
    return section(
        f"{vehicle.name} now",
        *track(vehicle, vehicle.design.hull, vehicle.design.system),
        *_lift(vehicle, tables),
        f"Moving at Speed {vehicle.speed_now}" if vehicle.speed_now else None,
        *map(_condition_line, vehicle.every(Condition)),
    )


def line(vehicle: Vehicle) -> str:
    marks = [
        f"Scale {vehicle.design.scale} {vehicle.design.kind}",
        *(c.label for c in vehicle.every(Condition)),
    ]
    return f"{bold(vehicle.name)} ({who(vehicle.owner)}): {', '.join(marks + ['hidden'] * vehicle.hidden)}"


def _specification(vehicle: Vehicle, tables: Tables) -> Iterator[str]:
    design = vehicle.design
    yield f"{design.tier.capitalize()} {design.kind}, owned by {who(vehicle.owner)}{', locked' * vehicle.locked}"
    yield f"Scale {design.scale}, Speed {design.speed}, Handling {units.signed(design.handling)}, Armor {design.armor}"
    if design.kind.hovers:
        rated = units.figure(building.rated_clearance_m(design, tables))
        yield f"Rated clearance {rated} m{', with a backup ground mode' * design.backup}"
    if design.terrain:
        yield f"Made for: {design.terrain}"
    if vehicle.overridden:
        yield OVERRIDDEN
    if design.power_hours:
        yield f"Power for {units.duration(design.power_hours)}"
    worth = credits(building.worth(design, tables))
    points = units.figure(building.vehicle_points(design, tables))
    yield f"{'Price' if design.sold else 'Not sold. Prize Value'} {worth} ({points} points)"


def _mount_line(mount: Mount) -> str:
    rests = ", rests a round after each shot" if mount.heat >= HOT else ""
    return f"{mount.name}: {mount.size}, damage {mount.damage}{rests}"


def sheet(table: Table, vehicle: Vehicle, title: str, *also_used: str) -> Card:
    design, tables = vehicle.design, tables_of(table)
    used = ["limits", "points", "rates", *height_tables(vehicle), *also_used]
    if design.kind.hovers:
        used.append("clearance")
    fields = [state_field(vehicle, tables)]
    if design.mounts:
        used.append("mounts")
        heading = f"Mounts: {units.count(building.hardpoints(design, tables), 'hardpoint')}"
        fields.insert(0, section(heading, *map(_mount_line, design.mounts)))
    return Card(title, list(_specification(vehicle, tables)), fields, notes=sources(table, *used))
