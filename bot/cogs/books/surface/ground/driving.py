"""Driving, hovering and climbing."""

from bot.cogs.books.surface import wear
from bot.cogs.books.surface.cards import climb_card, jolt_line
from bot.cogs.books.surface.check import graded
from bot.cogs.books.surface.ground import cards
from bot.cogs.books.surface.ground import commands as c
from bot.cogs.books.surface.ground.outcomes import (
    backup_pool,
    disabled,
    driven,
    driver,
    failing,
    fall,
    handling,
    lose_lift,
)
from bot.cogs.books.surface.rolling import Checks, offering, own_extras, passes
from bot.cogs.books.surface.tables import band, by_tables, row, tables_of
from bot.cogs.books.surface.vehicle.cards import OVERRIDDEN
from bot.cogs.books.surface.vehicle.registry import ready_vehicle
from bot.engine.cards import Card
from bot.engine.commands import action, look_up
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from bot.play.rights import require_owner
from data.models.pending import Facts
from data.models.surface import Vehicle
from rules import units
from rules.errors import Refusal
from rules.space.parts import Activity
from rules.surface import building, driving
from rules.surface.damage import rollover_jolt
from rules.surface.design import Kind
from rules.surface.driving import Going
from rules.surface.pools import Pool
from rules.surface.ship import Descending, Destroyed, Jolt, RolledOver


def mobile_vehicle(table: Table, text: str | None) -> Vehicle:
    vehicle, tables = ready_vehicle(table, text, Activity.THRUST), tables_of(table)
    if disabled(vehicle, "drive", tables):
        raise Refusal(f"{vehicle.name}'s drive is disabled. Mend it with /vehicle repair.")
    if failing(vehicle, tables):
        raise Refusal(f"{vehicle.name}'s lift emitters are out. Settle that first with /ground liftloss.")
    if vehicle.design.kind.hovers and not (vehicle.field_on or vehicle.on_wheels):
        wheels = ", or lower its wheels with field:false" if vehicle.design.backup else ""
        raise Refusal(f"{vehicle.name} has no lift. Start its field with /ground hover field:true{wheels}.")
    return vehicle


def _going(table: Table, checks: Checks, command: c.Drive) -> tuple[Vehicle, Going, Pool]:
    vehicle = mobile_vehicle(table, command.vehicle)
    going = Going(vehicle.moves_as, driving.gravity_band(command.gravity), command.sharp, command.collision)
    terrain = row("terrain", command.terrain, checks.tables.terrain) if command.terrain else None
    if terrain:
        checks.cite("terrain")
        if not (terrain[1].passable or going.kind.hovers):
            raise by_tables(
                table, f"A ground vehicle cannot cross {terrain[0]}. Go around, or hover.", "terrain"
            )
    extras = (
        *handling(vehicle),
        *going.extras(terrain, checks.weather(command.weather)),
        *own_extras(command),
    )
    return vehicle, going, graded(checks, command.difficulty).plus(*extras)


def _sheared(checks: Checks, vehicle: Vehicle, command: c.Drive) -> bool:
    """Whether failing in this weather starts a descent."""
    sky = checks.weather(command.weather)
    return bool(sky and sky[1].descent and vehicle.altitude)


def _roll_over(checks: Checks, vehicle: Vehicle) -> list[str]:
    vehicle.speed_now = 0
    wear.harm(vehicle, hull=driving.ROLLOVER_HULL)
    vehicle.put(RolledOver())
    vehicle.put(jolt := rollover_jolt(checks.tables))
    return [f"It takes {driving.ROLLOVER_HULL} Hull Damage.", jolt_line(jolt)]


@action
def drive(table: Table, command: c.Drive) -> Outcome:
    checks = Checks(table, command)
    vehicle, going, pool = _going(table, checks, command)
    pilot, before = driver(table, command), wear.hull_damage(vehicle)
    result = checks.make("Pilot", pilot, pool).net
    lines = cards.gravity_lines(vehicle, going, command.gravity)
    vehicle.speed_now = speed = going.speed(vehicle.design.speed)
    vehicle.drop(Jolt)
    if going.rolls_over(result):
        lines += _roll_over(checks, vehicle)
    elif going.loses_lift(result):
        backup = backup_pool(checks, vehicle)
        caught = backup is not None and checks.make("Backup mode", pilot, backup).net.passed
        lines += lose_lift(checks, vehicle, caught=caught)
    elif not result.passed and _sheared(checks, vehicle, command):
        lines += fall(vehicle)
    facts: Facts = {
        "success": result.passed,
        "speed": speed,
        "gravity_banes": going.gravity_banes,
        "rolled_over": going.rolls_over(result),
        "lift_lost": going.loses_lift(result),
        "descending": vehicle.has(Descending),
        "hull_damage": wear.hull_damage(vehicle) - before,
    }
    return driven(checks, vehicle, cards.drive_card(going, result, lines), facts)


