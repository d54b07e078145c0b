from dataclasses import replace
from typing import NamedTuple

from bot.cogs.books.astrogation.cards import check_fields, side_check, target_field
from bot.cogs.books.astrogation.jump.voyage import Fleet, Prepared, Voyage
from bot.engine.cards import Card, Field, Tone, chances, section
from bot.engine.markup import aspect, bold, named, veil
from bot.engine.table import Table
from bot.play.fittings import fitted, stock_notes
from bot.play.positions import state_lines
from data.models.chart import Course, System
from rules import units
from rules.astrogation.checks import EXTRA_TIME, time_factor
from rules.astrogation.jump import Fate, Plan, jump_odds, likely_miss_au
from rules.astrogation.mishaps import Ending
from rules.astrogation.ship import Stardrive, Torch
from rules.astrogation.travel import travel_hours
from rules.modifiers import Modifier

_TONES = {Fate.ARRIVED: Tone.GOOD, Fate.DIVERTED: Tone.POOR}
_FATES = {
    Fate.ARRIVED: "arrives",
    Fate.DIVERTED: "diverted",
    Fate.WRONG_SYSTEM: "wrong system",
    Fate.HAZARD: "hazard",
    Fate.BURNOUT: "the tow burns the drive out",
}


class Flown(NamedTuple):
    voyage: Voyage
    fleet: Fleet
    origin: System | None
    aim: System | None
    course: Course | None
    ending: Ending
    reached: System | None

    def if_located(self, text: str, cover: str = "") -> str:
        return veil(aspect(self.fleet.lead, "position"), text, cover)


def _headline(flown: Flown) -> str:
    ending = flown.ending
    where = flown.if_located(flown.reached.name, "an unknown system") if flown.reached else ""
    if ending.fate is Fate.DIVERTED:
        return f"Diverted: {ending.cause}"
    if ending.fate is Fate.HAZARD:
        return f"Hazard: {ending.hazard}"
    if ending.fate is Fate.BURNOUT:
        return "Burnout: nobody moves"
    return f"Arrived at {where}" if ending.fate is Fate.ARRIVED else f"Wrong system: {where}"


def _company(fleet: Fleet) -> str:
    convoy = "".join(veil(ship.ref, f", with {ship.name}") for ship in fleet.convoy)
    return (
        bold(fleet.lead.name)
        + convoy
        + (veil(fleet.towed.ref, f", towing {fleet.towed.name}") if fleet.towed else "")
    )


def _way(origin: System | None, aim: System | None, plan: Plan) -> str:
    goal = named(aim) if aim else "anywhere but here" if plan.anywhere else "off the chart"
    return f"{named(origin) if origin else 'Here'} → {goal}"


def _route(course: Course | None, plan: Plan, blind: bool) -> str:
    wormholes = units.count(len(course.wormholes), "wormhole") if course and course.wormholes else ""
    parts = [
        course and course.name,
        plan.distance_pc and units.pc(plan.distance_pc),
        wormholes,
        blind and "blind",
    ]
    text = " · ".join(part for part in parts if part)
    return veil(course.ref, text, "By a course of its own") if course else text


def _heading(flown: Flown) -> list[str]:
    plan = flown.voyage.jump.plan
    return [
        _company(flown.fleet) + flown.if_located(f": {_way(flown.origin, flown.aim, plan)}"),
        flown.if_located(_route(flown.course, plan, flown.voyage.blind)),
    ]


def _reach_note(plan: Plan, unassisted: tuple[str, ...]) -> str:
    nobody = f"\nNo {' or '.join(unassisted)} to assist" if unassisted else ""
    return f"Reach is {units.pc(plan.reach_pc)}{nobody}"


def _roll_fields(flown: Flown) -> list[Field]:
    voyage, jump = flown.voyage, flown.voyage.jump
    bonus = f" (includes {units.signed(jump.plan.malf_bonus)})" if jump.plan.malf_bonus else ""
    malf = f"{'Met' if jump.check.roll >= jump.malf else 'Under'} Malf {jump.malf}{bonus}"
    fields = check_fields(
        jump.check, roll_note=malf, target_note=_reach_note(jump.plan, voyage.unassisted), key=voyage.veil
    )
    if jump.assists:
        fields.append(section("Assists", *map(side_check, jump.assists)))
    if jump.tuning:
        fields.append(section("Tuning for the tow", side_check(jump.tuning)))
    return fields


