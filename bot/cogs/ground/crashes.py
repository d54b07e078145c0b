"""Crashes, lost lift and righting."""

from bot.cogs.ground import commands as c
from bot.cogs.ground.outcomes import backup_pool, disabled, driven, driver, handling, lose_lift, own_skill
from bot.cogs.surface import wear
from bot.cogs.surface.cards import harm
from bot.cogs.surface.options import CRAFT, REFLEXES
from bot.cogs.surface.rolling import Checks, Who, own_extras, with_skill
from bot.cogs.vehicle.registry import ready_vehicle
from bot.core.cards import Button, Card, Tone, roll_it
from bot.core.commands import action, look_up
from bot.core.crew import best_at
from bot.core.outcome import Outcome
from bot.core.shared_options import Chancy
from bot.core.ships import pin, ready, real_ship
from bot.core.table import Table
from data.models.pending import Facts
from data.models.ship import Craft
from data.models.surface import Vehicle
from rules.errors import Refusal
from rules.modifiers import applying
from rules.surface import damage
from rules.surface.driving import RIGHTING_MINUTES
from rules.surface.pools import Pool
from rules.surface.ship import Descending, Destroyed, Jolt, RolledOver


def _one_check_odds(
    checks: Checks, who: Who, pool: Pool, goal: str, command: Chancy, craft: Craft, *tables: str
) -> Card:
    card = checks.preview([(goal, checks.chance(who, pool))], {"Check": with_skill(who, pool)}, *tables)
    card.buttons.append(roll_it(command, craft, **{craft.kind: pin(craft)}))
    return card


def _reflex_pool(checks: Checks, jolt: Jolt, command: c.Occupants) -> Pool:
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
    lines = wear.crash(vehicle, _crash_speed(vehicle, command), checks.tables)
    facts: Facts = {"hull_damage": wear.hull_damage(vehicle) - before, "destroyed": vehicle.has(Destroyed)}
    if (jolt := vehicle.part(Jolt)) and (
        command.reflexes is not None or command.result or best_at(table, REFLEXES)
    ):
        told, hurt = _brace(table, checks, jolt, command)
        lines, facts = [*lines, f"{told}."], facts | hurt
    return driven(
        table, vehicle, Card("Crashed", lines, checks.fields, Tone.BAD, notes=checks.notes("crash")), facts
    )


@look_up
def crash_odds(table: Table, command: c.Crash) -> Card:
    checks, vehicle = Checks(table, command), ready_vehicle(table, command.vehicle)
    row = damage.crash_at(_crash_speed(vehicle, command), checks.tables)
    jolt = damage.crash_jolt(row, checks.tables)
    pool, goal = _reflex_pool(checks, jolt, command), f"for an occupant to escape {harm(jolt)}"
    card = _one_check_odds(checks, _occupant(table, command), pool, goal, command, vehicle, "crash")
    card.lines.append(f"{vehicle.name} would take {row.hull} Hull Damage.")
    return card


def _jolted(table: Table, command: c.Brace) -> tuple[Craft, Jolt]:
    craft = (
        ready(table, real_ship(table, command.ship))
        if command.ship
        else ready_vehicle(table, command.vehicle)
    )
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
    card = Card(told, fields=checks.fields, tone=tone, buttons=[another], notes=checks.notes("crash"))
    return Outcome(card, facts, f"Aboard {craft.name}: {told}.", about=[craft])


@look_up
def brace_odds(table: Table, command: c.Brace) -> Card:
    checks, (craft, jolt) = Checks(table, command), _jolted(table, command)
    pool = _reflex_pool(checks, jolt, command)
    return _one_check_odds(
        checks, _occupant(table, command), pool, f"to escape {harm(jolt)}", command, craft, "crash"
    )


def _hovering(table: Table, command: c.LoseLift) -> Vehicle:
    vehicle = ready_vehicle(table, command.vehicle)
    if not vehicle.aloft:
        raise Refusal(
            f"{vehicle.name} is not on a hover field, so it has no lift to lose, and ECM cannot touch it."
        )
    return vehicle


