"""A jump at speed, and its odds."""

from bot.cogs.books.burns.cards import drive_notes, tank_field, throw_field, thrown_field, tone
from bot.engine.cards import Card, Tone, chances, faces, section
from data.models.ship import Ship
from rules import units
from rules.burns import jumps
from rules.burns.checks import Throw
from rules.space.parts import Adrift


def jump_card(ship: Ship, summary: str, passage: jumps.Passage) -> Card:
    fields = [thrown_field("Plot", passage.plot)]
    if not passage.jumped:
        lines = [summary, "It took 30 min, as will another try."]
        return Card("No jump: the plot fails", lines, fields, Tone.POOR)
    if passage.heading:
        fields.append(thrown_field("Heading", passage.heading))
    fields.append(section(f"{passage.hours} h in jump", f"{jumps.BASE_HOURS} + {faces(passage.duration)}"))
    fields.append(tank_field(ship))
    burns = passage.correction_burns
    title = f"Out of jump, off course by {units.count(burns, 'burn')}" if burns else "Out of jump, on course"
    return Card(title, [summary], fields, tone(ship.has(Adrift), bool(burns)), notes=drive_notes(ship))


def jump_preview(summary: str, plot: Throw, pilot: Throw | None) -> Card:
    odds = jumps.passage_odds(plot, pilot)
    counts = sorted(burns for burns, _ in odds if burns is not None)
    rows = [(units.count(n, "correction burn") if n else "on course", odds.of(n)) for n in counts]
    fields = [section("Odds", chances([*rows, ("no jump", odds.of(None))])), throw_field("Plot", plot)]
    if pilot:
        fields.append(throw_field("Heading", pilot))
    return Card(f"{units.percent(1 - odds.of(None))} to jump", [summary], fields)