@look_up
def drive_odds(table: Table, command: c.Drive) -> Card:
    checks = Checks(table, command)
    vehicle, going, pool = _going(table, checks, command)
    sheared = _sheared(checks, vehicle, command)
    card = checks.preview_one(
        driver(table, command),
        pool,
        {
            "to pass": passes,
            "for a Calamity": lambda result: result.calamities,
            "to roll over": going.rolls_over,
            "to lose lift": going.loses_lift,
            "to be blown into a descent": lambda result: sheared and not result.passed,
        },
    )
    card.lines = cards.gravity_lines(vehicle, going, command.gravity)
    return offering(card, command, vehicle)


@action
def climb(table: Table, command: c.Climb) -> Outcome:
    checks, vehicle = Checks(table), mobile_vehicle(table, command.vehicle)
    bands, goal, ceiling = checks.tables.bands, band(checks.tables, command.to), vehicle.moves_as.ceiling
    if goal > ceiling:
        raise Refusal(f"A {vehicle.moves_as} vehicle goes no higher than {bands[ceiling].name} altitude.")
    cost = driving.altitude_cost(vehicle.altitude, goal, heavy_going=not command.airless)
    maneuvers = driving.maneuvers_needed(cost, max(1, vehicle.design.speed))
    vehicle.altitude = goal
    checks.cite("bands")
    card = climb_card(bands[goal].name, cost, maneuvers)
    return driven(checks, vehicle, card, {"cost": cost, "maneuvers": maneuvers})


@action
def hover(table: Table, command: c.Hover) -> Outcome:
    checks, vehicle = Checks(table), ready_vehicle(table, command.vehicle)
    tables = checks.tables
    if not vehicle.design.kind.hovers or not command.given("field", "clearance", "override"):
        raise Refusal("This sets field:, clearance: or override: on a hover vehicle.")
    if vehicle.has(Descending):
        raise Refusal(f"{vehicle.name} is {Descending.label}. Use /ground regain.")
    if vehicle.has(Destroyed):
        raise Refusal(f"{vehicle.name} is {Destroyed.label}. {Destroyed.remedy}")
    if failing(vehicle, tables):
        raise Refusal(f"{vehicle.name}'s lift emitters are out. Settle that first with /ground liftloss.")
    if command.override is not None:
        require_owner(table, vehicle)
        if vehicle.design.kind is Kind.MILITARY:
            raise Refusal("A military lift has no cap to override. Just give clearance:.")
        vehicle.overridden, vehicle.clearance_m = command.override, None
    if command.field is not None:
        _switch_field(vehicle, command.field, emitters_out=disabled(vehicle, "lift emitters", tables))
    if command.clearance is not None:
        cap = building.clearance_cap_m(vehicle.design, tables, vehicle.overridden)
        if cap is not None and command.clearance > cap:
            way_out = "" if vehicle.overridden else " Its owner could use override:true."
            why = f"{vehicle.name}'s firmware stops at {units.figure(cap)} m.{way_out}"
            raise by_tables(table, why, "clearance")
        vehicle.clearance_m = command.clearance
    checks.cite("clearance")
    card = Card(f"Field {'on' if vehicle.field_on else 'off'}", [OVERRIDDEN] if command.override else [])
    outcome = driven(checks, vehicle, card, {"field": vehicle.field_on, "overridden": vehicle.overridden})
    outcome.needs_approval = bool(command.override)
    return outcome


def _switch_field(vehicle: Vehicle, on: bool, *, emitters_out: bool) -> None:
    if on and emitters_out:
        raise Refusal(f"{vehicle.name}'s lift emitters are disabled. Mend them with /vehicle repair.")
    if not on and vehicle.altitude:
        raise Refusal(f"{vehicle.name} would fall. Come down first with /ground altitude.")
    vehicle.field_on, vehicle.on_wheels = on, not on and vehicle.design.backup
    if not on:
        vehicle.speed_now = 0