@action
def lift_loss(table: Table, command: c.LoseLift) -> Outcome:
    checks, vehicle = Checks(table, command), _hovering(table, command)
    before, backup = wear.hull_damage(vehicle), backup_pool(checks, vehicle)
    caught = bool(
        backup
        and checks.make("Backup mode", driver(table, command), backup.plus(*own_extras(command))).net.passed
    )
    lines = lose_lift(vehicle, checks.tables, caught=caught)
    cause = {"power": "power fails", "ecm": "anti-hover ECM", "emitters": "emitters disabled"}[command.cause]
    card = Card(
        f"Lift lost: {cause}",
        lines,
        checks.fields,
        Tone.POOR if caught else Tone.BAD,
        notes=checks.notes("lift_loss"),
    )
    facts: Facts = {"lift_lost": True, "ground_mode": caught, "descending": vehicle.has(Descending)}
    return driven(table, vehicle, card, facts | {"hull_damage": wear.hull_damage(vehicle) - before})


@look_up
def lift_loss_odds(table: Table, command: c.LoseLift) -> Card:
    checks, vehicle = Checks(table, command), _hovering(table, command)
    falls = lose_lift(vehicle.model_copy(deep=True), checks.tables, caught=False)
    if backup := backup_pool(checks, vehicle):
        pool = backup.plus(*own_extras(command))
        card = _one_check_odds(
            checks, driver(table, command), pool, "to drop onto its wheels", command, vehicle, "lift_loss"
        )
        card.lines = ["Otherwise:", *falls]
        return card
    again = roll_it(command, vehicle, vehicle=pin(vehicle))
    return Card("100.0% to fall: no check can help", falls, buttons=[again], notes=checks.notes("lift_loss"))


def _falling(table: Table, checks: Checks, command: c.Regain) -> tuple[Vehicle, Descending, Pool]:
    vehicle = ready_vehicle(table, command.vehicle)
    if (descent := vehicle.part(Descending)) is None:
        raise Refusal(f"{vehicle.name} is not in Uncontrolled Descent. /vehicle show gives its state.")
    return vehicle, descent, checks.pool("average", *handling(vehicle), *own_extras(command))


@action
def regain(table: Table, command: c.Regain) -> Outcome:
    checks = Checks(table, command)
    vehicle, descent, pool = _falling(table, checks, command)
    passed, lines = checks.make("Regain Control", driver(table, command), pool).net.passed, list[str]()
    vehicle.drop(Descending)
    if passed:  # without emitters, the best that the pilot can do is set it down
        vehicle.field_on = not disabled(vehicle, "lift emitters", checks.tables)
        vehicle.altitude *= vehicle.field_on
    elif descent.band > 1:
        vehicle.put(Descending(band=descent.band - 1))
    else:
        lines = wear.crash(vehicle, vehicle.speed_now or vehicle.design.speed, checks.tables)
    title = "Control regained" if passed else "Crashed" if lines else "Still falling"
    card = Card(
        title,
        lines,
        checks.fields,
        Tone.GOOD if passed else Tone.BAD,
        notes=checks.notes(*["crash"] * bool(lines)),
    )
    return driven(table, vehicle, card, {"descending": vehicle.has(Descending), "crashed": bool(lines)})


@look_up
def regain_odds(table: Table, command: c.Regain) -> Card:
    checks = Checks(table, command)
    vehicle, _, pool = _falling(table, checks, command)
    return _one_check_odds(checks, driver(table, command), pool, "to regain control", command, vehicle)


def _rolled(table: Table, checks: Checks, command: c.Right) -> tuple[Vehicle, Who, Pool]:
    vehicle = ready_vehicle(table, command.vehicle)
    if not vehicle.has(RolledOver):
        raise Refusal(f"{vehicle.name} is the right way up. /vehicle show gives its state.")
    return (
        vehicle,
        own_skill(table, CRAFT, command.skill, "skill"),
        checks.pool("average", *own_extras(command)),
    )


@action
def right(table: Table, command: c.Right) -> Outcome:
    checks = Checks(table, command)
    vehicle, who, pool = _rolled(table, checks, command)
    righted, minutes = checks.make("Craft", who, pool).net.passed, RIGHTING_MINUTES[command.with_]
    if righted:
        vehicle.drop(RolledOver, Jolt)
    lines = [f"It takes {minutes} minutes, with a {command.with_}."]
    card = Card(
        "Righted" if righted else "Still on its side",
        lines,
        checks.fields,
        Tone.GOOD if righted else Tone.POOR,
        notes=checks.notes(),
    )
    return driven(table, vehicle, card, {"righted": righted, "minutes": minutes})


@look_up
def right_odds(table: Table, command: c.Right) -> Card:
    checks = Checks(table, command)
    vehicle, who, pool = _rolled(table, checks, command)
    return _one_check_odds(checks, who, pool, "to right it", command, vehicle)
