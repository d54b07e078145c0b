"""Loading, damaging and mending a vehicle."""

from typing import get_args

from bot.cogs.books.surface.cards import surface_card, toll_lines
from bot.cogs.books.surface.tables import tables_of
from bot.cogs.books.surface.vehicle import commands as c
from bot.cogs.books.surface.vehicles import carrier_of, driven_vehicle, state_of
from bot.engine.cards import Card, Tone
from bot.engine.table import Table
from bot.play.playing import play
from bot.play.rights import ready
from bot.play.ships import real_ship, serviced_ship
from bot.play.situations import situation_of
from data.matching import choose
from data.models.base import TABLE
from data.models.surface import Vehicle
from rules.space.hull import NamedSystem
from rules.surface import moves
from rules.surface.moves.carrying import Carried
from rules.surface.moves.fighting import Struck
from rules.surface.moves.mending import VehicleRepaired

_SYSTEMS: dict[str, NamedSystem] = {name: name for name in get_args(NamedSystem)}


@play(driven_vehicle)
def load(table: Table, command: c.Load, vehicle: Vehicle) -> moves.Load:
    ship = serviced_ship(table, command)
    return moves.Load(
        tables=tables_of(table), vehicle=state_of(table, vehicle), ship=situation_of(table, ship)
    )


@play(driven_vehicle)
def unload(table: Table, command: c.Unload, vehicle: Vehicle) -> moves.Unload:
    ship = (None if command.ship else carrier_of(table, vehicle)) or real_ship(table, command.ship)
    if not table.offering:
        ready(table, ship)
    return moves.Unload(
        tables=tables_of(table),
        vehicle=state_of(table, vehicle),
        ship=situation_of(table, ship),
        secretly=ship.lost or not table.sees(ship, "position", TABLE),
    )


@surface_card("carried")
def carried_card(table: Table, vehicle: Vehicle, result: Carried) -> Card:
    return Card("Loaded" if result.aboard else "Unloaded", tone=Tone.GOOD)


@play(driven_vehicle)
def hit(table: Table, command: c.Hit, vehicle: Vehicle) -> moves.Hit:
    return moves.Hit(
        tables=tables_of(table),
        vehicle=state_of(table, vehicle),
        damage=command.damage,
        personal=command.source == "personal",
        pierce=command.pierce,
        system=choose("vehicle system", command.system, _SYSTEMS) if command.system else None,
        system_damage=command.system_damage,
        critical=command.critical,
    )


@surface_card("vehicle-hit")
def hit_card(table: Table, vehicle: Vehicle, result: Struck) -> Card:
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
def repair(table: Table, command: c.Repair, vehicle: Vehicle) -> moves.RepairVehicle:
    return moves.RepairVehicle(tables=tables_of(table), vehicle=state_of(table, vehicle), hull=command.hull)


@surface_card(
    "vehicle-repair", keep=lambda table, vehicle, result: result.applied_to(state_of(table, vehicle))
)
def repaired_card(table: Table, vehicle: Vehicle, result: VehicleRepaired) -> Card:
    return Card("Repaired", tone=Tone.GOOD)
