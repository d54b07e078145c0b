"""Range, weapons, pushes and hits."""

from typing import get_args

from bot.cogs.ground import commands as c
from bot.cogs.ground.driving import mobile_vehicle
from bot.cogs.ground.outcomes import disabled, driven, driver, handling, lose_lift
from bot.cogs.surface import wear
from bot.cogs.surface.rolling import Checks, own_extras, with_skill
from bot.cogs.surface.tables import band, row, sources, tables_of
from bot.cogs.vehicle.cards import height_m
from bot.cogs.vehicle.commands import Hit
from bot.cogs.vehicle.registry import ready_vehicle
from bot.core import units
from bot.core.cards import Button, Card, Tone, button, roll_it
from bot.core.commands import action, look_up
from bot.core.outcome import Outcome
from bot.core.ships import is_theirs, pin, require_idle
from bot.core.table import Table
from data.matching import choose
from data.models.pending import Facts
from data.models.surface import Vehicle
from data.names import fold
from data.view import tag
from rules.errors import Refusal
from rules.surface import damage, driving
from rules.surface.design import HOT
from rules.surface.pools import Pool
from rules.surface.ship import Descending, Destroyed, NamedSystem, OutOfControl, Pinned
from rules.surface.tables import Tables

_SYSTEMS: dict[str, NamedSystem] = {name: name for name in get_args(NamedSystem)}


@look_up
def effective_range(table: Table, command: c.Range) -> Card:
    tables, target = tables_of(table), table.find(Vehicle, command.target) if command.target else None
    altitude = band(tables, command.altitude) if command.altitude else target.altitude if target else 0
    far = tables.bands[driving.effective_band(band(tables, command.horizontal), altitude)]
    lines = [f"The farther of the two bands counts: out to {units.figure(far.metres)} m."]
    if command.cover:
        name, cover = row("kind of cover", command.cover, tables.cover)
        height = tables.bands[altitude].metres if altitude else height_m(target, tables) if target else 0
        banes = driving.cover_banes(cover, height)
        overtopped = height > cover.height_m
        lines.append(
            f"It overtops the {name} cover, and gets nothing from it."
            if overtopped
            else f"{name.capitalize()} cover: {banes} Bane on the attack."
        )
    return Card(f"{far.name} range", lines, notes=sources(table, "bands", *command.given("cover")))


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
    lines = [
        f"Roll the attack with /check. Its damage is {mount.damage}.",
        "It cannot fire next round." * (mount.heat >= HOT),
    ]
    return driven(
        table, vehicle, Card(f"{mount.name} fires in round {vehicle.round}", lines), {"round": vehicle.round}
    )


@action
def end_turn(table: Table, command: c.Turn) -> Outcome:
    vehicle = ready_vehicle(table, command.vehicle)
    vehicle.fired = {weapon: fired for weapon, fired in vehicle.fired.items() if fired == vehicle.round}
    vehicle.round += 1
    vehicle.speed_now *= not command.stop
    vehicle.drop(Pinned)
    return driven(table, vehicle, Card(f"Round {vehicle.round}"), {"round": vehicle.round})


def _shove(table: Table, checks: Checks, command: c.Push) -> tuple[Vehicle, Vehicle, Pool]:
    vehicle, target = mobile_vehicle(table, command.vehicle), table.find(Vehicle, command.target)
    if target.id == vehicle.id:
        raise Refusal(f"{vehicle.name} cannot push itself. Say which one pushes with vehicle:.")
    if target.altitude != vehicle.altitude:
        raise Refusal(f"{target.name} is at another altitude, so it cannot be pushed.")
    require_idle(table, target)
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
    fate = "holds its ground" if not pushed else "is pinned" if command.pin else "is pushed one range band"
    lines = ["Neither takes damage." + " It cannot move on its next turn." * pushed]
    card = Card(
        f"{target.name} {fate}",
        lines,
        checks.fields,
        Tone.GOOD if pushed else Tone.POOR,
        notes=checks.notes("combat"),
    )
    return driven(table, vehicle, card, {"pushed": pushed, "hull_damage": 0}, target)


@look_up
def push_odds(table: Table, command: c.Push) -> Card:
    checks = Checks(table, command)
    vehicle, target, pool = _shove(table, checks, command)
    pilot = driver(table, command)
    card = checks.preview(
        [(f"to push {target.name}", checks.chance(pilot, pool))], {"Pilot": with_skill(pilot, pool)}, "combat"
    )
    card.buttons.append(roll_it(command, vehicle, vehicle=pin(vehicle)))
    return card


@action
def hit(table: Table, command: Hit) -> Outcome:
    vehicle, tables, personal = (
        ready_vehicle(table, command.vehicle),
        tables_of(table),
        command.source == "personal",
    )
    if not is_theirs(table, vehicle):
        table.require_trust("mark damage on another player's vehicle")
    named = choose("vehicle system", command.system, _SYSTEMS) if command.system else None
    if named == "lift emitters" and not vehicle.design.kind.hovers:
        raise Refusal(
            f"{vehicle.name} is a ground vehicle, with no lift emitters. Name its weapons or its drive."
        )
    hull = damage.hull_damage(command.damage, vehicle.design.armor, command.pierce, personal)
    system = tables.combat.damage * bool(named) if command.system_damage is None else command.system_damage
    system *= damage.reaches_system(hull, personal)
    before, in_control = wear.hull_damage(vehicle), not vehicle.has(OutOfControl)
    wear.harm(vehicle, hull=hull, system=system, named=named)
    resisted = damage.resistance(vehicle.design.armor, command.pierce, personal)
    lines = [f"{command.damage} damage − {resisted} Resistance{', then ÷ 10' * personal}"]
    lines += [f"{system} System Damage{f' to its {named}' if named else ''}"] * bool(system or named)
    more, offers = _aftermath(vehicle, tables, lost_control=in_control and vehicle.has(OutOfControl))
    title = "Destroyed" if vehicle.has(Destroyed) else f"{hull} Hull Damage"
    used = [*["combat"] * bool(named), *["crash", "lift_loss"] * bool(more)]
    card = Card(title, lines + more, tone=Tone.BAD if hull else Tone.PLAIN, notes=sources(table, *used))
    facts: Facts = {
        "hull_damage": wear.hull_damage(vehicle) - before,
        "system_damage": system,
        "destroyed": vehicle.has(Destroyed),
    }
    outcome = driven(table, vehicle, card, facts)
    card.buttons[:0] = offers
    return outcome


def _aftermath(vehicle: Vehicle, tables: Tables, *, lost_control: bool) -> tuple[list[str], list[Button]]:
    if vehicle.aloft and disabled(vehicle, "lift emitters", tables):
        if vehicle.design.backup and not vehicle.altitude:
            catch = button(
                "Drop onto the wheels", c.LoseLift(vehicle=tag(vehicle), cause="emitters"), vehicle, "primary"
            )
            return ["Its lift emitters are out. The pilot must catch it: /ground liftloss."], [catch]
        return lose_lift(vehicle, tables, caught=False), []
    if lost_control and vehicle.altitude:
        vehicle.put(Descending(band=vehicle.altitude))
        return ["It is out of control, and falling."], []
    return (wear.crash(vehicle, vehicle.speed_now, tables) if lost_control and vehicle.speed_now else []), []
