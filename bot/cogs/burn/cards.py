import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.cogs.burn.drive import burns_left, points_left
from bot.core import units
from bot.core.cards import Card, Field, Tone, breakdown, chances, faces, section
from bot.core.markup import bold
from bot.core.ships import fitted, heading, stock_notes
from data.models.crew import Character
from data.models.ship import Ship
from rules.burns import jumps, refit
from rules.burns.attacks import Blast, hit_odds
from rules.burns.checks import Throw, Thrown
from rules.burns.high_g import GM_DECIDES_G, Harm, Ordeal
from rules.burns.ship import Rocket
from rules.burns.trips import Burn, Trip, points_to_stop
from rules.ships import Adrift

ADVICE = (
    "Most crews use 3. In a secure system some risk 4 or 5; in a wild one, 1 or 2 keeps fuel for trouble."
)


class Planned(NamedTuple):
    ship: Ship
    distance_km: float
    thrust: float
    asked: int
    trip: Trip
    others: list[Trip]
    points: float  # in the tank beforehand


def gauge(ship: Ship) -> str:
    rocket = fitted(ship, Rocket)
    full = units.figure(rocket.tank / rocket.thrust)
    return f"{units.gauge(points_left(ship), rocket.tank)} {units.figure(burns_left(ship))} of {full} burns"


def rocket_field(ship: Ship) -> Field:
    rocket = fitted(ship, Rocket)
    return section(
        heading(ship, Rocket, "Reaction drive"),
        f"Thrust {units.figure(rocket.thrust)}, Jump-{rocket.jump}, {units.figure(rocket.tons)} tons, TL {rocket.tl}",
        f"Fuel {gauge(ship)}",
        "Coasting: the crew are in microgravity" * bool(ship.velocity_kms),
    )


def _stopping(ship: Ship, velocity_kms: float, points: float) -> str:
    needed = points_to_stop(velocity_kms)
    burns = units.count(needed / fitted(ship, Rocket).thrust, "burn")
    return (
        ""
        if not needed
        else f"Stopping takes {burns}"
        if needed <= points
        else f"Warning: too little fuel is left to stop, which takes {burns}"
    )


def _tank(ship: Ship, thrust: float = 0) -> Field:
    hard = f"{units.figure(thrust)} G calls for /burn gloc" * (thrust >= 2)
    return section("Fuel", gauge(ship), _stopping(ship, ship.velocity_kms, points_left(ship)), hard)


def _notes(ship: Ship) -> list[str]:
    return [] if ship.stock else stock_notes(ship, Rocket)


def _trip_lines(planned: Planned) -> list[str]:
    trip = planned.trip
    legs = [
        (trip.up_hours, "burning"),
        (trip.coast_hours, "coasting in microgravity"),
        (trip.down_hours, "braking"),
    ]
    return [
        f"{bold(planned.ship.name)}: {units.figure(planned.distance_km)} km, at up to {units.figure(trip.top_kms)} km/s",
        ", ".join(f"{units.duration(hours)} {what}" for hours, what in legs if hours),
        f"It is too short for {planned.asked} burns, so {trip.burns} it is." * (trip.burns < planned.asked),
    ]


def _comparison(planned: Planned) -> Field:
    def line(trip: Trip) -> str:
        spare = (planned.points - trip.points_to_rest) / fitted(planned.ship, Rocket).thrust
        reserve = f"{units.figure(spare)} spare" if spare >= 0 else "cannot stop"
        text = f"{units.count(trip.burns, 'burn')}: {units.duration(trip.hours)}, {reserve}"
        return bold(text) if trip.burns == planned.trip.burns else text

    return section("Burns compared, with the reserve once stopped", *map(line, planned.others), ADVICE)


def trip_card(planned: Planned) -> Card:
    title = (
        f"{'There' if planned.trip.down_hours else 'Passing there'} in {units.duration(planned.trip.hours)}"
    )
    fields = [_tank(planned.ship, planned.thrust), _comparison(planned)]
    return Card(title, _trip_lines(planned), fields, Tone.GOOD, notes=_notes(planned.ship))


def trip_preview(planned: Planned) -> Card:
    title = f"{units.duration(planned.trip.hours)} with {units.count(planned.trip.burns, 'burn')}"
    return Card(title, _trip_lines(planned), [_comparison(planned), _tank(planned.ship, planned.thrust)])


def _speed(velocity_kms: float) -> str:
    return f"{units.figure(velocity_kms)} km/s" if velocity_kms else "rest"


