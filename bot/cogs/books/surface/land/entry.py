"""Entering an atmosphere, and falling through it."""

from bot.cogs.books.surface import wear
from bot.cogs.books.surface.land import cards
from bot.cogs.books.surface.land import commands as c
from bot.cogs.books.surface.land.flight import approach_extras, flown, handling, pilot_of, ship_in_orbit
from bot.cogs.books.surface.options import ASTROGATION
from bot.cogs.books.surface.rolling import Checks, Who, offering, own_extras, passes, with_skill
from bot.cogs.books.surface.tables import row
from bot.engine.cards import Card, Tone
from bot.engine.commands import action, look_up
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from bot.play.crew import hand, hand_of, seated
from bot.play.fittings import fitted, use_fitting
from bot.play.ships import ready_ship
from data.models.pending import Facts
from data.models.ship import Ship
from rules.errors import Refusal
from rules.space.parts import Activity
from rules.surface import landing
from rules.surface.landing import Grade
from rules.surface.pools import Pool
from rules.surface.ship import Airframe, Approaching, Descending, Scene


def _plotter(table: Table, ship: Ship, command: c.Entry) -> Who:
    """With no navigator, the pilot plots: by their own Astrogation if the sheet has it."""
    found = hand(table, ship, ASTROGATION, command.skill) or hand_of(
        table, seated(table, ship, "pilot"), ASTROGATION, None
    )
    return (lambda: found) if found else pilot_of(table, ship, command)


def _pools(table: Table, checks: Checks, command: c.Entry) -> tuple[Ship, Pool, Pool, Pool]:
    ship = ship_in_orbit(table, command.ship, Activity.ENTER)
    atmosphere, level = row("atmosphere", command.atmosphere, checks.tables.entry.atmospheres)
    airframe = use_fitting(table, ship, Airframe)
    dice = landing.entry_dice(checks.tables, atmosphere, airframe)
    name = f"{level}, for {atmosphere} air"
    if airframe.atmospheric == "limited":
        name += " and a limited hull"
    checks.cite("entry")
    plot = checks.pool(landing.plot_difficulty(command.charted))
    fly = checks.pool(name, *approach_extras(ship, command, checks.weather(command.weather)), dice=dice)
    return ship, plot, fly, checks.pool("average", *handling(ship))


@action
def enter(table: Table, command: c.Entry) -> Outcome:
    checks = Checks(table, command)
    ship, plot, fly, recover = _pools(table, checks, command)
    pilot = pilot_of(table, ship, command)
    angle = landing.angle(checks.make("Plot", _plotter(table, ship, command), plot).net)
    grade = landing.entry_grade(checks.make("Entry", pilot, fly.plus(*angle.extras)).net)
    falling = grade is Grade.SEVERE and not checks.make("Recovery", pilot, recover).net.passed
    if grade is not Grade.NORMAL:
        ship.put(Scene(banes=(ship.part(Scene) or Scene()).banes + 1))
    ship.drop(Approaching)
    ship.put(Descending() if falling else Approaching())
    ship.velocity_kms = 0
    wear.harm(ship, hull=grade.hull_damage, heat=grade.heat)
    facts: Facts = {
        "plot_difficulty": plot.difficulty,
        "plot_boons": angle.boons,
        "plot_banes": angle.banes,
        "outcome": grade.value,
        "heat": grade.heat,
        "hull_damage": grade.hull_damage,
        "descending": ship.has(Descending),
    }
    return flown(checks, ship, cards.entry_card(ship, grade), facts)


@look_up
def entry_odds(table: Table, command: c.Entry) -> Card:
    checks = Checks(table, command)
    ship, plot, fly, recover = _pools(table, checks, command)
    pilot = pilot_of(table, ship, command)
    plot, fly = with_skill(_plotter(table, ship, command), plot), with_skill(pilot, fly)
    odds = landing.entry_odds(plot, fly, with_skill(pilot, recover), checks.tables.dice)
    card = checks.preview(cards.entry_rows(odds), {"Plot": plot, "Entry, before the plot's dice": fly})
    return offering(card, command, ship)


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
    band, before = descent.band if passed else descent.band - 1, wear.hull_damage(ship)
    if band:
        ship.drop(Descending)
        ship.put(Approaching(band=band) if passed else Descending(band=band))
        checks.cite("bands")
        card = cards.regain_card(ship, checks.tables.bands[band].name)
    else:
        card = Card("Crashed", wear.crash(checks, ship, fitted(ship, Airframe).speed), tone=Tone.BAD)
    facts: Facts = {
        "descending": ship.has(Descending),
        "crashed": not band,
        "hull_damage": wear.hull_damage(ship) - before,
    }
    return flown(checks, ship, card, facts)


@look_up
def regain_odds(table: Table, command: c.Regain) -> Card:
    checks = Checks(table, command)
    ship, descent, pool = _falling(table, checks, command)
    pool = with_skill(pilot_of(table, ship, command), pool)
    chance = pool.odds(checks.tables.dice).chance(passes)
    rows = [
        ("to regain control now", chance),
        ("to fall all the way and crash", (1 - chance) ** descent.band),
    ]
    return offering(checks.preview(rows, {"Check": pool}), command, ship)
