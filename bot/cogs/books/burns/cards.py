"""What this book's cards share: the tank, the call for high-G checks, and a 2d6 check."""

from bot.cogs.books.burns import commands as c
from bot.engine.cards import Button, Field, Tone, breakdown, faces, inline, section
from bot.engine.context import CommandContext
from bot.engine.markup import bold, spare
from bot.play.books import Offer
from bot.play.fittings import fuel_gauge, heading
from bot.play.offers import open_buttons
from data.models.ship import Ship
from rules import units
from rules.burns.checks import Throw, Thrown
from rules.burns.drive import Gauges
from rules.burns.high_g import band_at
from rules.burns.ship import Rocket
from rules.burns.trips import points_to_stop
from rules.modifiers import Modifier
from rules.space.hull import Airframe, Wear


def rocket_field(ship: Ship) -> Field:
    state = ship.state
    rocket, wear = state.fitted(Rocket), state.part_or_stock(Wear)
    thrust, tons = units.figure(rocket.thrust), units.figure(rocket.tons)
    return section(
        heading(ship, Rocket, Rocket.title),
        f"Thrust {thrust}, Jump-{rocket.jump}, {tons} tons, TL {rocket.tl}",
        f"Fuel {fuel_gauge(ship, Rocket)}",
        f"Hull Damage {wear.hull} of {state.fitted(Airframe).hull}" if wear.hull else "",
        "Coasting: the crew are in microgravity" if state.velocity_kms else "",
    )


def tank_field(gauges: Gauges, thrust: float = 0) -> Field:
    rocket = gauges.rocket
    lines = [f"{units.gauge(gauges.points, rocket.tank)} {rocket.fuel_text(gauges.points)}"]
    if needed := points_to_stop(gauges.velocity_kms):
        burns = units.count(rocket.burns(needed), "burn")
        lines.append(
            f"Stopping takes {burns}"
            if gauges.can_stop
            else f"Warning: too little fuel is left to stop, which takes {burns}"
        )
    if band_at(thrust):
        lines.append(f"{units.figure(thrust)} G calls for /burn gloc")
    return section("Fuel", *lines)


def tank_brief(gauges: Gauges, thrust: float = 0) -> list[str]:
    rocket = gauges.rocket
    fuel = (
        f"Fuel: {units.rough(rocket.burns(gauges.points))} of {units.rough(rocket.burns(rocket.tank))} burns"
    )
    if needed := points_to_stop(gauges.velocity_kms):
        stopping = f"{fuel}, {units.rough(rocket.burns(needed))} to stop"
        fuel = spare(stopping, fuel) if gauges.can_stop else f"{fuel}, {bold('too little to stop')}"
    return [fuel, f"{units.figure(thrust)} G calls for /burn gloc"] if band_at(thrust) else [fuel]


def high_g_buttons(ctx: CommandContext, ship: Ship, thrust: float, hours: float) -> list[Button]:
    """The crew's checks, for a burn above 1 G."""
    if thrust <= 1 or not hours:
        return []
    minutes = min(max(round(hours * 60, 1), c.LEAST_MINUTES), c.MOST_MINUTES)
    options = {"g": thrust, "minutes": minutes, "crew": bool(ship.crew)}
    return open_buttons(ctx, ship, [Offer("High-G checks", c.Gloc.verb, options)])


def tone(dire: bool, setback: bool) -> Tone:
    if dire:
        return Tone.BAD
    return Tone.POOR if setback else Tone.GOOD


def thrown_field(who: str, thrown: Thrown) -> Field:
    total, edge = thrown.roll + thrown.throw.dm, thrown.throw.edge
    title = f"{who}: {total} against {thrown.throw.target}, Effect {units.signed(thrown.effect)}"
    dice = (
        f"{', '.join(map(str, thrown.faces))} with a {edge}, keeping {thrown.roll}"
        if edge
        else faces(thrown.faces)
    )
    return section(title, f"Rolled {dice}", _dms(thrown.throw))


def thrown_brief(who: str, thrown: Thrown) -> str:
    throw = thrown.throw
    rolled = f"{who} {bold(thrown.roll + throw.dm)} vs {throw.target}"
    dice = f"{thrown.roll} with a {throw.edge}" if throw.edge else f"rolled {thrown.roll}"
    return f"{rolled}: {inline(dice, (Modifier(throw.label, throw.skill), *throw.modifiers))}"


def throw_field(who: str, throw: Throw) -> Field:
    title = f"{who}: 2D {units.signed(throw.dm)} against {throw.target}"
    return section(title, _dms(throw), f"With a {throw.edge}" if throw.edge else "")


def _dms(throw: Throw) -> str:
    return breakdown(f"{units.signed(throw.skill)} {throw.label}", throw.modifiers)
