"""What this book's cards share: the tank, and a 2d6 check."""

from bot.cogs.books.burns.drive import burns_left, points_left
from bot.engine.cards import Field, Tone, breakdown, faces, section
from bot.play.fittings import fitted, heading, stock_notes
from data.models.ship import Ship
from rules import units
from rules.burns.checks import Throw, Thrown
from rules.burns.high_g import band_at
from rules.burns.ship import Rocket
from rules.burns.trips import points_to_stop


def gauge(ship: Ship) -> str:
    rocket = fitted(ship, Rocket)
    full = units.figure(rocket.tank / rocket.thrust)
    return f"{units.gauge(points_left(ship), rocket.tank)} {units.figure(burns_left(ship))} of {full} burns"


def rocket_field(ship: Ship) -> Field:
    rocket = fitted(ship, Rocket)
    thrust, tons = units.figure(rocket.thrust), units.figure(rocket.tons)
    return section(
        heading(ship, Rocket, "Reaction drive"),
        f"Thrust {thrust}, Jump-{rocket.jump}, {tons} tons, TL {rocket.tl}",
        f"Fuel {gauge(ship)}",
        "Coasting: the crew are in microgravity" * bool(ship.velocity_kms),
    )


def stopping(ship: Ship, velocity_kms: float, points: float) -> str:
    if not (needed := points_to_stop(velocity_kms)):
        return ""
    burns = units.count(needed / fitted(ship, Rocket).thrust, "burn")
    if needed > points:
        return f"Warning: too little fuel is left to stop, which takes {burns}"
    return f"Stopping takes {burns}"


def high_g_warning(thrust: float) -> str:
    return f"{units.figure(thrust)} G calls for /burn gloc" if band_at(thrust) else ""


def tank_field(ship: Ship, thrust: float = 0) -> Field:
    to_stop = stopping(ship, ship.velocity_kms, points_left(ship))
    return section("Fuel", gauge(ship), to_stop, high_g_warning(thrust))


def tone(dire: bool, setback: bool) -> Tone:
    if dire:
        return Tone.BAD
    return Tone.POOR if setback else Tone.GOOD


def drive_notes(ship: Ship) -> list[str]:
    return [] if ship.stock else stock_notes(ship, Rocket)


def _dms(throw: Throw) -> str:
    return breakdown(f"{units.signed(throw.skill)} {throw.label}", throw.modifiers)


def _dice(thrown: Thrown) -> str:
    if edge := thrown.throw.edge:
        return f"{', '.join(map(str, thrown.faces))} with a {edge}, keeping {thrown.roll}"
    return faces(thrown.faces)


def thrown_field(who: str, thrown: Thrown) -> Field:
    total = thrown.roll + thrown.throw.dm
    title = f"{who}: {total} against {thrown.throw.target}, Effect {units.signed(thrown.effect)}"
    return section(title, f"Rolled {_dice(thrown)}", _dms(thrown.throw))


def throw_field(who: str, throw: Throw) -> Field:
    return section(
        f"{who}: 2D {units.signed(throw.dm)} against {throw.target}",
        _dms(throw),
        throw.edge and f"With a {throw.edge}",
    )
