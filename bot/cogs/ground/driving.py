"""Driving, hovering and climbing."""

from bot.cogs.ground import commands as c
from bot.cogs.ground.outcomes import backup_pool, disabled, driven, driver, handling, lose_lift
from bot.cogs.surface import wear
from bot.cogs.surface.cards import jolt_line
from bot.cogs.surface.check import graded
from bot.cogs.surface.rolling import Checks, own_extras, with_skill
from bot.cogs.surface.tables import band, row, sources, tables_of
from bot.cogs.vehicle.registry import ready_vehicle
from bot.core import units
from bot.core.cards import Card, Tone, roll_it
from bot.core.commands import action, look_up
from bot.core.outcome import Outcome
from bot.core.ships import pin, require_owner
from bot.core.table import Table
from data.models.pending import Facts
from data.models.surface import Vehicle
from rules.errors import Refusal
from rules.ships import Activity
from rules.surface import building, driving
from rules.surface.damage import rollover_jolt
from rules.surface.design import Kind
from rules.surface.driving import Going, Gravity
from rules.surface.pools import Pool
from rules.surface.ship import Descending, Jolt, RolledOver


def mobile_vehicle(table: Table, text: str | None) -> Vehicle:
    vehicle = ready_vehicle(table, text, Activity.THRUST)
    if disabled(vehicle, "drive", tables_of(table)):
        raise Refusal(f"{vehicle.name}'s drive is disabled. Mend it with /vehicle repair.")
    if vehicle.design.kind.hovers and not (vehicle.field_on or vehicle.on_wheels):
        raise Refusal(f"{vehicle.name} has no lift. Start its field with /ground hover field:true.")
    return vehicle


def _going(table: Table, checks: Checks, command: c.Drive) -> tuple[Vehicle, Going, Pool]:
    vehicle, tables = mobile_vehicle(table, command.vehicle), checks.tables
    going = Going(vehicle.moves_as, driving.gravity_band(command.gravity), command.sharp, command.collision)
    terrain = row("terrain", command.terrain, tables.terrain) if command.terrain else None
    weather = row("kind of weather", command.weather, tables.weather) if command.weather else None
    if terrain and not terrain[1].passable and not going.kind.hovers:
        raise Refusal(
            f"By this server's tables, a ground vehicle cannot cross {terrain[0]}. Go around, or hover."
        )
    extras = (*handling(vehicle), *going.extras(terrain, weather), *own_extras(command))
    return vehicle, going, graded(checks, command.difficulty).plus(*extras)


def _gravity_lines(vehicle: Vehicle, going: Going, g: float) -> list[str]:
    high = "Its field draws 1 more Power Load." if going.kind.hovers else "It carries half its cargo."
    return [
        f"{vehicle.name} at Speed {going.speed(vehicle.design.speed)}"
        + f", in {going.gravity} gravity" * (going.gravity is not Gravity.NORMAL),
        f"{units.figure(g)} g is outside 0.2 to 4.0, so the nearest band is used." * driving.off_the_scale(g),
        high * (going.gravity is Gravity.HIGH),
    ]


def _tables_used(command: c.Drive) -> list[str]:
    return ["difficulty", *command.given("terrain", "weather")]


@action
def drive(table: Table, command: c.Drive) -> Outcome:
    checks = Checks(table, command)
    vehicle, going, pool = _going(table, checks, command)
    pilot, before, speed = (
        driver(table, command),
        wear.hull_damage(vehicle),
        going.speed(vehicle.design.speed),
    )
    result = checks.make("Pilot", pilot, pool).net
    lines, rolled_over, lift_lost = (
        _gravity_lines(vehicle, going, command.gravity),
        going.rolls_over(result),
        going.loses_lift(result),
    )
    vehicle.speed_now = 0 if rolled_over else speed
    vehicle.drop(Jolt)
    if rolled_over:
        wear.harm(vehicle, hull=driving.ROLLOVER_HULL)
        vehicle.put(RolledOver())
        vehicle.put(jolt := rollover_jolt(checks.tables))
        lines += [f"It takes {driving.ROLLOVER_HULL} Hull Damage.", jolt_line(jolt)]
    if lift_lost:
        backup = backup_pool(checks, vehicle)
        lines += lose_lift(
            vehicle,
            checks.tables,
            caught=bool(backup and checks.make("Backup mode", pilot, backup).net.passed),
        )
    title = (
        "Rolled over"
        if rolled_over
        else "The field fails"
        if lift_lost
        else "In control"
        if result.passed
        else "The check fails"
    )
    tone = Tone.BAD if rolled_over or lift_lost else Tone.GOOD if result.passed else Tone.POOR
    card = Card(
        title,
        lines,
        checks.fields,
        tone,
        notes=checks.notes(*_tables_used(command), *["lift_loss"] * lift_lost),
    )
    facts: Facts = {"success": result.passed, "speed": speed, "gravity_banes": going.gravity_banes}
    facts |= {
        "rolled_over": rolled_over,
        "lift_lost": lift_lost,
        "hull_damage": wear.hull_damage(vehicle) - before,
    }
    return driven(table, vehicle, card, facts)


