"""A drive attack, and its odds."""

from bot.cogs.books.burns.cards import drive_notes, tank_field, throw_field, thrown_field
from bot.engine.cards import Card, Tone, faces, section
from data.models.ship import Ship
from rules import units
from rules.burns.attacks import Blast, hit_odds
from rules.burns.checks import Throw

_MOST_SHOWN = 30  # damage dice


def _result(blast: Blast) -> str:
    if blast.hit:
        return f"Hit for {sum(blast.damage):,}"
    return "Evaded" if blast.defence else "Missed"


def attack_card(ship: Ship, summary: str, thrust: float, blast: Blast) -> Card:
    fields = [thrown_field("Attacker", blast.attack)]
    docking = "The target may still dock, grapple or board."
    if blast.defence:
        fields.append(thrown_field("Defender", blast.defence))
        docking = "Nobody can dock, grapple or board this turn."
    shown = faces(blast.damage[:_MOST_SHOWN]) + " + …" * (len(blast.damage) > _MOST_SHOWN)
    fields += [section(f"Damage: {len(blast.damage):,}D", shown), tank_field(ship, thrust)]
    colour = Tone.GOOD if blast.hit else Tone.POOR
    return Card(_result(blast), [summary, docking], fields, colour, notes=drive_notes(ship))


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
