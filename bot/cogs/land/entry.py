"""Entering an atmosphere, and falling through it."""

from bot.cogs.land import commands as c
from bot.cogs.land.flight import approach_extras, flown, handling, pilot_of
from bot.cogs.surface import wear
from bot.cogs.surface.options import ASTROGATION
from bot.cogs.surface.rolling import Checks, Who, own_extras, with_skill
from bot.cogs.surface.tables import row
from bot.core.cards import Card, Tone, roll_it
from bot.core.commands import action, look_up
from bot.core.crew import hand, hand_of, seated
from bot.core.outcome import Outcome
from bot.core.ships import fitted, pin, ready_ship, use_fitting
from bot.core.table import Table
from data.models.pending import Facts
from data.models.ship import Ship
from rules.errors import Refusal
from rules.ships import Activity
from rules.surface import landing
from rules.surface.landing import Grade
from rules.surface.pools import Pool
from rules.surface.ship import Airframe, Approaching, Descending, Landed, OutOfControl, Scene

_TONES = {Grade.NORMAL: Tone.GOOD, Grade.ROUGH: Tone.POOR, Grade.SEVERE: Tone.BAD}


def _plotter(table: Table, ship: Ship, command: c.Entry) -> Who:
    """With no navigator, the pilot plots: by their own Astrogation if the sheet has it."""
    found = hand(table, ship, ASTROGATION, command.skill) or hand_of(
        table, seated(table, ship, "pilot"), ASTROGATION, None
    )
    return (lambda: found) if found else pilot_of(table, ship, command)


def _pools(table: Table, checks: Checks, command: c.Entry) -> tuple[Ship, Pool, Pool, Pool]:
    ship = ready_ship(table, command.ship, Activity.ENTER)
    atmosphere, level = row("atmosphere", command.atmosphere, checks.tables.entry.atmospheres)
    airframe = use_fitting(table, ship, Airframe)
    dice = landing.entry_dice(checks.tables, atmosphere, airframe)
    name = f"{level}, for {atmosphere} air" + " and a limited hull" * (airframe.atmospheric == "limited")
    fly = checks.pool(name, *approach_extras(table, ship, command, command.weather), dice=dice)
    return (
        ship,
        checks.pool(landing.plot_difficulty(command.charted)),
        fly,
        checks.pool("average", *handling(ship)),
    )


@action
def enter(table: Table, command: c.Entry) -> Outcome:
    checks = Checks(table, command)
    ship, plot, fly, recover = _pools(table, checks, command)
    pilot = pilot_of(table, ship, command)
    angle = landing.angle(checks.make("Plot", _plotter(table, ship, command), plot).net)
    grade = landing.entry_grade(checks.make("Entry", pilot, fly.plus(*angle.extras)).net)
    falling = grade is Grade.SEVERE and not checks.make("Recovery", pilot, recover).net.passed
    wear.harm(ship, hull=grade.hull_damage, heat=grade.heat)
    if grade is not Grade.NORMAL:
        ship.put(Scene(banes=(ship.part(Scene) or Scene()).banes + 1))
    ship.drop(Approaching)
    ship.put(Descending() if falling else Approaching())
    ship.velocity_kms = 0
    cost = f"{grade.heat} Heat" + f" and {grade.hull_damage} Hull Damage" * grade.hull_damage
    lines = [f"{ship.name} takes {cost}." if grade.heat else f"{ship.name} is on a controlled approach."]
    title = f"{grade.capitalize()} entry" + ": Uncontrolled Descent" * falling
    card = Card(
        title,
        lines,
        checks.fields,
        _TONES[grade],
        notes=checks.notes("entry", *["weather"] * bool(command.weather)),
    )
    facts: Facts = {"plot_difficulty": plot.difficulty, "plot_boons": angle.boons, "plot_banes": angle.banes}
    facts |= {
        "outcome": grade.value,
        "heat": grade.heat,
        "hull_damage": grade.hull_damage,
        "descending": falling,
    }
    return flown(table, ship, card, facts)


@look_up
def entry_odds(table: Table, command: c.Entry) -> Card:
    checks = Checks(table, command)
    ship, plot, fly, recover = _pools(table, checks, command)
    pilot = pilot_of(table, ship, command)
    plot, fly = with_skill(_plotter(table, ship, command), plot), with_skill(pilot, fly)
    odds = landing.entry_odds(plot, fly, with_skill(pilot, recover), checks.tables.dice)
    rows = [
        (f"for a {grade} entry" + ", then control" * (grade is Grade.SEVERE), odds.of((grade, False)))
        for grade in Grade
    ]
    rows.append(("for Uncontrolled Descent", odds.of((Grade.SEVERE, True))))
    card = checks.preview(rows, {"Plot": plot, "Entry, before the plot's dice": fly}, "entry")
    card.buttons.append(roll_it(command, ship, ship=pin(ship)))
    return card


def _falling(table: Table, checks: Checks, command: c.Regain) -> tuple[Ship, Descending, Pool]:
    ship = ready_ship(table, command.ship)
    descent = Descending() if ship.stock else ship.part(Descending)
    if descent is None:
        raise Refusal(f"{ship.name} is not in Uncontrolled Descent. /ship show says what it can do.")
    return ship, descent, checks.pool("average", *handling(ship), *own_extras(command))


@action
def regain(table: Table, command: c.Regain) -> Outcome:
    checks = Checks(table, command)
    ship, descent, pool = _falling(table, checks, command)
    passed = checks.make("Regain Control", pilot_of(table, ship, command), pool).net.passed
    band, before, lines = descent.band - (not passed), wear.hull_damage(ship), list[str]()
    ship.drop(Descending)
    if passed:
        ship.put(Approaching(band=band))
        lines += ["Its systems still need /ship repair before it can do more."] * ship.has(OutOfControl)
    elif band:
        ship.put(Descending(band=band))
    else:
        lines = wear.crash(ship, fitted(ship, Airframe).speed, checks.tables)
        ship.put(Landed())
    height = f"{checks.tables.bands[band].name} altitude"
    title = f"Control regained at {height}" if passed else f"Still falling: {height}" if band else "Crashed"
    card = Card(
        title,
        lines,
        checks.fields,
        Tone.GOOD if passed else Tone.BAD,
        notes=checks.notes("bands", *["crash"] * (not band)),
    )
    facts: Facts = {
        "descending": ship.has(Descending),
        "crashed": not band,
        "hull_damage": wear.hull_damage(ship) - before,
    }
    return flown(table, ship, card, facts, crashed=not band)


@look_up
def regain_odds(table: Table, command: c.Regain) -> Card:
    checks = Checks(table, command)
    ship, descent, pool = _falling(table, checks, command)
    pilot = pilot_of(table, ship, command)
    chance = checks.chance(pilot, pool)
    rows = [
        ("to regain control now", chance),
        (f"to fail all {descent.band} tries and crash", (1 - chance) ** descent.band),
    ]
    card = checks.preview(rows, {"Regain Control": with_skill(pilot, pool)})
    card.buttons.append(roll_it(command, ship, ship=pin(ship)))
    return card
