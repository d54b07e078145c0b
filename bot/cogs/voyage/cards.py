"""A plan, a run of legs, and what other cards say of a voyage. Each takes a reader's table."""

import math
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from bot.cogs.voyage.drives import drives
from bot.cogs.voyage.planning import Plan, Rehearsal
from bot.engine.cards import Card, section
from bot.engine.context import CommandContext
from bot.engine.markup import bold, to_plain
from bot.engine.reading import Reader, line_for
from bot.engine.shortening import COLUMNS, MOST_LINES, height
from bot.play.books import Offer
from bot.play.legs import Aim
from bot.play.offers import REFUEL, status
from bot.play.rights import waits_for
from bot.play.voyages import voyage_of, voyage_offers
from data.models.ship import Ship, Voyage
from data.store.log import Entry
from rules import units


def bound_for(voyage: Voyage, aim: Aim) -> str:
    if aim.meeting:
        return f"to meet {aim.name}"
    return f"to land on {aim.name}" if voyage.land else f"to {aim.name}"


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def plan_card(ctx: CommandContext, ship: Ship, voyage: Voyage, aim: Aim, plan: Plan) -> Card:
    legs = [
        f"{number}. {_sentence(leg.label)}"
        + (f": {units.duration(hours)}" if hours else "")
        + (f", {units.percent(chance)} safe" if chance < 1 else "")
        for number, (leg, hours, _, chance) in enumerate(plan.stages, 1)
    ]
    totals = [str(plan.obstacle)] if plan.obstacle else _totals(ctx, ship, plan)
    card = Card(
        f"{ship.name}: voyage {bound_for(voyage, aim)}", legs, [section(f"By {voyage.drive}", *totals)]
    )
    card.brief = [_sentence(" → ".join(stage.leg.label for stage in plan.stages))] if legs else []
    card.ending = totals
    card.notes.append("Time and fuel are for dice on which no roll goes wrong")
    return card


def _totals(ctx: CommandContext, ship: Ship, plan: Plan) -> list[str]:
    burnt = [
        drive.fuel(ship, plan.fuel[key])
        for key, drive in drives(ctx).items()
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


def panel_lines(ctx: CommandContext, ship: Ship) -> list[str]:
    """Where it is bound, and its next leg."""
    if not (known := voyage_of(ctx, ship)):
        return []
    stages = [] if waits_for(ctx, ship) else Rehearsal(ctx, ship, known[0]).run(1).stages
    return [f"Voyage {bound_for(*known)}", *(f"Next: {stage.leg.label}" for stage in stages)]


def panel_offers(ctx: CommandContext, ship: Ship) -> list[Offer]:
    return voyage_offers(ctx, ship)


def voyage_systems(ctx: CommandContext, ship: Ship) -> list[str]:
    """The ids of the systems ahead, in order."""
    known = voyage_of(ctx, ship)
    stages = Rehearsal(ctx, ship, known[0]).run().stages if known else []
    return list(dict.fromkeys(s.system for s in stages if s.system and s.system != ship.state.system))


class Flown(NamedTuple):
    """A leg that has been logged."""

    entry: Entry
    hours: float
    as_planned: str  # its label, if that is what happened
    keys: set[str]  # what a reader must know to be told its label


def flown_card(reader: CommandContext, ship: Ship, title: str, legs: Sequence[Flown], remark: str) -> Card:
    """Each leg's line from the log, as this reader may know it. On a phone, each is cut to one line."""
    teller = Reader(reader)
    told = [(leg, story) for leg in legs if (story := teller.story(leg.entry))]
    reader.withheld |= any(line_for(reader.audience, leg.entry) != leg.entry.story for leg in legs)
    remarks = (
        [f"It waits for {reason}."] if (reason := waits_for(reader, ship)) else [remark] if remark else []
    )
    card = Card(title, [*(story for _, story in told), *remarks], ending=remarks)
    card.whole = any("event" in leg.entry.facts for leg in legs)  # the GM's own words are not to be cut
    status(reader, ship, card, ship.state.clock - sum(leg.hours for leg in legs), arrived=True)
    card.brief = [_one_line(reader, ship, leg, story) for leg, story in told]
    room = max(2, MOST_LINES - height(title, *card.ending))
    if len(told) > room:
        card.brief[: 1 - room] = [f"After {units.count(len(told) + 1 - room, 'earlier leg')}:"]
    return card


def _one_line(reader: CommandContext, ship: Ship, leg: Flown, story: str) -> str:
    if leg.as_planned and all(map(reader.learns, leg.keys)):
        story = f"{leg.as_planned}: {units.duration(leg.hours)}" if leg.hours else leg.as_planned
    else:
        story = to_plain(story).removeprefix(ship.name).lstrip(": ")
    return textwrap.shorten(_sentence(story), COLUMNS, placeholder=" …")
