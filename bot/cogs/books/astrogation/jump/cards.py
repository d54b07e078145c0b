"""A jump's card, its line in the log, and what the table sees while its mishap waits."""

from collections.abc import Iterable, Iterator

from bot.cogs.books.astrogation.cards import check_brief, check_fields, side_brief, side_check
from bot.cogs.books.astrogation.jump import commands as c
from bot.cogs.books.astrogation.jump.keeping import keep_jump
from bot.engine.cards import Button, Card, Field, Tone, section
from bot.engine.context import CommandContext
from bot.engine.markup import bold, spare
from bot.play.fittings import stock_notes
from bot.play.offers import carry_skills
from bot.play.showing import shows
from data.models.chart import Course, System
from data.models.ship import Ship
from data.store.view import tag
from rules import units
from rules.astrogation.jump import Fate, Plan
from rules.astrogation.landfall import Jumped, Voyage
from rules.astrogation.legs import Heading
from rules.astrogation.mishaps import Arrival
from rules.astrogation.ship import Stardrive, Torch

_TONES = {Fate.ARRIVED: Tone.GOOD, Fate.DIVERTED: Tone.POOR}


def _headline(ctx: CommandContext, result: Jumped) -> str:
    ending = result.ending
    if ending.fate is Fate.DIVERTED:
        return f"Diverted: {ending.cause}"
    if ending.fate is Fate.HAZARD:
        return f"Hazard: {ending.hazard}"
    if ending.fate is Fate.BURNOUT:
        return "Burnout: nobody moves"
    where = ctx.name(System, result.reached)
    return f"Arrived at {where}" if ending.fate is Fate.ARRIVED else f"Wrong system: {where}"


def company_text(ctx: CommandContext, lead: Ship, others: Iterable[str], towed: str | None) -> str:
    """The ships that this reader knows of. `others` are refs, the tow's among them."""
    parts = [bold(lead.name)]
    for ref in others:
        if ship := ctx.get(Ship, ref.removeprefix("ship:")):
            parts.append(f"{'towing' if ref == towed else 'with'} {ship.name}")
    return ", ".join(parts)


def way_text(ctx: CommandContext, heading: Heading) -> str:
    start = ctx.name(System, heading.origin) if heading.origin else "Here"
    if heading.destination:
        return f"{start} → {ctx.name(System, heading.destination)}"
    return f"{start} → {'off the chart' if heading.distance_pc else 'anywhere but here'}"


def route_text(ctx: CommandContext, heading: Heading, *, blind: bool) -> str:
    course, parts = ctx.get(Course, heading.course), []
    if heading.course and course is None:
        return "By a course of its own"
    if course:
        parts.append(course.name)
    if heading.distance_pc:
        parts.append(units.pc(heading.distance_pc))
    if course and heading.wormholes:
        parts.append(units.count(heading.wormholes, "wormhole"))
    if blind:
        parts.append("blind")
    return " · ".join(parts)


def reach_note(plan: Plan, unassisted: tuple[str, ...]) -> str:
    nobody = f"\nNo {' or '.join(unassisted)} to assist" if unassisted else ""
    return f"Reach is {units.pc(plan.reach_pc)}{nobody}"


def _opening(ctx: CommandContext, ship: Ship, result: Jumped) -> list[str]:
    voyage, heading = result.voyage, result.heading
    company = company_text(ctx, ship, voyage.others_wait_hours, voyage.towed)
    if heading is None:
        return [company]
    return [f"{company}: {way_text(ctx, heading)}", route_text(ctx, heading, blind=voyage.blind)]


def _roll_fields(result: Jumped) -> list[Field]:
    voyage, roll, fields = result.voyage, result.roll, []
    if roll:
        bonus = f" (includes {units.signed(roll.plan.malf_bonus)})" if roll.plan.malf_bonus else ""
        malf = f"{'Met' if roll.check.roll >= roll.malf else 'Under'} Malf {roll.malf}{bonus}"
        fields = check_fields(
            roll.check, roll_note=malf, target_note=reach_note(roll.plan, voyage.unassisted)
        )
    if voyage.assists:
        fields.append(section("Assists", *map(side_check, voyage.assists)))
    if voyage.tuning:
        fields.append(section("Tuning for the tow", side_check(voyage.tuning)))
    return fields


def _mishap_lines(result: Jumped) -> Iterator[str]:
    ending = result.ending
    if result.remaining_pc:
        yield f"Dropped out {ending.sevenths}/7 of the way, {units.pc(result.remaining_pc)} short"
    elif ending.scatter_pc:
        turn = f"{60 * (ending.direction - 1)}° clockwise" if ending.direction > 1 else "straight on"
        yield f"Thrown {units.pc(ending.scatter_pc)}, {turn}"
    if ending.position:
        yield f"Position roll: {ending.position.roll} against {ending.position.task.target}"
    if ending.hazard:
        yield f"Evasive Piloting is needed: {ending.hazard}"


