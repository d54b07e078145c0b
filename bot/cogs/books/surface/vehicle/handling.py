"""Loading, damaging and mending a vehicle."""

from typing import get_args

from bot.cogs.books.surface.cards import surface_card, toll_lines
from bot.cogs.books.surface.tables import tables_of
from bot.cogs.books.surface.vehicle import commands as c
from bot.cogs.books.surface.vehicles import carrier_of, driven_vehicle, state_of
from bot.engine.cards import Card, Tone
from bot.engine.context import CommandContext
from bot.play.playing import play
from bot.play.rights import ready
from bot.play.ships import real_ship, serviced_ship
from bot.play.situations import situation_of
from data.matching import choose
from data.models.base import PUBLIC
from data.models.surface import Vehicle
from rules.space.hull import NamedSystem
from rules.surface import moves
from rules.surface.moves.carrying import Carried
from rules.surface.moves.fighting import Struck
from rules.surface.moves.mending import VehicleRepaired

_SYSTEMS: dict[str, NamedSystem] = {name: name for name in get_args(NamedSystem)}


@play(driven_vehicle)
def load(ctx: CommandContext, command: c.Load, vehicle: Vehicle) -> moves.Load:
    ship = serviced_ship(ctx, command)
    return moves.Load(tables=tables_of(ctx), vehicle=state_of(ctx, vehicle), ship=situation_of(ctx, ship))


@play(driven_vehicle)
def unload(ctx: CommandContext, command: c.Unload, vehicle: Vehicle) -> moves.Unload:
    ship = (None if command.ship else carrier_of(ctx, vehicle)) or real_ship(ctx, command.ship)
    if not ctx.offering:
        ready(ctx, ship)
    return moves.Unload(
        tables=tables_of(ctx),
        vehicle=state_of(ctx, vehicle),
        ship=situation_of(ctx, ship),
        secretly=ship.lost or not ctx.sees(ship, "position", PUBLIC),
    )


@surface_card("carried")
def carried_card(ctx: CommandContext, vehicle: Vehicle, result: Carried) -> Card:
    return Card("Loaded" if result.aboard else "Unloaded", tone=Tone.GOOD)


@play(driven_vehicle)
def hit(ctx: CommandContext, command: c.Hit, vehicle: Vehicle) -> moves.Hit:
    return moves.Hit(
        tables=tables_of(ctx),
        vehicle=state_of(ctx, vehicle),
        damage=command.damage,
        personal=command.source == "personal",
        pierce=command.pierce,
        system=choose("vehicle system", command.system, _SYSTEMS) if command.system else None,
        system_damage=command.system_damage,
        critical=command.critical,
    )


@surface_card("vehicle-hit")
def hit_card(ctx: CommandContext, vehicle: Vehicle, result: Struck) -> Card:
    lines = [
        f"{result.damage} damage − {result.resistance} Resistance{', then ÷ 10' if result.personal else ''}"
    ]
    if result.personal and not result.hull:
        lines.append("A personal weapon that does no Hull Damage reaches no system.")
    elif result.named:
        lines.append(f"{result.system} System Damage to its {result.named}")
    lines += toll_lines(vehicle, result.toll)
    if result.failing:
        lines.append("Its lift emitters are out. The pilot must catch it: /ground liftloss.")
    title = "Destroyed" if result.toll.destroyed else f"{result.hull} Hull Damage"
    return Card(title, lines, tone=Tone.BAD if result.hull or result.system else Tone.PLAIN)


@play(driven_vehicle)
def repair(ctx: CommandContext, command: c.Repair, vehicle: Vehicle) -> moves.RepairVehicle:
    return moves.RepairVehicle(tables=tables_of(ctx), vehicle=state_of(ctx, vehicle), hull=command.hull)


@surface_card("vehicle-repair", keep=lambda ctx, vehicle, result: result.applied_to(state_of(ctx, vehicle)))
def repaired_card(ctx: CommandContext, vehicle: Vehicle, result: VehicleRepaired) -> Card:
    return Card("Repaired", tone=Tone.GOOD)