@look_up
def drive_odds(table: Table, command: c.Drive) -> Card:
    checks = Checks(table, command)
    vehicle, going, pool = _going(table, checks, command)
    pool = with_skill(driver(table, command), pool)
    odds = pool.odds(checks.tables.dice)
    rows = [
        ("to pass", odds.chance(lambda result: result.passed)),
        ("a Calamity", odds.chance(lambda result: result.calamities)),
        ("to roll over", odds.chance(going.rolls_over)),
        ("to lose lift", odds.chance(going.loses_lift)),
    ]
    card = checks.preview(rows, {"Pilot": pool}, *_tables_used(command))
    card.lines = _gravity_lines(vehicle, going, command.gravity)
    card.buttons.append(roll_it(command, vehicle, vehicle=pin(vehicle)))
    return card


@action
def climb(table: Table, command: c.Climb) -> Outcome:
    vehicle, tables = mobile_vehicle(table, command.vehicle), tables_of(table)
    goal, ceiling = band(tables, command.to), vehicle.moves_as.ceiling
    if goal > ceiling:
        raise Refusal(
            f"A {vehicle.moves_as} vehicle goes no higher than {tables.bands[ceiling].name} altitude."
        )
    cost = driving.altitude_cost(vehicle.altitude, goal, heavy_going=not command.airless)
    maneuvers, vehicle.altitude = driving.maneuvers_needed(cost, max(1, vehicle.design.speed)), goal
    takes = f"It costs {units.count(cost, 'band')} of movement: {units.count(maneuvers, 'maneuver')}."
    card = Card(f"At {tables.bands[goal].name} altitude", [takes], notes=sources(table, "bands"))
    return driven(table, vehicle, card, {"cost": cost, "maneuvers": maneuvers})


@action
def hover(table: Table, command: c.Hover) -> Outcome:
    vehicle, tables = ready_vehicle(table, command.vehicle), tables_of(table)
    if not vehicle.design.kind.hovers or not command.given("field", "clearance", "override"):
        raise Refusal("This sets field:, clearance: or override: on a hover vehicle.")
    if vehicle.has(Descending):
        raise Refusal(f"{vehicle.name} is {Descending.label}. Use /ground regain.")
    lines = []
    if command.override is not None:
        require_owner(table, vehicle)
        if vehicle.design.kind is Kind.MILITARY:
            raise Refusal("A military lift has no cap to override. Just give clearance:.")
        vehicle.overridden, vehicle.clearance_m = command.override, None
        lines += ["The warranty is void, and the licensors may take an interest."] * command.override
    if command.field is not None:
        _switch_field(vehicle, command.field, emitters_out=disabled(vehicle, "lift emitters", tables))
    if command.clearance is not None:
        cap = building.clearance_cap_m(vehicle.design, tables, vehicle.overridden)
        if cap is not None and command.clearance > cap:
            way_out = "" if vehicle.overridden else " Its owner could use override:true."
            raise Refusal(
                f"{vehicle.name}'s firmware stops at {units.figure(cap)} m, by this server's tables.{way_out}"
            )
        vehicle.clearance_m = command.clearance
    card = Card(f"Field {'on' if vehicle.field_on else 'off'}", lines, notes=sources(table, "clearance"))
    outcome = driven(table, vehicle, card, {"field": vehicle.field_on, "overridden": vehicle.overridden})
    outcome.needs_approval = bool(command.override)
    return outcome


def _switch_field(vehicle: Vehicle, on: bool, *, emitters_out: bool) -> None:
    if on and emitters_out:
        raise Refusal(f"{vehicle.name}'s lift emitters are disabled. Mend them with /vehicle repair.")
    if not on and vehicle.altitude:
        raise Refusal(f"{vehicle.name} would fall. Come down first with /ground altitude.")
    vehicle.field_on, vehicle.on_wheels = on, not on and vehicle.design.backup
    vehicle.speed_now *= on
