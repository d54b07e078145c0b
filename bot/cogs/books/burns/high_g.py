"""`/burn gloc`."""

import math
from collections.abc import Sequence

from bot.cogs.books.burns import commands as c
from bot.cogs.books.burns.cards import throw_field, thrown_brief, thrown_field, tone
from bot.engine.cards import Card, Field, chances, section
from bot.engine.context import CommandContext
from bot.engine.markup import spare
from bot.play.crew import clock_of, member_of, own_character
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


@play()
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


def _story(ctx: CommandContext, ship: Ship, result: HardBurn) -> str:
    return f"{ship.name}: {_felt(result.g, result.felt_g)}. {_title(result.worst)}."


def _waiting_card(ctx: CommandContext, ship: Ship, result: HardBurn) -> Card:
    return Card("Past what the table covers", [_felt(result.g, result.felt_g)])


@shows("burn-gloc", story=_story, waiting=_waiting_card)
def gloc_card(ctx: CommandContext, ship: Ship, result: HardBurn) -> Card:
    worst, lines = result.worst, [_felt(result.g, result.felt_g)]
    if worst.penalty:
        lines.append("A penalty lasts until an hour has passed at 1 G or less.")
    fields = [_person_field(ctx, person) for person in result.people]
    brief = [lines[0], *_people_brief(ctx, result.people), *map(spare, lines[1:])]
    return Card(_title(worst), lines, fields, tone(worst.unconscious, bool(worst.penalty)), brief=brief)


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
    name = ctx.name(Character, person.character.removeprefix("character:")) if person.character else "Result"
    return f"{name}: {_harm(person.harm)}"


def _people_brief(ctx: CommandContext, people: Sequence[Endured]) -> list[str]:
    """One person's roll, or how each of a crew fared."""
    first, *others = people
    if others:
        harmed = sum(any(person.harm) for person in people)
        return [
            spare("\n".join(_fared(ctx, person) for person in people), f"{harmed} of {len(people)} feel it")
        ]
    rolled = thrown_brief("Check", first.rolls[0]) if first.rolls else _why_unrolled(first.ordeal)
    return [_fared(ctx, first), rolled]


def _person_field(ctx: CommandContext, person: Endured) -> Field:
    title, rolls = _fared(ctx, person), person.rolls
    if not rolls:
        return section(title, _why_unrolled(person.ordeal))
    first = thrown_field("First check" if len(rolls) > 1 else "Check", rolls[0])
    later = ", ".join(f"{thrown.roll} ({units.signed(thrown.effect)})" for thrown in rolls[1:])
    return section(title, first.name, first.text, later and f"Later rolls, with their Effects: {later}")


def _odds_field(name: str, ordeal: Ordeal, odds: Odds[Harm]) -> Field:
    mildest_first = sorted(odds, key=lambda row: (row[0].unconscious, -row[0].penalty))
    rows = chances((_harm(harm), chance) for harm, chance in mildest_first)
    if ordeal.unrolled is not None:
        return section(name, rows, _why_unrolled(ordeal))
    return section(name, rows, *throw_field(units.count(ordeal.checks, "check"), ordeal.throw(Harm())))
