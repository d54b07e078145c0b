"""High-G checks, and their odds."""

from collections.abc import Sequence
from fractions import Fraction

from bot.cogs.books.burns.cards import throw_field, thrown_field
from bot.engine.cards import Card, Field, Tone, chances, section
from data.models.crew import Character
from rules import units
from rules.burns.checks import Thrown
from rules.burns.high_g import GM_DECIDES_G, Harm, Ordeal
from rules.odds import Odds


def _harm(harm: Harm) -> str:
    if not any(harm):
        return "no effect"
    blackout = "unconscious, then " * harm.unconscious
    lasting = f", END −{harm.end_lost} for good" * bool(harm.end_lost)
    return f"{blackout}DM{units.signed(harm.penalty)}{lasting}"


def _felt(g: float, felt: float) -> str:
    return f"{units.figure(g)} G" + f", felt as {units.figure(felt)} G" * (felt != g)


def _why_unrolled(ordeal: Ordeal) -> str:
    if not ordeal.checks:
        return "Too gentle for a check"
    if ordeal.felt_g >= GM_DECIDES_G:
        return "The GM decides at this G. Without a ruling, it is the table's worst result"
    if ordeal.pilot is None:
        return "Only a trained pilot can try at this G"
    return f"Pilot {ordeal.pilot} passes with no roll"


def ordeal_field(character: Character | None, ordeal: Ordeal, harm: Harm, rolls: Sequence[Thrown]) -> Field:
    title = f"{character.name if character else 'Result'}: {_harm(harm)}"
    if not rolls:
        return section(title, _why_unrolled(ordeal))
    first = thrown_field("First check" if len(rolls) > 1 else "Check", rolls[0])
    later = ", ".join(f"{thrown.roll} ({units.signed(thrown.effect)})" for thrown in rolls[1:])
    return section(title, first.name, first.text, later and f"Later rolls, with their Effects: {later}")


def gloc_card(g: float, felt: float, worst: Harm, fields: list[Field]) -> Card:
    if not worst.penalty:
        return Card("No ill effect", [_felt(g, felt)], fields, Tone.GOOD)
    title = "Blackout" if worst.unconscious else f"Strained: DM{units.signed(worst.penalty)}"
    lines = [_felt(g, felt), "A penalty lasts until an hour has passed at 1 G or less."]
    return Card(title, lines, fields, Tone.BAD if worst.unconscious else Tone.POOR)


def _odds_field(character: Character | None, ordeal: Ordeal, odds: Odds[Harm]) -> Field:
    mildest_first = sorted(odds, key=lambda row: (row[0].unconscious, -row[0].penalty))
    rows = chances((_harm(harm), chance) for harm, chance in mildest_first)
    title = character.name if character else "Odds"
    if ordeal.unrolled is not None:
        return section(title, rows, _why_unrolled(ordeal))
    return section(title, rows, *throw_field(units.count(ordeal.checks, "check"), ordeal.throw(Harm())))


def gloc_preview(g: float, ordeals: Sequence[tuple[Character | None, Ordeal]]) -> Card:
    fields, all_awake = [], Fraction(1)
    for character, ordeal in ordeals:
        odds = ordeal.odds()
        all_awake *= odds.chance(lambda harm: not harm.unconscious)
        fields.append(_odds_field(character, ordeal, odds))
    title = f"{units.percent(all_awake)} that nobody blacks out"
    return Card(title, [_felt(g, ordeals[0][1].felt_g)], fields)
