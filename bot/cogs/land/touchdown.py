"""Setting down, and taking off again."""

from dataclasses import dataclass

from bot.cogs.land import commands as c
from bot.cogs.land.flight import approach_extras, flown, pilot_of
from bot.cogs.surface import wear
from bot.cogs.surface.cards import rolled_field
from bot.cogs.surface.rolling import Checks, with_skill
from bot.cogs.surface.tables import row
from bot.core.cards import Blank, Card, Form, Tone, roll_it
from bot.core.commands import action, look_up
from bot.core.outcome import Outcome, Ruling, mishap
from bot.core.ships import pin, ready_ship, recall_ship, use_fitting
from bot.core.table import Table
from data.models.pending import Facts
from data.models.ship import Ship
from rules.errors import Refusal
from rules.odds import Odds
from rules.ships import Activity
from rules.surface import landing
from rules.surface.landing import Touchdown
from rules.surface.pools import Pool, Rolled
from rules.surface.ship import (
    Airframe,
    Approaching,
    Descending,
    Destroyed,
    GearFailure,
    GearFault,
    Jolt,
    Landed,
    OutOfControl,
    Scene,
)


@dataclass(frozen=True, slots=True)
class SettingDown:
    ship: str
    surface: str
    rolled: Rolled | None  # None on a prepared surface
    notes: tuple[str, ...]


def _site(table: Table, checks: Checks, command: c.Touchdown) -> tuple[Ship, str, Pool | None]:
    ship, surfaces = ready_ship(table, command.ship, Activity.LAND), checks.tables.landing.surfaces
    if not command.surface:
        raise Refusal(f"Say what it lands on with surface:. Choose from {', '.join(surfaces)}.")
    name, surface = row("landing surface", command.surface, surfaces)
    level = landing.touchdown_difficulty(checks.tables, name, surface, use_fitting(table, ship, Airframe))
    return (
        ship,
        name,
        checks.pool(level, *approach_extras(table, ship, command, command.weather)) if level else None,
    )


@action
def touch_down(table: Table, command: c.Touchdown) -> Outcome | Form:
    checks = Checks(table, command)
    if not command.surface and table.request.pressed and not table.request.submitted:
        ready_ship(table, command.ship, Activity.LAND)
        names = [(name, name) for name in list(checks.tables.landing.surfaces)[:25]]
        pilot = Blank(
            "pilot",
            "Pilot dice",
            str(command.pilot or ""),
            "For unprepared ground, if not the crew's",
            longest=2,
        )
        return Form(
            "Touch down",
            [Blank("surface", "Surface", hint="Choose one", required=True, choices=names), pilot],
        )
    ship, surface, pool = _site(table, checks, command)
    rolled = checks.make("Landing", pilot_of(table, ship, command), pool) if pool else None
    return settle(table, SettingDown(ship.id, surface, rolled, tuple(checks.notes("landing"))), Ruling())


@mishap("touchdown", SettingDown, landing.PROBLEMS, "")
def settle(table: Table, down: SettingDown, ruling: Ruling) -> Outcome:
    ship, result = (
        recall_ship(table, down.ship),
        landing.touchdown(down.rolled.net) if down.rolled else Touchdown.LANDED,
    )
    problem = (ruling.kind or landing.roll_problem(table.dice)) if result is Touchdown.PROBLEM else None
    wear.harm(ship, hull=(damage := landing.touchdown_damage(result, problem)))
    ship.drop(Approaching)
    ship.put(Landed())
    if result is Touchdown.GEAR_FAILURE or problem == landing.GEAR_FAULT:
        ship.put(GearFault() if problem else GearFailure())
    ship.velocity_kms, position = 0, ship.position
    position.remaining_au, position.in_space, position.window, position.window_au = 0, False, None, None
    title = f"Down, with a problem: {problem}" if problem else "Landing gear failure" if damage else "Landed"
    lines = [f"{ship.name} sets down: {down.surface}.", f"It takes {damage} Hull Damage." * bool(damage)]
    lines += ["The ground may be damaged."] * bool(down.rolled and result is Touchdown.LANDED)
    fields = [rolled_field("Landing", down.rolled)] if down.rolled else []
    tone = Tone.POOR if problem else Tone.BAD if damage else Tone.GOOD
    facts: Facts = {"outcome": result.value, "hull_damage": damage}
    outcome = flown(table, ship, Card(title, lines, list(fields), tone, notes=list(down.notes)), facts)
    outcome.waiting = (
        Card("Down, with a problem", lines[:1], fields, tone, notes=list(down.notes)) if problem else None
    )
    return outcome


@look_up
def touchdown_odds(table: Table, command: c.Touchdown) -> Card:
    checks = Checks(table, command)
    ship, _, pool = _site(table, checks, command)
    pool = pool and with_skill(pilot_of(table, ship, command), pool)
    odds = pool.odds(checks.tables.dice).map(landing.touchdown) if pool else Odds.certain(Touchdown.LANDED)
    labels = {
        Touchdown.LANDED: "to land cleanly",
        Touchdown.PROBLEM: "for one problem",
        Touchdown.GEAR_FAILURE: "for gear failure",
    }
    card = checks.preview(
        [(label, odds.of(result)) for result, label in labels.items()],
        {"Landing": pool} if pool else {},
        "landing",
    )
    card.buttons.append(roll_it(command, ship, ship=pin(ship)))
    return card


@action
def take_off(table: Table, command: c.TakeOff) -> Outcome:
    ship = ready_ship(table, command.ship)
    for kind in (Destroyed, Descending, GearFailure, OutOfControl):
        if ship.has(kind):
            raise Refusal(f"{ship.name} cannot take off while it is {kind.label}. {kind.remedy}")
    if not (ship.has(Landed) or ship.has(Approaching)):
        raise Refusal(f"{ship.name} is already in space. /land entry takes it down.")
    ship.drop(Landed, Approaching, Scene, Jolt)
    return flown(table, ship, Card("Back in orbit", tone=Tone.GOOD), {})