def burn_card(ship: Ship, burn: Burn, thrust: float, fall: Sequence[int]) -> Card:
    lines = [f"{bold(ship.name)} burns for {units.duration(burn.hours)} at Thrust {units.figure(thrust)}"]
    fields = [_tank(ship, thrust)]
    if fall:
        fields.append(
            section(f"No warning: {sum(fall)} damage", f"{faces(fall)}, to anyone who was not secured")
        )
    short = points_to_stop(ship.velocity_kms) > points_left(ship)
    tone = Tone.BAD if ship.has(Adrift) else Tone.POOR if short or fall else Tone.GOOD
    return Card(
        f"{'Adrift' if ship.has(Adrift) else 'Now'} at {_speed(ship.velocity_kms)}",
        lines,
        fields,
        tone,
        notes=_notes(ship),
    )


def burn_preview(ship: Ship, burn: Burn, thrust: float, fall_dice: int) -> Card:
    left = points_left(ship) - burn.points
    lines = [
        f"{bold(ship.name)} would have {units.count(left / fitted(ship, Rocket).thrust, 'burn')} left.",
        _stopping(ship, burn.velocity_kms, left),
        f"Anyone not secured takes {fall_dice}D: {fall_dice} to {6 * fall_dice}." * bool(fall_dice),
    ]
    return Card(
        f"{units.percent(1)}: at {_speed(burn.velocity_kms)} after {units.duration(burn.hours)}", lines
    )


def _dms(throw: Throw) -> str:
    return breakdown(f"{units.signed(throw.skill)} {throw.label}", throw.modifiers)


def _dice(thrown: Thrown) -> str:
    edge = thrown.throw.edge
    return (
        f"{', '.join(map(str, thrown.faces))} with a {edge}, keeping {thrown.roll}"
        if edge
        else faces(thrown.faces)
    )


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


def jump_card(ship: Ship, summary: str, passage: jumps.Passage) -> Card:
    fields = [thrown_field("Plot", passage.plot)]
    if not passage.jumped:
        return Card(
            "No jump: the plot fails", [summary, "It took 30 min, as will another try."], fields, Tone.POOR
        )
    fields += [thrown_field("Heading", passage.heading)] if passage.heading else []
    fields += [
        section(f"{passage.hours} h in jump", f"{jumps.BASE_HOURS} + {faces(passage.duration)}"),
        _tank(ship),
    ]
    burns = passage.correction_burns
    title = f"Out of jump, off course by {units.count(burns, 'burn')}" if burns else "Out of jump, on course"
    tone = Tone.BAD if ship.has(Adrift) else Tone.POOR if burns else Tone.GOOD
    return Card(title, [summary], fields, tone, notes=_notes(ship))


def jump_preview(summary: str, plot: Throw, pilot: Throw | None) -> Card:
    odds = jumps.passage_odds(plot, pilot)
    counts = sorted(burns for burns, _ in odds if burns is not None)
    rows = [
        (f"{units.count(burns, 'correction burn')}" if burns else "on course", odds.of(burns))
        for burns in counts
    ]
    fields = [section("Odds", chances([*rows, ("no jump", odds.of(None))])), throw_field("Plot", plot)]
    return Card(
        f"{units.percent(1 - odds.of(None))} to jump",
        [summary],
        fields + ([throw_field("Heading", pilot)] if pilot else []),
    )


def _harm(harm: Harm) -> str:
    parts = [
        "unconscious" * harm.unconscious,
        f"DM{units.signed(harm.penalty)}" * bool(harm.penalty),
        "END −1 for good" * harm.end_lost,
    ]
    return ", then ".join(filter(None, parts[:2])) + f", {parts[2]}" * harm.end_lost or "no effect"


def _felt(g: float, felt: float) -> str:
    return f"{units.figure(g)} G" + f", felt as {units.figure(felt)} G" * (felt != g)


def _why_unrolled(ordeal: Ordeal) -> str:
    if not ordeal.checks:
        return "Too gentle for a check"
    if ordeal.felt_g >= GM_DECIDES_G:
        return "The GM decides at this G. The bot proposes the table's worst result"
    return (
        "Only a trained pilot can try at this G"
        if ordeal.pilot is None
        else f"Pilot {ordeal.pilot} passes with no roll"
    )


def ordeal_field(character: Character | None, ordeal: Ordeal, harm: Harm, rolls: Sequence[Thrown]) -> Field:
    title = f"{character.name if character else 'Result'}: {_harm(harm)}"
    if not rolls:
        return section(title, _why_unrolled(ordeal))
    first = thrown_field("First check" if len(rolls) > 1 else "Check", rolls[0])
    later = ", ".join(f"{thrown.roll} ({units.signed(thrown.effect)})" for thrown in rolls[1:])
    return section(title, first.name, first.text, later and f"Then rolls (Effects): {later}")


