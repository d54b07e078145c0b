"""Range, weapons, pushes and hits."""

from typing import get_args

from bot.cogs.books.surface import wear
from bot.cogs.books.surface.ground import cards
from bot.cogs.books.surface.ground import commands as c
from bot.cogs.books.surface.ground.driving import mobile_vehicle
from bot.cogs.books.surface.ground.outcomes import (
    disabled,
    driven,
    driver,
    failing,
    fall,
    handling,
    lose_lift,
)
from bot.cogs.books.surface.rolling import Checks, offering, own_extras, passes
from bot.cogs.books.surface.tables import band, row, sources, tables_of
from bot.cogs.books.surface.vehicle.cards import height_m, height_tables
from bot.cogs.books.surface.vehicle.commands import Hit
from bot.cogs.books.surface.vehicle.registry import ready_vehicle
from bot.engine.cards import Card, button
from bot.engine.commands import action, look_up
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from bot.play.rights import is_theirs, require_idle
from bot.play.ships import pin
from data.matching import choose
from data.models.pending import Facts
from data.models.surface import Vehicle
from data.store.view import tag
from rules import units
from rules.errors import Refusal
from rules.names import fold
from rules.surface import damage, driving
from rules.surface.pools import Pool
from rules.surface.ship import Descending, Destroyed, NamedSystem, OutOfControl, Pinned

_SYSTEMS: dict[str, NamedSystem] = {name: name for name in get_args(NamedSystem)}


@look_up
def effective_range(table: Table, command: c.Range) -> Card:
    tables, target = tables_of(table), table.find(Vehicle, command.target) if command.target else None
    altitude = band(tables, command.altitude) if command.altitude else target.altitude if target else 0
    far = tables.bands[driving.effective_band(band(tables, command.horizontal), altitude)]
    lines = [f"The farther of the two bands counts: out to {units.figure(far.metres)} m."]
    used = ["bands"]
    if command.cover:
        name, cover = row("kind of cover", command.cover, tables.cover)
        height = height_m(target, tables) if target else 0
        lines.append(cards.cover_line(name, cover, tables.bands[altitude].metres if altitude else height))
        used += ["cover", *(height_tables(target) if target else ())]
    return Card(f"{far.name} range", lines, notes=sources(table, *used))


@action
def shoot(table: Table, command: c.Shoot) -> Outcome:
    vehicle = ready_vehicle(table, command.vehicle)
    if vehicle.has(Destroyed) or disabled(vehicle, "weapons", tables_of(table)):
        raise Refusal(f"{vehicle.name}'s weapons are out of action. Mend them with /vehicle repair.")
    mount = choose(
        f"weapon on {vehicle.name}", command.weapon, {mount.name: mount for mount in vehicle.design.mounts}
    )
    last = vehicle.fired.get(fold(mount.name))
    if not damage.can_fire(mount, last, vehicle.round):
        why = (
            "has already fired this round"
            if last == vehicle.round
            else f"has Heat {mount.heat}, and fired last round"
        )
        raise Refusal(f"{mount.name} {why}. End the turn with /ground turn.")
    vehicle.fired[fold(mount.name)] = vehicle.round
    return driven(Checks(table), vehicle, cards.shot_card(mount, vehicle.round), {"round": vehicle.round})


@action
def end_turn(table: Table, command: c.Turn) -> Outcome:
    vehicle = ready_vehicle(table, command.vehicle)
    vehicle.fired = {weapon: fired for weapon, fired in vehicle.fired.items() if fired == vehicle.round}
    vehicle.round += 1
    if command.stop:
        vehicle.speed_now = 0
    vehicle.drop(Pinned)
    return driven(Checks(table), vehicle, Card(f"Round {vehicle.round}"), {"round": vehicle.round})