def _arrival_field(voyage: Voyage, arrival: Arrival) -> Field:
    around, across = arrival.direction
    return section(
        f"ETA {units.duration(arrival.eta_hours)} at {units.figure(voyage.accel_g)} G",
        f"{units.au(arrival.miss_au)} off",
        f"Bearing {around} o'clock, pitch {across} o'clock",
        f"Drive fingerprint: {voyage.fingerprint}",
        f"Its wave gets there in {units.duration(arrival.wave_hours)}",
    )


def _roll_brief(ctx: CommandContext, ship: Ship, result: Jumped, opening: str) -> list[str]:
    voyage, roll = result.voyage, result.roll
    others = sum(ctx.get(Ship, ref.removeprefix("ship:")) is not None for ref in voyage.others_wait_hours)
    lines = [spare(opening, bold(ship.name) + (f" and {others} more" if others else ""))]
    if roll:
        lines += check_brief(roll.check, f", met Malf {roll.malf}" if roll.check.roll >= roll.malf else "")
    if voyage.tuning:
        lines.append(side_brief("Tow", voyage.tuning))
    return lines


def _ending_brief(ship: Ship, result: Jumped) -> Iterator[str]:
    ending, took = result.ending, f"Took {units.duration(result.voyage.prep_minutes / 60)}"
    if result.remaining_pc:
        yield f"Dropped out {units.rough_pc(result.remaining_pc)} short"
    elif ending.scatter_pc:
        yield f"Thrown {units.rough_pc(ending.scatter_pc)}"
    if ending.hazard:
        yield spare(f"Evasive Piloting is needed: {ending.hazard}")
    if arrival := ending.arrival:
        off = f"{units.rough_au(arrival.miss_au)} off, " if ship.stock else ""  # else its position says
        yield spare(f"{took} · {off}ETA {units.duration(arrival.eta_hours)}", took)
    else:
        yield took


def _next_leg(ctx: CommandContext, ship: Ship) -> list[Button]:
    """A jump that a route's button made leads back to the route."""
    command = ctx.command
    if not (isinstance(command, c.Jump) and command.bound_for):
        return []
    options = {"to": command.bound_for, "drive": Stardrive.key} | command.given(
        "time", "equipment", "modifier"
    )
    if ship.stock:
        return carry_skills(ctx, [Button("Next leg", "route", options)])
    return carry_skills(ctx, [Button("Next leg", "route", options | {"ship": tag(ship)}, ship.ref)])


def _waiting(ctx: CommandContext, ship: Ship, result: Jumped) -> Card:
    card = Card(f"Mishap for {ship.name}", _opening(ctx, ship, result), _roll_fields(result), Tone.POOR)
    card.brief = _roll_brief(ctx, ship, result, card.lines[0])
    return card


def _story(ctx: CommandContext, ship: Ship, result: Jumped) -> str:
    voyage, roll = result.voyage, result.roll
    verb = "jumps blind" if voyage.blind else "recovers its course" if voyage.recovering else "jumps"
    way = f", {way_text(ctx, result.heading)}" if result.heading else ""
    rolled = f" ({roll.check.roll} against {roll.check.task.target})" if roll else ""
    company = company_text(ctx, ship, voyage.others_wait_hours, voyage.towed)
    return f"{company} {verb}{way}{rolled}. {_headline(ctx, result)}."


@shows("jump", story=_story, waiting=_waiting, keep=keep_jump)
def jump_card(ctx: CommandContext, ship: Ship, result: Jumped) -> Card:
    ending, opening, fields = result.ending, _opening(ctx, ship, result), _roll_fields(result)
    if lines := list(_mishap_lines(result)):
        fields.append(section("Mishap", *lines))
    if ending.arrival:
        fields.append(_arrival_field(result.voyage, ending.arrival))
    return Card(
        _headline(ctx, result),
        opening,
        fields,
        Tone.BAD if ending.hazard else _TONES.get(ending.fate, Tone.BAD),
        _next_leg(ctx, ship) if ending.fate is Fate.ARRIVED else [],
        notes=[
            f"Prepared in {units.duration(result.voyage.prep_minutes / 60)}",
            *stock_notes(ship, Stardrive, Torch),
        ],
        brief=[*_roll_brief(ctx, ship, result, opening[0]), *_ending_brief(ship, result)],
    )
