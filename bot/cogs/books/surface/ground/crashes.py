"""Crashes, lost lift and righting."""

from bot.cogs.books.surface import wear
from bot.cogs.books.surface.cards import harm
from bot.cogs.books.surface.ground import cards
from bot.cogs.books.surface.ground import commands as c
from bot.cogs.books.surface.ground.outcomes import (
    backup_pool,
    disabled,
    driven,
    driver,
    handling,
    lose_lift,
    own_skill,
)
from bot.cogs.books.surface.options import CRAFT, REFLEXES
from bot.cogs.books.surface.rolling import Checks, Who, offering, own_extras, passes
from bot.cogs.books.surface.vehicle.registry import ready_vehicle
from bot.engine.cards import Button, Card, Tone
from bot.engine.commands import action, look_up
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from bot.play.crew import best_at
from bot.play.ships import pin, ready_ship
from data.models.pending import Facts
from data.models.ship import Craft
from data.models.surface import Vehicle
from rules.errors import Refusal
from rules.modifiers import applying
from rules.surface import damage
from rules.surface.driving import RIGHTING_MINUTES
from rules.surface.pools import Pool
from rules.surface.ship import Descending, Destroyed, Jolt, RolledOver


def _reflex_pool(checks: Checks, jolt: Jolt, command: c.Occupants) -> Pool:
    if jolt != damage.rollover_jolt(checks.tables):
        checks.cite("crash")
    banes = damage.occupant_banes(jolt, command.banes, command.strapped)
    extras = applying(
        ("given", command.boons), (f"the impact{', less the straps' * command.strapped}", -banes)
    )
    return checks.pool(jolt.difficulty_name, *extras, dice=jolt.difficulty)


def _occupant(table: Table, command: c.Occupants) -> Who:
    return own_skill(table, REFLEXES, command.reflexes, "reflexes")


def _brace(table: Table, checks: Checks, jolt: Jolt, command: c.Occupants) -> tuple[str, Facts]:
    who, pool = _occupant(table, command), _reflex_pool(checks, jolt, command)
    hurt = sum(
        not checks.make(f"Occupant {n}", who, pool).net.passed for n in range(1, command.occupants + 1)
    )
    told = f"{hurt} of {command.occupants} hurt, taking {harm(jolt)} each" if hurt else "Nobody is hurt"
    return told, {"hurt": hurt, "wounds": jolt.wounds * bool(hurt), "strain": jolt.strain * bool(hurt)}


def _crash_speed(vehicle: Vehicle, command: c.Crash) -> int:
    return (vehicle.speed_now or vehicle.design.speed) if command.speed is None else command.speed


@action
def crash(table: Table, command: c.Crash) -> Outcome:
    checks, vehicle = Checks(table, command), ready_vehicle(table, command.vehicle)
    before = wear.hull_damage(vehicle)
    lines = wear.crash(checks, vehicle, _crash_speed(vehicle, command))
    facts: Facts = {"hull_damage": wear.hull_damage(vehicle) - before, "destroyed": vehicle.has(Destroyed)}
    can_roll = command.reflexes is not None or command.result or best_at(table, REFLEXES)
    if can_roll and (jolt := vehicle.part(Jolt)):
        told, hurt = _brace(table, checks, jolt, command)
        lines, facts = [*lines, f"{told}."], facts | hurt
    return driven(checks, vehicle, Card("Crashed", lines, tone=Tone.BAD), facts)


@look_up
def crash_odds(table: Table, command: c.Crash) -> Card:
    checks, vehicle = Checks(table, command), ready_vehicle(table, command.vehicle)
    row = damage.crash_at(_crash_speed(vehicle, command), checks.tables)
    jolt = damage.crash_jolt(row, checks.tables)
    pool, goal = _reflex_pool(checks, jolt, command), f"for an occupant to escape {harm(jolt)}"
    checks.cite("crash")
    card = checks.preview_one(_occupant(table, command), pool, {goal: passes})
    card.lines.append(f"{vehicle.name} would take {row.hull} Hull Damage.")
    return offering(card, command, vehicle)


def _jolted(table: Table, command: c.Brace) -> tuple[Craft, Jolt]:
    craft: Craft
    if command.ship or not (command.vehicle or table.all(Vehicle)):
        craft = ready_ship(table, command.ship)
    else:
        craft = ready_vehicle(table, command.vehicle)
    if (jolt := craft.part(Jolt)) is None:
        raise Refusal(
            f"{craft.name} has not just crashed or rolled over. For any other Reflexes check, use /check."
        )
    return craft, jolt


@action
def brace(table: Table, command: c.Brace) -> Outcome:
    checks, (craft, jolt) = Checks(table, command), _jolted(table, command)
    told, facts = _brace(table, checks, jolt, command)
    another = Button("Another occupant", command.verb, {craft.kind: pin(craft)})
    tone = Tone.BAD if facts["hurt"] else Tone.GOOD
    card = Card(told, fields=checks.fields, tone=tone, buttons=[another], notes=checks.notes())
    return Outcome(card, facts, f"Aboard {craft.name}: {told}.", about=[craft])


