"""Building and keeping vehicles."""

from typing import Any

from bot.cogs.books.surface import wear
from bot.cogs.books.surface.ground.outcomes import steps
from bot.cogs.books.surface.tables import by_tables, row, sources, tables_of
from bot.cogs.books.surface.vehicle import cards
from bot.cogs.books.surface.vehicle import commands as c
from bot.cogs.books.surface.vehicle.registry import own_vehicle, pick_vehicle, ready_vehicle
from bot.engine.cards import Card, Tone, paged
from bot.engine.commands import action, look_up
from bot.engine.markup import GM_ONLY
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from data.models.pending import Facts
from data.models.surface import Vehicle
from rules.errors import Refusal
from rules.names import fold
from rules.surface import building
from rules.surface.design import Design, Kind, Mount
from rules.surface.ship import Destroyed, Jolt, OutOfControl, Wear

_STATS = ("scale", "speed", "armor", "hull", "system")
_MOST_MOUNTS = 20


def _checked(table: Table, values: dict[str, Any]) -> Design:
    design = Design.model_validate(values)
    if broken := building.broken_limits(design, tables_of(table)):
        why = "\n".join(
            [f"That cannot be built as a {design.tier} vehicle of Scale {design.scale}:", *broken]
        )
        if not 1 <= design.scale <= building.LARGEST_SCALE:
            raise Refusal(why)
        raise by_tables(table, why, "limits", "mounts", "clearance")
    return design


def _changes(table: Table, command: c.Built) -> dict[str, Any]:
    if command.hidden is not None:
        table.require_gm("hide a vehicle, or show one")
    changes = command.given(*(name for name in c.Built.model_fields if name in Design.model_fields))
    changes |= {"clearance_m": command.clearance} if command.clearance else {}
    if command.kind is Kind.GROUND:
        changes = {"clearance_m": None, "backup": False} | changes
    return ({"tier": "military"} if command.restricted or command.kind is Kind.MILITARY else {}) | changes


def _built(table: Table, vehicle: Vehicle, verb: str, *also_used: str) -> Outcome:
    card = cards.sheet(table, vehicle, f"{vehicle.name} {verb}", *also_used)
    card.tone = Tone.GOOD
    worth = "price" if vehicle.design.sold else "prize_value"
    facts: Facts = {"name": vehicle.name, worth: building.worth(vehicle.design, tables_of(table))}
    return Outcome(card, facts, about=[table.save(vehicle)], needs_approval=True)


@action
def add(table: Table, command: c.Add) -> Outcome:
    table.claim_name(Vehicle, command.name)
    values = _changes(table, command)
    if command.sample:
        values = row("sample vehicle", command.sample, tables_of(table).samples)[1].model_dump() | values
    if missing := [f"{stat}:" for stat in _STATS if stat not in values]:
        raise Refusal(f"A vehicle also needs {' '.join(missing)}, or start from a sample:.")
    vehicle = Vehicle(
        name=command.name, owner=table.me, design=_checked(table, values), hidden=bool(command.hidden)
    )
    return _built(table, table.add(vehicle), "is built", *(["samples"] if command.sample else []))


@action
def edit(table: Table, command: c.Edit) -> Outcome:
    vehicle = own_vehicle(table, command.vehicle)
    if changes := _changes(table, command):
        vehicle.design = _checked(table, vehicle.design.model_dump() | changes)
        vehicle.altitude, vehicle.clearance_m = min(vehicle.altitude, vehicle.design.kind.ceiling), None
        vehicle.on_wheels &= vehicle.design.backup
        vehicle.overridden &= vehicle.design.kind is Kind.COMMERCIAL
        wear.review(vehicle)
    if command.name:
        table.claim_name(Vehicle, command.name, keeping=vehicle)
    for name, value in command.given("name", "locked", "hidden").items():
        setattr(vehicle, name, value)
    return _built(table, vehicle, "is changed")


@action
def mount(table: Table, command: c.PutMount) -> Outcome:
    vehicle = own_vehicle(table, command.vehicle)
    mounts = {fold(mount.name): mount for mount in vehicle.design.mounts}
    if command.remove:
        if mounts.pop(fold(command.name), None) is None:
            raise Refusal(f"{vehicle.name} has no weapon called {command.name}. /vehicle show lists them.")
        vehicle.design = vehicle.design.model_copy(update={"mounts": tuple(mounts.values())})
        return _built(table, vehicle, f"gives up its {command.name}")
    if command.size == "capital":
        raise Refusal("Capital mounts are for ships alone. Choose a smaller size:.")
    mounts[fold(command.name)] = Mount(
        name=command.name, size=command.size, damage=command.damage, heat=command.heat
    )
    if len(mounts) > _MOST_MOUNTS:
        raise Refusal(f"A vehicle may have {_MOST_MOUNTS} mounts. Take one off with remove:true.")
    vehicle.design = _checked(table, vehicle.design.model_dump() | {"mounts": list(mounts.values())})
    return _built(table, vehicle, f"mounts {command.name}")


@action
def repair(table: Table, command: c.Repair) -> Outcome:
    vehicle = ready_vehicle(table, command.vehicle)
    was, tables = vehicle.part(Wear) or Wear(), tables_of(table)
    left = was.model_copy(update={"hull": max(0, was.hull - command.hull)}) if command.hull else Wear()
    vehicle.put(left)
    vehicle.drop(Jolt)
    if left.hull < vehicle.design.hull:
        vehicle.drop(Destroyed)
    if left.system < vehicle.design.system:
        vehicle.drop(OutOfControl)
    card = Card(f"{vehicle.name} is repaired", fields=[cards.state_field(vehicle, tables)], tone=Tone.GOOD)
    card.buttons, card.notes = steps(vehicle, tables), sources(table, *cards.height_tables(vehicle))
    return Outcome(card, about=[table.save(vehicle)], needs_approval=True)


@action
def remove(table: Table, command: c.Remove) -> Outcome:
    table.remove(vehicle := own_vehicle(table, command.vehicle))
    return Outcome(
        Card(f"{vehicle.name} is removed", veils=[GM_ONLY] * vehicle.hidden), {"name": vehicle.name}
    )


@look_up
def show(table: Table, command: c.Show) -> Card:
    vehicle = pick_vehicle(table, command.vehicle)
    card = cards.sheet(table, vehicle, vehicle.name)
    card.buttons = steps(vehicle, tables_of(table))
    return card


@look_up
def list_vehicles(table: Table, command: c.List) -> Card:
    return paged("Vehicles", table.all(Vehicle), cards.line, command, "None yet. Try /vehicle add.")
