"""`/burn gloc`."""

import math

from bot.cogs.books.burns import commands as c
from bot.cogs.books.burns.cards import tone
from bot.cogs.books.burns.check import throw_line, thrown_lines
from bot.engine.cards import Card, Field, chances, section
from bot.engine.context import CommandContext
from bot.engine.markup import detail
from bot.play.crew import clock_of, member_of, named, own_character
from bot.play.playing import play
from bot.play.showing import previews, shows
from data.models.crew import Character
from data.models.ship import Ship
from rules import units
from rules.burns.high_g import GM_DECIDES_G, Harm, Ordeal, Strain
from rules.burns.moves.high_g import Endured, EndureHighG, HardBurn
from rules.errors import Refusal
from rules.odds import Odds
from rules.space.situation import Situation

_MOST_NAMED = 3


@play(label="High-G checks")
def gloc(ctx: CommandContext, command: c.Gloc, ship: Ship) -> EndureHighG:
    who = None
    if command.character:
        if command.crew:
            raise Refusal("Give character: for one person or crew:true for everyone, and not both.")
        character = ctx.find(Character, command.character)
        aboard = character.id in ship.crew
        who = member_of(ctx, character if aboard else own_character(ctx, command.character))
    return EndureHighG(
        command.g, who, **command.given("crew", "suit", "drugs", "seat", "minutes", "modifier", "edge")
    )


def _waiting_card(ctx: CommandContext, ship: Ship, result: HardBurn) -> Card:
    return Card("Past what the table covers", [_felt(result.g, result.felt_g)])


@shows("burn-gloc", waiting=_waiting_card)
def gloc_card(ctx: CommandContext, ship: Ship, result: HardBurn) -> Card:
    """One person's roll is a main line. A crew's rolls are details, and so are the names of a large crew."""
    worst, felt, people = result.worst, _felt(result.g, result.felt_g), result.people
    lines = [felt]
    if large := len(people) > _MOST_NAMED:
        lines.append(f"{sum(any(person.harm) for person in people)} of {len(people)} feel it")
    for person in people:
        fared, rolls = _fared(ctx, person), _roll_lines(person)
        lines += [detail(fared) if large else fared, *(map(detail, rolls) if people[1:] else rolls)]
    if worst.penalty:
        lines.append(detail("A penalty lasts until an hour has passed at 1 G or less."))
    summary = (
        f"High-G checks aboard {ship.name} at {felt}: {'at worst ' if people[1:] else ''}{_harm(worst)}."
    )
    return Card(_title(worst), lines, tone=tone(worst.unconscious, bool(worst.penalty)), summary=summary)


@previews
def gloc_odds(ctx: CommandContext, ship: Ship, move: EndureHighG, situation: Situation) -> Card:
    people = [
        (member.name if member else "Odds", ordeal, ordeal.odds()) for member, ordeal in move.plan(situation)
    ]
    all_awake = math.prod(odds.chance(lambda harm: not harm.unconscious) for _, _, odds in people)
    fields = [_odds_field(*person) for person in people]
    return Card(
        f"{units.percent(all_awake)} that nobody blacks out", [_felt(move.g, people[0][1].felt_g)], fields
    )


def sheet_lines(ctx: CommandContext, character: Character) -> list[str]:
    if (strain := character.part(Strain)) is None:
        return []
    clock, lines = clock_of(ctx, character), []
    if strain.incapacity(clock):
        lines.append("Unconscious from high G")
    if strain.penalty_at(clock):
        lines.append(f"DM{units.signed(strain.penalty)} from high G")
    if strain.end_lost:
        lines.append(f"END −{strain.end_lost} for good")
    return lines


def _title(worst: Harm) -> str:
    if worst.unconscious:
        return "Blackout"
    return f"Strained: DM{units.signed(worst.penalty)}" if worst.penalty else "No ill effect"


def _harm(harm: Harm) -> str:
    if not any(harm):
        return "no effect"
    blackout = "unconscious, then " if harm.unconscious else ""
    lasting = f", END −{harm.end_lost} for good" if harm.end_lost else ""
    return f"{blackout}DM{units.signed(harm.penalty)}{lasting}"


def _felt(g: float, felt: float) -> str:
    return f"{units.figure(g)} G" if felt == g else f"{units.figure(g)} G, felt as {units.figure(felt)} G"


def _why_unrolled(ordeal: Ordeal) -> str:
    if not ordeal.checks:
        return "Too gentle for a check"
    if ordeal.felt_g >= GM_DECIDES_G:
        return "The GM decides at this G. Without a ruling, it is the table's worst result"
    if ordeal.pilot is None:
        return "Only a trained pilot can try at this G"
    return f"Pilot {ordeal.pilot} passes with no roll"


def _fared(ctx: CommandContext, person: Endured) -> str:
    id = (person.character or "").removeprefix("character:")
    character = ctx.get(Character, id)
    name = named(character) if character else ctx.name(Character, id) if id else "Result"
    return f"{name}: {_harm(person.harm)}"


def _roll_lines(person: Endured) -> list[str]:
    if not person.rolls:
        return [_why_unrolled(person.ordeal)]
    first, *others = person.rolls
    lines = thrown_lines("First check" if others else "Check", first)
    if later := ", ".join(f"{thrown.roll} ({units.signed(thrown.effect)})" for thrown in others):
        lines.append(detail(f"Later rolls, with their Effects: {later}"))
    return lines


def _odds_field(name: str, ordeal: Ordeal, odds: Odds[Harm]) -> Field:
    mildest_first = sorted(odds, key=lambda row: (row[0].unconscious, -row[0].penalty))
    rows = chances((_harm(harm), chance) for harm, chance in mildest_first)
    if ordeal.unrolled is not None:
        return section(name, rows, _why_unrolled(ordeal))
    return section(name, rows, throw_line(units.count(ordeal.checks, "check"), ordeal.throw(Harm())))
