"""A plan, a run of legs, and what other cards say of a voyage. Each takes a reader's table."""

import math
import textwrap
from collections.abc import Sequence

from bot.cogs.voyage.drives import drives
from bot.cogs.voyage.planning import Plan, Rehearsal
from bot.engine.cards import Card, Tone, section
from bot.engine.markup import bold, to_plain
from bot.engine.reading import Reader
from bot.engine.shortening import COLUMNS
from bot.engine.table import Table
from bot.play.books import Offer
from bot.play.legs import Aim
from bot.play.offers import REFUEL, status
from bot.play.rights import waits_for
from bot.play.voyages import voyage_of, voyage_offers
from data.models.ship import Ship, Voyage
from data.store.log import Entry
from rules import units

_LEGS_IN_BRIEF = 5


def bound_for(voyage: Voyage, aim: Aim) -> str:
    if aim.meeting:
        return f"to meet {aim.name}"
    return f"to land on {aim.name}" if voyage.land else f"to {aim.name}"


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def plan_card(table: Table, ship: Ship, voyage: Voyage, aim: Aim, plan: Plan) -> Card:
    legs = [
        f"{number}. {_sentence(leg.label)}"
        + (f": {units.duration(hours)}" if hours else "")
        + (f", {units.percent(chance)} safe" if chance < 1 else "")
        for number, (leg, hours, _, chance) in enumerate(plan.stages, 1)
    ]
    totals = [str(plan.obstacle)] if plan.obstacle else _totals(table, ship, plan)
    card = Card(
        f"{ship.name}: voyage {bound_for(voyage, aim)}", legs, [section(f"By {voyage.drive}", *totals)]
    )
    card.brief = [_sentence(" → ".join(stage.leg.label for stage in plan.stages))] if legs else []
    card.ending = totals
    card.notes.append("Time and fuel are for dice on which no roll goes wrong")
    return card


def _totals(table: Table, ship: Ship, plan: Plan) -> list[str]:
    burnt = [
        drive.fuel(ship, plan.fuel[key])
        for key, drive in drives(table).items()
        if drive.fuel and plan.fuel.get(key)
    ]
    time = units.duration(plan.hours) + (" at best" if plan.missing else "")
    lines = [
        " · ".join([units.count(len(plan.stages), "leg"), time, f"fuel: {' and '.join(burnt) or 'none'}"])
    ]
    if stops := [stage.leg.label for stage in plan.stages if stage.leg.verb == REFUEL.verb]:
        lines.append(_sentence(units.listing(stops, 2)))
    if plan.missing:
        lacking = units.listing(skill.label for skill in plan.missing.values())
        return [*lines, f"No odds yet: it will ask for {lacking}."]
    chance = math.prod(stage.chance for stage in plan.stages)
    return [*lines, f"{bold(units.percent(chance))} to arrive without a mishap"]


def flown_card(reader: Table, ship: Ship, title: str, entries: Sequence[Entry], since: float) -> Card:
    """Each leg's line from the log, as this reader may know it."""
    teller = Reader(reader)
    stories = [story for entry in entries if (story := teller.story(entry))]
    reader.disclosed |= teller.disclosed
    reader.withheld |= not teller.missed_nothing
    card = Card(title, stories, tone=Tone.PLAIN)
    card.whole = any("event" in entry.facts for entry in entries)  # the GM's own words are not to be cut
    shown = stories if len(stories) <= _LEGS_IN_BRIEF else stories[1 - _LEGS_IN_BRIEF :]
    card.brief = [_one_line(ship, story) for story in shown]
    if earlier := len(stories) - len(shown):
        card.brief.insert(0, f"After {units.count(earlier, 'earlier leg')}:")
    if reason := waits_for(reader, ship):
        card.lines.append(waiting := f"It waits for {reason}.")
        card.ending.append(waiting)
    return status(reader, ship, card, since)


def _one_line(ship: Ship, story: str) -> str:
    told = to_plain(story).removeprefix(ship.name).lstrip(": ")
    return textwrap.shorten(_sentence(told), COLUMNS, placeholder=" …")


def panel_lines(table: Table, ship: Ship) -> list[str]:
    """Where it is bound, and its next leg."""
    if not (known := voyage_of(table, ship)):
        return []
    stages = [] if waits_for(table, ship) else Rehearsal(table, ship, known[0]).run(1).stages
    return [f"Voyage {bound_for(*known)}", *(f"Next: {stage.leg.label}" for stage in stages)]


def panel_offers(table: Table, ship: Ship) -> list[Offer]:
    return voyage_offers(table, ship)


def voyage_systems(table: Table, ship: Ship) -> list[str]:
    """The ids of the systems ahead, in order."""
    known = voyage_of(table, ship)
    stages = Rehearsal(table, ship, known[0]).run().stages if known else []
    return list(dict.fromkeys(s.system for s in stages if s.system and s.system != ship.state.system))