def _ending_fields(table: Table, flown: Flown) -> list[Field]:
    ending, plan, arrival = flown.ending, flown.voyage.jump.plan, flown.ending.arrival
    lines = []
    if ending.sevenths:
        left = (plan.distance_pc or ending.scatter_pc or 0) * (7 - ending.sevenths) / 7
        lines.append(flown.if_located(f"Dropped out {ending.sevenths}/7 of the way, {units.pc(left)} short"))
    elif ending.scatter_pc:
        turn = f"{60 * (ending.direction - 1)}° clockwise" if ending.direction > 1 else "straight on"
        lines.append(flown.if_located(f"Thrown {units.pc(ending.scatter_pc)}, {turn}"))
    if ending.position:
        check = ending.position
        lines.append(veil(flown.voyage.veil, f"Position roll: {check.roll} against {check.task.target}"))
    if ending.hazard:
        lines.append(f"Evasive Piloting is needed: {ending.hazard}")
    fields = [section("Mishap", *lines)] if lines else []
    if arrival:
        drive = fitted(flown.fleet.lead, Stardrive)
        around, across = arrival.direction
        signature = drive.fingerprint or f"{drive.make or 'standard'} torus"
        fields.append(
            section(
                f"ETA {units.duration(arrival.eta_hours)} at {units.figure(plan.accel_g)} G",
                f"{units.au(arrival.miss_au)} off",
                f"Bearing {around} o'clock, pitch {across} o'clock",
                f"Drive fingerprint: {signature}",
                f"Its wave gets there in {units.duration(arrival.wave_hours)}",
            )
        )
    return fields


def jump_card(table: Table, flown: Flown) -> Card:
    lead, plan = flown.fleet.lead, flown.voyage.jump.plan
    fields = _roll_fields(flown) + _ending_fields(table, flown)
    if not lead.stock:
        fields.append(section(f"{lead.name} now", *state_lines(table, lead)))
    notes = [f"Prepared in {units.duration(plan.prep_minutes / 60)}", *stock_notes(lead, Stardrive, Torch)]
    tone = Tone.BAD if flown.ending.hazard else _TONES.get(flown.ending.fate, Tone.BAD)
    return Card(_headline(flown), _heading(flown), fields, tone, notes=notes)


def waiting_card(flown: Flown) -> Card:
    return Card(f"Mishap for {flown.fleet.lead.name}", _heading(flown), _roll_fields(flown), Tone.POOR)


def story(flown: Flown) -> str:
    voyage, check = flown.voyage, flown.voyage.jump.check
    verb = "jumps blind" if voyage.blind else "recovers its course" if voyage.recovering else "jumps"
    way = flown.if_located(f", {_way(flown.origin, flown.aim, voyage.jump.plan)}")
    rolled = veil(voyage.veil, f" ({check.roll} against {check.task.target})")
    return f"{_company(flown.fleet)} {verb}{way}{rolled}. {_headline(flown)}."


def preview_card(table: Table, prepared: Prepared, time: int) -> Card:
    fleet, leg, plan, unassisted = prepared
    odds = jump_odds(plan)
    fates, goal = (
        odds.map(lambda prospect: prospect.fate),
        Fate.WRONG_SYSTEM if plan.anywhere else Fate.ARRIVED,
    )
    lines = [
        f"{_company(fleet)}: {veil(aspect(fleet.lead, 'position'), _way(leg.origin, leg.destination, plan))}"
    ]
    lines.append(_route(leg.course, plan, leg.blind))
    unknown = leg.course is not None and not table.sees(leg.course, "numbers")
    if unknown:
        lines.append("Untested: its numbers are unknown. These odds suppose difficulty 0 and Malf 10 + 1d6.")
    malf = (
        f"Malf {plan.malf + plan.malf_bonus}"
        if plan.malf is not None
        else f"Malf {10 + plan.malf_bonus} + 1d6"
    )
    helpers = [f"Assist from {task.label} {task.skill}" for task in plan.assists]
    fields = [
        section("Odds", chances((label, fates.of(fate)) for fate, label in _FATES.items())),
        target_field(plan.task, *helpers, malf, _reach_note(plan, unassisted)),
    ]
    if not plan.anywhere:
        fields.append(section("Arrival and likely ETA, by time spent", *_time_lines(plan, time)))
    title = (
        f"{'About ' * unknown}{units.percent(fates.of(goal))} to {'get away' if plan.anywhere else 'arrive'}"
    )
    return Card(title, lines, fields, notes=stock_notes(fleet.lead, Stardrive, Torch))


def _time_lines(plan: Plan, time: int) -> list[str]:
    lines = []
    for other in (time, *(bonus for bonus in (0, *EXTRA_TIME) if bonus > time)):
        slower = replace(plan, task=plan.task.plus([Modifier("time", other - time)]))
        odds = jump_odds(slower)
        miss = likely_miss_au(slower, odds)
        eta = f", ETA {units.duration(travel_hours(miss, plan.accel_g))}" if miss else ""
        hours = plan.prep_minutes / time_factor(time) * time_factor(other) / 60
        chance = units.percent(odds.chance(lambda prospect: prospect.fate is Fate.ARRIVED))
        lines.append(
            f"{units.duration(hours)} ({'now' if other == time else units.signed(other)}): {chance}{eta}"
        )
    return lines
