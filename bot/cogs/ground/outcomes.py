"""What the vehicle actions share: who rolls, lost lift, and the foot of each card."""

from bot.cogs.ground import commands as c
from bot.cogs.surface import wear
from bot.cogs.surface.options import PILOT, Piloted
from bot.cogs.surface.rolling import Checks, Who, needing
from bot.cogs.surface.tables import tables_of
from bot.cogs.vehicle.cards import height_m, state_field
from bot.core.books import carry_skills
from bot.core.cards import Button, Card, button
from bot.core.crew import Skill, best_at, hand_of
from bot.core.outcome import Outcome
from bot.core.table import Table
from data.models.pending import Facts
from data.models.surface import Vehicle
from data.view import tag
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
    return (
        checks.pool("average", *handling(vehicle)) if vehicle.design.backup and not vehicle.altitude else None
    )


def lose_lift(vehicle: Vehicle, tables: Tables, *, caught: bool) -> list[str]:
    """Returns what to tell the table."""
    height = height_m(vehicle, tables)
    vehicle.field_on, vehicle.on_wheels = False, caught
    if caught:
        return ["It drops onto its backup wheels, unharmed."]
    if vehicle.altitude:
        vehicle.put(Descending(band=vehicle.altitude))
        return ["It loses lift at altitude, and goes into Uncontrolled Descent."]
    drop, vehicle.speed_now = drop_from(height, tables), 0
    wear.harm(vehicle, hull=drop.hull)
    lines = [f"It drops {height:g} m" + (f", for {drop.hull} Hull Damage." if drop.hull else ".")]
    return lines + ([] if drop.crash_speed is None else wear.crash(vehicle, drop.crash_speed, tables))


def steps(vehicle: Vehicle) -> list[Button]:
    me = tag(vehicle)
    offers = [
        (vehicle.has(Jolt), "Occupant's check", c.Brace(vehicle=me)),
        (vehicle.has(Descending), "Regain control", c.Regain(vehicle=me)),
        (vehicle.has(RolledOver), "Right it", c.Right(vehicle=me)),
        (vehicle.has(Pinned) or vehicle.round in vehicle.fired.values(), "End turn", c.Turn(vehicle=me)),
        (
            vehicle.design.kind.hovers and not vehicle.field_on and not vehicle.has(Descending),
            "Field on",
            c.Hover(vehicle=me, field=True),
        ),
    ]
    return [
        button(label, command, vehicle)
        for holds, label, command in offers[: 1 if vehicle.has(Destroyed) else None]
        if holds
    ]


def driven(table: Table, vehicle: Vehicle, card: Card, facts: Facts, *others: Vehicle) -> Outcome:
    card.fields += [state_field(each, tables_of(table)) for each in (vehicle, *others)]
    card.buttons = carry_skills(table, steps(vehicle))
    return Outcome(card, facts, f"{vehicle.name}: {card.title}.", craft=[vehicle, *others], about=others)