def gloc_card(g: float, felt: float, worst: Harm, fields: list[Field]) -> Card:
    title = (
        "Blackout"
        if worst.unconscious
        else f"Strained: DM{units.signed(worst.penalty)}"
        if worst.penalty
        else "No ill effect"
    )
    lasts = "A penalty lasts until an hour has passed at 1 G or less." * bool(worst.penalty)
    return Card(
        title,
        [_felt(g, felt), lasts],
        fields,
        Tone.BAD if worst.unconscious else Tone.POOR if worst.penalty else Tone.GOOD,
    )


def gloc_preview(g: float, ordeals: Sequence[tuple[Character | None, Ordeal]]) -> Card:
    fields, awake = [], []
    for character, ordeal in ordeals:
        odds, throw = ordeal.odds(), throw_field(units.count(ordeal.checks, "check"), ordeal.throw(Harm()))
        awake.append(odds.chance(lambda harm: not harm.unconscious))
        how = [_why_unrolled(ordeal)] if ordeal.unrolled is not None else [throw.name, throw.text]
        rows = [
            (_harm(harm), chance)
            for harm, chance in sorted(odds, key=lambda row: (row[0].unconscious, -row[0].penalty))
        ]
        fields.append(section(character.name if character else "Odds", chances(rows), *how))
    title = f"{units.percent(math.prod(awake, start=Fraction(1)))} that nobody blacks out"
    return Card(title, [_felt(g, ordeals[0][1].felt_g)], fields)


def attack_card(ship: Ship, summary: str, blast: Blast) -> Card:
    fields = [
        thrown_field("Attacker", blast.attack),
        *([thrown_field("Defender", blast.defence)] if blast.defence else []),
    ]
    shown = faces(blast.damage[:30]) + " + …" * (len(blast.damage) > 30)
    fields += [section(f"Damage: {len(blast.damage):,}D", shown), _tank(ship)]
    docking = (
        "The target may still dock, grapple or board."
        if blast.docking_allowed
        else "Nobody can dock, grapple or board this turn."
    )
    title = f"Hit for {sum(blast.damage):,}" if blast.hit else "Evaded" if blast.defence else "Missed"
    return Card(title, [summary, docking], fields, Tone.GOOD if blast.hit else Tone.POOR, notes=_notes(ship))


def attack_preview(summary: str, attack: Throw, defence: Throw | None, dice: int, *, may_hold: bool) -> Card:
    rows = [("to hit if it holds course", hit_odds(attack, None).chance())] * may_hold
    rows += [("to hit if it evades", hit_odds(attack, defence).chance())] if defence else []
    lines = [
        summary,
        *(f"{units.percent(chance)} {label}" for label, chance in rows[1:]),
        f"A hit does {dice:,}D, averaging {units.figure(dice * 3.5)}.",
    ]
    fields = [throw_field("Attacker", attack), *([throw_field("Defender", defence)] if defence else [])]
    return Card(f"{units.percent(rows[0][1])} {rows[0][0]}", lines, fields)


def refit_card(rocket: Rocket, old_cost: float | None, old_tons: float, new_tons: float) -> Card:
    fuel, cargo = refit.fuel_tons(rocket), refit.cargo_change_tons(rocket, old_tons, new_tons)
    build = f"{units.figure(rocket.tons)} tons, Thrust {units.figure(rocket.thrust)} for {units.duration(rocket.hours)}, TL {rocket.tl}"
    cost = (
        "a tenth of the maneuver drive's" if old_cost is None else units.figure(refit.drive_cost(old_cost), 6)
    )
    lines = [
        build,
        f"{units.count(rocket.advantages, 'Advantage')}: {20 * rocket.advantages}% less fuel"
        * bool(rocket.advantages),
        f"Drive cost: {cost}",
        "Build it on a non-gravity hull." * refit.non_gravity_hull(rocket),
        "It needs acceleration seats or benches." * refit.needs_seats(rocket),
    ]
    sums = f"{units.figure(old_tons)} freed − {units.figure(new_tons)} for the drive − {units.figure(fuel, 6)} of fuel"
    change = section(f"Cargo: {units.figure(abs(cargo), 6)} tons {'lost' if cargo < 0 else 'gained'}", sums)
    return Card(f"{units.figure(fuel, 6)} tons of fuel", lines, [change])
