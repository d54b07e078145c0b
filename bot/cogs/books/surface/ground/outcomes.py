"""What the vehicle actions share: who rolls, lost lift, and the foot of each card."""

from bot.cogs.books.surface import wear
from bot.cogs.books.surface.ground import commands as c
from bot.cogs.books.surface.options import PILOT, Piloted
from bot.cogs.books.surface.rolling import Checks, Who, needing
from bot.cogs.books.surface.vehicle.cards import height_m, height_tables, state_field
from bot.engine.cards import Button, Card, button
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from bot.play.crew import Skill, best_at, hand_of
from bot.play.offers import carry_skills
from data.models.pending import Facts
from data.models.surface import Vehicle
from data.store.view import tag
from rules.modifiers import Modifier, applying
from rules.surface.damage import drop_from
from rules.surface.pools import Pool
from rules.surface.ship import Descending, Destroyed, Jolt, NamedSystem, Pinned, RolledOver, Wear
from rules.surface.tables import Tables


def own_skill(table: Table, skill: Skill, typed: int | None, option: str) -> Who:
    """A vehicle has no stations, so the skill is that of the player's own best character."""
    return needing(hand_of(table, best_at(table, skill), skill, typed), skill, option)


def driver(table: Table, command: Piloted) -> Who:
    return own_skill(table, PILOT, command.pilot, "pilot")


def handling(vehicle: Vehicle) -> tuple[Modifier, ...]:
    return applying(("Handling", vehicle.design.handling))


def disabled(vehicle: Vehicle, system: NamedSystem, tables: Tables) -> bool:
    return (vehicle.part(Wear) or Wear()).named.get(system, 0) >= tables.combat.disabled_at


def backup_pool(checks: Checks, vehicle: Vehicle) -> Pool | None:
    """The check for dropping onto wheels, where there are wheels and ground to drop onto."""
    if vehicle.altitude or not vehicle.design.backup:
        return None
    return checks.pool("average", *handling(vehicle))


def failing(vehicle: Vehicle, tables: Tables) -> bool:
    """Whether its emitters are out, and the pilot has yet to try for the wheels."""
    return vehicle.aloft and disabled(vehicle, "lift emitters", tables)


def fall(vehicle: Vehicle) -> list[str]:
    vehicle.put(Descending(band=vehicle.altitude))
    return ["It is falling, in Uncontrolled Descent."]


def lose_lift(checks: Checks, vehicle: Vehicle, *, caught: bool) -> list[str]:
    """Returns what to tell the table."""
    height, measured_by = height_m(vehicle, checks.tables), height_tables(vehicle)
    vehicle.field_on, vehicle.on_wheels, vehicle.clearance_m = False, caught, None
    if caught:
        return ["It drops onto its backup wheels, unharmed."]
    if vehicle.altitude:
        return fall(vehicle)
    checks.cite("lift_loss", *measured_by)
    drop, vehicle.speed_now = drop_from(height, checks.tables), 0
    wear.harm(vehicle, hull=drop.hull)
    lines = [f"It drops {height:g} m" + (f", for {drop.hull} Hull Damage." if drop.hull else ".")]
    return lines + ([] if drop.crash_speed is None else wear.crash(checks, vehicle, drop.crash_speed))


def steps(vehicle: Vehicle, tables: Tables) -> list[Button]:
    me = tag(vehicle)
    buttons = [button("Occupant's check", c.Brace(vehicle=me), vehicle)] if vehicle.has(Jolt) else []
    if vehicle.has(Destroyed):
        return buttons
    grounded = vehicle.design.kind.hovers and not (vehicle.field_on or vehicle.has(Descending))
    offers = [
        (failing(vehicle, tables), "Drop onto the wheels", c.LoseLift(vehicle=me, cause="emitters")),
        (vehicle.has(Descending), "Regain control", c.Regain(vehicle=me)),
        (vehicle.has(RolledOver), "Right it", c.Right(vehicle=me)),
        (vehicle.has(Pinned) or vehicle.round in vehicle.fired.values(), "End turn", c.Turn(vehicle=me)),
        (
            grounded and not disabled(vehicle, "lift emitters", tables),
            "Field on",
            c.Hover(vehicle=me, field=True),
        ),
    ]
    return buttons + [button(label, command, vehicle) for holds, label, command in offers if holds]


def driven(checks: Checks, vehicle: Vehicle, card: Card, facts: Facts, *others: Vehicle) -> Outcome:
    card.fields += checks.fields
    for each in (vehicle, *others):
        card.fields.append(state_field(each, checks.tables))
        checks.cite(*height_tables(each))
    card.notes += checks.notes()
    card.buttons = carry_skills(checks.table, steps(vehicle, checks.tables))
    return Outcome(card, facts, f"{vehicle.name}: {card.title}.", craft=[vehicle, *others], about=others)