def _shove(table: Table, checks: Checks, command: c.Push) -> tuple[Vehicle, Vehicle, Pool]:
    vehicle, target = mobile_vehicle(table, command.vehicle), table.find(Vehicle, command.target)
    if target.id == vehicle.id:
        raise Refusal(f"{vehicle.name} cannot push itself. Say which one pushes with vehicle:.")
    if target.altitude != vehicle.altitude:
        raise Refusal(f"{target.name} is at another altitude, so it cannot be pushed.")
    require_idle(table, target)
    checks.cite("combat")
    return vehicle, target, checks.pool(checks.tables.combat.push, *handling(vehicle), *own_extras(command))


@action
def push(table: Table, command: c.Push) -> Outcome:
    checks = Checks(table, command)
    vehicle, target, pool = _shove(table, checks, command)
    pushed = checks.make("Pilot", driver(table, command), pool).net.passed
    vehicle.speed_now = 1
    if pushed:
        target.put(Pinned())
        target.speed_now = 0
    card = cards.push_card(target, pushed=pushed, pinning=command.pin)
    outcome = driven(checks, vehicle, card, {"pushed": pushed, "hull_damage": 0}, target)
    if pushed:
        card.buttons.append(button("End the target's turn", c.Turn(vehicle=tag(target)), target))
    return outcome


@look_up
def push_odds(table: Table, command: c.Push) -> Card:
    checks = Checks(table, command)
    vehicle, target, pool = _shove(table, checks, command)
    card = checks.preview_one(driver(table, command), pool, {f"to push {target.name}": passes})
    return offering(card, command, vehicle, target=pin(target))


@action
def hit(table: Table, command: Hit) -> Outcome:
    checks, vehicle = Checks(table), ready_vehicle(table, command.vehicle)
    personal = command.source == "personal"
    if not is_theirs(table, vehicle):
        table.require_trust("mark damage on another player's vehicle")
    named = choose("vehicle system", command.system, _SYSTEMS) if command.system else None
    if named == "lift emitters" and not vehicle.design.kind.hovers:
        raise Refusal(
            f"{vehicle.name} is a ground vehicle, with no lift emitters. Name its weapons or its drive."
        )
    hull = damage.hull_damage(command.damage, vehicle.design.armor, command.pierce, personal)
    system = _system_damage(checks, command) if damage.reaches_system(hull, personal) else 0
    before, in_control = wear.hull_damage(vehicle), not vehicle.has(OutOfControl)
    wear.harm(vehicle, hull=hull, system=system, named=named)
    lost_control = in_control and vehicle.has(OutOfControl)
    aftermath = _aftermath(checks, vehicle, lost_control=lost_control, critical=command.critical)
    resisted = damage.resistance(vehicle.design.armor, command.pierce, personal)
    sums = f"{command.damage} damage − {resisted} Resistance{', then ÷ 10' * personal}"
    card = cards.hit_card(vehicle, sums, hull, system, named)
    card.lines += aftermath
    facts: Facts = {
        "hull_damage": wear.hull_damage(vehicle) - before,
        "system_damage": system,
        "destroyed": vehicle.has(Destroyed),
        "descending": vehicle.has(Descending),
    }
    return driven(checks, vehicle, card, facts)


def _system_damage(checks: Checks, command: Hit) -> int:
    if command.system:
        checks.cite("combat")
    usual = checks.tables.combat.damage if command.system else 0
    return usual if command.system_damage is None else command.system_damage


def _aftermath(checks: Checks, vehicle: Vehicle, *, lost_control: bool, critical: bool) -> list[str]:
    lines = []
    if lost_control and vehicle.speed_now and not vehicle.altitude:
        lines += wear.crash(checks, vehicle, vehicle.speed_now)
    if failing(vehicle, checks.tables):
        if vehicle.design.backup and not (vehicle.altitude or vehicle.has(OutOfControl)):
            return ["Its lift emitters are out. The pilot must catch it: /ground liftloss."]
        lines += lose_lift(checks, vehicle, caught=False)
    elif vehicle.altitude and (lost_control or critical):
        lines += fall(vehicle)
    return lines
