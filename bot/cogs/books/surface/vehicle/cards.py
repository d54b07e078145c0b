"""A vehicle's sheet, and its line in a list."""

from collections.abc import Iterator

from bot.cogs.books.surface.states import stand_ins, vehicle_field, vehicle_in_brief, whereabouts_text
from bot.cogs.books.surface.tables import tables_of
from bot.cogs.books.surface.vehicles import state_of
from bot.engine.cards import Card, Field, Tone, marked, section
from bot.engine.context import CommandContext
from bot.engine.markup import bold, spare, who
from data.models.ship import Ship
from data.models.surface import Vehicle
from rules import units
from rules.surface import building
from rules.surface.design import HOT, Mount
from rules.surface.parts import Motion, Whereabouts
from rules.surface.tables import Tables

OVERRIDDEN = "Firmware overridden: no warranty now, and the Funtari may come asking."


def credits(amount: int) -> str:
    return f"{amount:,} cr"


def line(ctx: CommandContext, vehicle: Vehicle) -> str:
    marks = [
        f"Scale {vehicle.design.scale} {vehicle.design.kind}",
        whereabouts_text(ctx, vehicle),
        *(condition.label for condition in vehicle.conditions),
        *marked(hidden=vehicle.hidden),
    ]
    return f"{bold(vehicle.name)} ({who(vehicle.owner)}): {', '.join(filter(None, marks))}"


def carried_fields(ctx: CommandContext, ship: Ship) -> list[Field]:
    """For /ship show."""
    with ctx.unnoted():
        aboard = [
            vehicle.id
            for vehicle in ctx.all(Vehicle)
            if (where := vehicle.part(Whereabouts)) and where.ship == ship.ref
        ]
    return (
        [section("Vehicles aboard", units.listing(ctx.name(Vehicle, id) for id in aboard))] if aboard else []
    )


def _specification(vehicle: Vehicle, tables: Tables) -> Iterator[str]:
    design = vehicle.design
    yield ", ".join(
        [
            f"{design.tier.capitalize()} {design.kind}",
            f"owned by {who(vehicle.owner)}",
            *marked(locked=vehicle.locked),
        ]
    )
    yield f"Scale {design.scale}, Speed {design.speed}, Handling {units.signed(design.handling)}, Armor {design.armor}"
    if design.kind.hovers:
        rated = units.figure(building.rated_clearance_m(design, tables))
        yield f"Rated clearance {rated} m{', with a backup ground mode' if design.backup else ''}"
    if design.terrain or not design.kind.hovers:
        yield f"Made for: {design.terrain or 'level, solid terrain'}"
    if vehicle.part_or_stock(Motion).overridden:
        yield OVERRIDDEN
    if design.power_hours:
        yield f"Power for {units.duration(design.power_hours)}"
    worth, points = (
        credits(building.worth(design, tables)),
        units.figure(building.vehicle_points(design, tables)),
    )
    yield f"{'Price' if design.sold else 'Not sold. Prize Value'} {worth} ({points} points)"


def _mount_line(mount: Mount) -> str:
    rests = ", rests a round after each shot" if mount.heat >= HOT else ""
    return f"{mount.name}: {mount.size}, damage {mount.damage}{rests}"


def sheet(
    ctx: CommandContext, vehicle: Vehicle, title: str, tone: Tone = Tone.PLAIN, *also_used: str
) -> Card:
    design, tables = vehicle.design, tables_of(ctx)
    used = ["limits", "points", "rates", *state_of(ctx, vehicle).height_tables, *also_used]
    if design.kind.hovers:
        used.append("clearance")
    fields = [vehicle_field(ctx, vehicle)]
    if design.mounts:
        used.append("mounts")
        heading = f"Mounts: {units.count(building.hardpoints(design, tables), 'hardpoint')}"
        fields.insert(0, section(heading, *map(_mount_line, design.mounts)))
    card = Card(title, list(_specification(vehicle, tables)), fields, tone, notes=tables.sources(*used))
    kind, figures, *more, price = card.lines
    mounts = (
        [spare(f"Mounts: {units.listing((mount.name for mount in design.mounts), 3)}")]
        if design.mounts
        else []
    )
    card.brief = [kind, figures, price, *mounts, *map(spare, more)]
    card.ending, card.asides = vehicle_in_brief(ctx, vehicle), stand_ins(card.notes)
    return card
