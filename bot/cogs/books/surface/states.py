"""A hull or a vehicle as it is now, in words."""

from collections.abc import Iterable, Iterator
from typing import get_args

from bot.cogs.books.surface.tables import tables_of
from bot.cogs.books.surface.vehicles import carrier_of, state_of
from bot.engine.cards import Field, section
from bot.engine.context import CommandContext
from bot.engine.markup import bold, italic
from bot.play.fittings import heading
from bot.play.positions import point_text
from data.models.chart import System
from data.models.ship import Ship
from data.models.surface import Vehicle
from rules import units
from rules.space.hull import Airframe, Wear
from rules.space.parts import Carrier
from rules.surface.design import Design, Kind, Stat
from rules.surface.driving import Gravity, gravity_band
from rules.surface.parts import Scene, Whereabouts
from rules.surface.tables import Tables
from rules.surface.vehicle import VehicleState


def _track(craft: Carrier, hull: int, system: int) -> Iterator[str]:
    wear = craft.part_or_stock(Wear)
    yield f"Hull Damage {wear.hull} of {hull}"
    yield f"System Damage {wear.system} of {system}"
    if wear.heat:
        yield f"Heat {wear.heat}"
    for name, damage in wear.named.items():
        yield f"{name.capitalize()}: {damage} System Damage"


def hull_lines(ship: Ship) -> Iterator[str]:
    airframe = ship.state.fitted(Airframe)
    yield from _track(ship.state, airframe.hull, airframe.system)
    if scene := ship.state.part(Scene):
        yield f"{units.count(scene.banes, 'Bane Die', 'Bane Dice')} on landing, this scene"


def airframe_notes(ship: Ship) -> list[str]:
    """The figures that are still at a stock value of our own making."""
    airframe, stock = ship.state.fitted(Airframe), Airframe.stock()
    figures = ", ".join(
        stat.capitalize() for stat in get_args(Stat) if getattr(airframe, stat) == getattr(stock, stat)
    )
    lead = (
        "Airframe still has the stock stand-ins"
        if ship.state.has(Airframe)
        else "Stock airframe, with stand-ins"
    )
    return [f"{lead} for {figures}"] if figures else []


def airframe_field(ship: Ship) -> Field:
    airframe = ship.state.fitted(Airframe)
    return section(
        heading(ship, Airframe, "Airframe"),
        f"Scale {airframe.scale}, Speed {airframe.speed}",
        f"Handling {units.signed(airframe.handling)}, Armor {airframe.armor}",
        f"Atmospheric: {airframe.atmospheric}. Landing: {'yes' if airframe.landing else 'no'}",
        *hull_lines(ship),
        *map(italic, airframe_notes(ship)),
    )


def whereabouts_text(ctx: CommandContext, vehicle: Vehicle) -> str:
    """Empty until someone places it."""
    where = state_of(ctx, vehicle).part(Whereabouts)
    if where is None:
        return ""
    if where.ship:
        ship = carrier_of(ctx, vehicle)
        return f"aboard {ship.name if ship else 'a ship'}"
    if system := ctx.get(System, where.system):
        world = point_text(ctx, system.id, where.port)
        return (
            f"on {world}, {system.name}"
            if world and world != system.name
            else f"on the ground at {system.name}"
        )
    return "on an unknown world"


def high_gravity_line(kind: Kind) -> str:
    return "Power Load +1 for the field." if kind.hovers else "Cargo capacity is halved."


def _motion_lines(vehicle: VehicleState, tables: Tables) -> Iterator[str]:
    motion = vehicle.motion
    if vehicle.aloft:
        clearance = f"{units.figure(vehicle.height_m(tables))} m"
        yield f"Hovering at {f'{tables.bands[motion.altitude].name} altitude' if motion.altitude else clearance}"
        yield "Sensors can see its field"
    elif vehicle.design.kind.hovers:
        yield "Field off, so no signature"
        if motion.on_wheels:
            yield "On its backup wheels"
    if motion.range_band:
        yield f"At {tables.bands[motion.range_band].name} range"
    if motion.speed_now:
        yield f"Moving at Speed {motion.speed_now}"
    if motion.gravity_g is not None and gravity_band(motion.gravity_g) is Gravity.HIGH:
        yield f"In {units.figure(motion.gravity_g)} g. {high_gravity_line(vehicle.moves_as)}"


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def vehicle_field(ctx: CommandContext, vehicle: Vehicle) -> Field:
    state = state_of(ctx, vehicle)
    return section(
        f"{vehicle.name} now",
        _capitalised(whereabouts_text(ctx, vehicle)),
        *_track(state, state.design.hull, state.design.system),
        *_motion_lines(state, tables_of(ctx)),
        *(f"{_capitalised(condition.describe())}. {condition.remedy}" for condition in state.conditions),
    )


def stand_ins(notes: Iterable[str]) -> list[str]:
    """What a short card keeps of this small print."""
    return ["Stand-in numbers"] if any("stand-in" in note.lower() for note in notes) else []


def damage_in_brief(craft: Carrier, points: Airframe | Design) -> list[str]:
    """Nothing, for a craft that is unharmed."""
    wear = craft.part_or_stock(Wear)
    tracks = (
        (wear.hull, f"Hull Damage {wear.hull}/{points.hull}"),
        (wear.system, f"System Damage {wear.system}/{points.system}"),
        (wear.heat, f"Heat {wear.heat}"),
    )
    told = ", ".join(text for amount, text in tracks if amount)
    return [f"Now at {told}"] if told else []


def vehicle_in_brief(ctx: CommandContext, vehicle: Vehicle) -> list[str]:
    """Where it is and how it fares, for the end of a short card."""
    state = state_of(ctx, vehicle)
    motion, bands = state.motion, tables_of(ctx).bands
    marks = [
        whereabouts_text(ctx, vehicle),
        state.aloft and (f"at {bands[motion.altitude].name} altitude" if motion.altitude else "hovering"),
        motion.range_band and f"at {bands[motion.range_band].name} range",
        f"moving at Speed {motion.speed_now}" if motion.speed_now else "at rest",
        *(condition.describe() for condition in state.conditions),
    ]
    now = f"{bold(vehicle.name)}: {', '.join(mark for mark in marks if isinstance(mark, str) and mark)}"
    return [now, *damage_in_brief(state, state.design)]