@look_up
def brace_odds(table: Table, command: c.Brace) -> Card:
    checks, (craft, jolt) = Checks(table, command), _jolted(table, command)
    pool = _reflex_pool(checks, jolt, command)
    card = checks.preview_one(_occupant(table, command), pool, {f"to escape {harm(jolt)}": passes})
    return offering(card, command, craft)


def _hovering(table: Table, command: c.LoseLift) -> Vehicle:
    vehicle = ready_vehicle(table, command.vehicle)
    if not vehicle.aloft:
        raise Refusal(
            f"{vehicle.name} is not on a hover field, so it has no lift to lose, and ECM cannot touch it."
        )
    return vehicle


def _backup(checks: Checks, vehicle: Vehicle, command: c.LoseLift) -> Pool | None:
    pool = backup_pool(checks, vehicle)
    return pool.plus(*own_extras(command)) if pool else None


@action
def lift_loss(table: Table, command: c.LoseLift) -> Outcome:
    checks, vehicle = Checks(table, command), _hovering(table, command)
    before, backup = wear.hull_damage(vehicle), _backup(checks, vehicle, command)
    caught = backup is not None and checks.make("Backup mode", driver(table, command), backup).net.passed
    card = cards.lift_loss_card(command.cause, lose_lift(checks, vehicle, caught=caught), caught=caught)
    facts: Facts = {
        "lift_lost": True,
        "ground_mode": caught,
        "descending": vehicle.has(Descending),
        "hull_damage": wear.hull_damage(vehicle) - before,
    }
    return driven(checks, vehicle, card, facts)


@look_up
def lift_loss_odds(table: Table, command: c.LoseLift) -> Card:
    checks, vehicle = Checks(table, command), _hovering(table, command)
    falls = lose_lift(checks, vehicle.model_copy(deep=True), caught=False)
    if backup := _backup(checks, vehicle, command):
        card = checks.preview_one(driver(table, command), backup, {"to drop onto its wheels": passes})
        card.lines = ["Otherwise:", *falls]
    else:
        card = Card("100.0% to fall: no check can help", falls, notes=checks.notes())
    return offering(card, command, vehicle)


def _falling(table: Table, checks: Checks, command: c.Regain) -> tuple[Vehicle, Descending, Pool]:
    vehicle = ready_vehicle(table, command.vehicle)
    if (descent := vehicle.part(Descending)) is None:
        raise Refusal(f"{vehicle.name} is not in Uncontrolled Descent. /vehicle show gives its state.")
    return vehicle, descent, checks.pool("average", *handling(vehicle), *own_extras(command))


@action
def regain(table: Table, command: c.Regain) -> Outcome:
    checks = Checks(table, command)
    vehicle, descent, pool = _falling(table, checks, command)
    passed = checks.make("Regain Control", driver(table, command), pool).net.passed
    before, crashed = wear.hull_damage(vehicle), not passed and descent.band == 1
    vehicle.drop(Descending)
    if passed:
        vehicle.field_on = not disabled(vehicle, "lift emitters", checks.tables)
        if not vehicle.field_on:  # the best that the pilot can do is set it down
            vehicle.altitude = vehicle.speed_now = 0
        card = Card("Control regained", tone=Tone.GOOD)
    elif crashed:
        lines = wear.crash(checks, vehicle, vehicle.speed_now or vehicle.design.speed)
        card = Card("Crashed", lines, tone=Tone.BAD)
    else:
        vehicle.put(Descending(band=descent.band - 1))
        card = Card("Still falling", tone=Tone.BAD)
    facts: Facts = {
        "descending": vehicle.has(Descending),
        "crashed": crashed,
        "hull_damage": wear.hull_damage(vehicle) - before,
    }
    return driven(checks, vehicle, card, facts)


@look_up
def regain_odds(table: Table, command: c.Regain) -> Card:
    checks = Checks(table, command)
    vehicle, _, pool = _falling(table, checks, command)
    card = checks.preview_one(driver(table, command), pool, {"to regain control": passes})
    return offering(card, command, vehicle)


def _rolled(table: Table, checks: Checks, command: c.Right) -> tuple[Vehicle, Who, Pool]:
    vehicle = ready_vehicle(table, command.vehicle)
    if not vehicle.has(RolledOver):
        raise Refusal(f"{vehicle.name} is the right way up. /vehicle show gives its state.")
    who = own_skill(table, CRAFT, command.skill, "skill")
    return vehicle, who, checks.pool("average", *own_extras(command))


@action
def right(table: Table, command: c.Right) -> Outcome:
    checks = Checks(table, command)
    vehicle, who, pool = _rolled(table, checks, command)
    righted, minutes = checks.make("Craft", who, pool).net.passed, RIGHTING_MINUTES[command.with_]
    if righted:
        vehicle.drop(RolledOver, Jolt)
    card = cards.righting_card(righted, minutes, command.with_)
    return driven(checks, vehicle, card, {"righted": righted, "minutes": minutes})


@look_up
def right_odds(table: Table, command: c.Right) -> Card:
    checks = Checks(table, command)
    vehicle, who, pool = _rolled(table, checks, command)
    return offering(checks.preview_one(who, pool, {"to right it": passes}), command, vehicle)
