from bot.cogs.surface.cards import track
from bot.cogs.surface.tables import sources, tables_of
from bot.core import units
from bot.core.cards import Card, Field, section
from bot.core.markup import bold, who
from bot.core.table import Table
from data.models.surface import Vehicle
from rules.ships import Condition
from rules.surface import building
from rules.surface.design import HOT
from rules.surface.tables import Tables


def credits(amount: int) -> str:
    return f"{amount:,} cr"


def _lift(vehicle: Vehicle, tables: Tables) -> list[str]:
    if not vehicle.design.kind.hovers:
        return []
    if not vehicle.field_on:
        return [f"Field off, so no signature{'; on its backup wheels' * vehicle.on_wheels}"]
    height = (
        f"{tables.bands[vehicle.altitude].name} altitude"
        if vehicle.altitude
        else f"{units.figure(height_m(vehicle, tables))} m"
    )
    return [f"Hovering at {height}", "Its field shows on sensors: it cannot run cold"]


def height_m(vehicle: Vehicle, tables: Tables) -> float:
    if vehicle.altitude:
        return tables.bands[vehicle.altitude].metres
    usual = min(tables.clearance.cruising_m, building.rated_clearance_m(vehicle.design, tables))
    return 0 if not vehicle.aloft else usual if vehicle.clearance_m is None else vehicle.clearance_m


def state_field(vehicle: Vehicle, tables: Tables) -> Field:
    return section(
        f"{vehicle.name} now",
        *track(vehicle, vehicle.design.hull, vehicle.design.system),
        *_lift(vehicle, tables),
        f"Moving at Speed {vehicle.speed_now}" * bool(vehicle.speed_now),
        *(
            f"{condition.describe().capitalize()[:1]}{condition.describe()[1:]}. {condition.remedy}"
            for condition in vehicle.every(Condition)
        ),
    )


def line(vehicle: Vehicle) -> str:
    marks = [
        f"Scale {vehicle.design.scale} {vehicle.design.kind}",
        *(c.label for c in vehicle.every(Condition)),
    ]
    return f"{bold(vehicle.name)} ({who(vehicle.owner)}): {', '.join(marks + ['hidden'] * vehicle.hidden)}"


def sheet(table: Table, vehicle: Vehicle, title: str) -> Card:
    design, tables = vehicle.design, tables_of(table)
    worth = credits(building.worth(design, tables))
    points = f"{units.figure(building.vehicle_points(design, tables))} points"
    lift = (
        f"Rated clearance {units.figure(building.rated_clearance_m(design, tables))} m"
        + ", with a backup ground mode" * design.backup
    )
    lines = [
        f"{design.tier.capitalize()} {design.kind}, owned by {who(vehicle.owner)}{', locked' * vehicle.locked}",
        f"Scale {design.scale}, Speed {design.speed}, Handling {units.signed(design.handling)}, Armor {design.armor}",
        lift * design.kind.hovers,
        "Firmware overridden: the warranty is void, and the licensors may take an interest"
        * vehicle.overridden,
        f"Power for {units.duration(design.power_hours)}" if design.power_hours else "",
        f"Price {worth} ({points})" if design.sold else f"Not sold. Prize Value {worth} ({points})",
    ]
    mounts = [
        f"{mount.name}: {mount.size}, damage {mount.damage}{', too hot to fire two rounds running' * (mount.heat >= HOT)}"
        for mount in design.mounts
    ]
    fields = [
        section(f"Mounts: {units.count(building.hardpoints(design, tables), 'hardpoint')}", *mounts),
        state_field(vehicle, tables),
    ]
    used = ["limits", "points", "rates", *["mounts"] * bool(mounts), *["clearance"] * design.kind.hovers]
    return Card(title, lines, fields, notes=sources(table, *used))
