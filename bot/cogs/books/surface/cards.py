"""How a pool explains itself, and the damage track."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import wraps
from typing import Any

from bot.cogs.books.surface.states import (
    airframe_notes,
    damage_in_brief,
    hull_lines,
    stand_ins,
    vehicle_field,
    vehicle_in_brief,
)
from bot.cogs.books.surface.tables import tables_of
from bot.cogs.books.surface.vehicles import state_of, vehicle_buttons
from bot.engine.cards import Card, Field, Tone, chances, section
from bot.engine.context import CommandContext
from bot.engine.markup import spare
from bot.play.showing import CardOf, ResultCard, shows
from data.models.ship import Craft, Ship
from data.models.surface import Vehicle
from rules import units
from rules.space.hull import Airframe
from rules.surface.changes import Toll
from rules.surface.moves.air import ChangedBand, Fell
from rules.surface.moves.base import Checks, SurfaceResult
from rules.surface.parts import Jolt
from rules.surface.pools import Net, Pool, Rolled

KEY = "S Success, F Failure, A Advantage, T Threat, R Triumph, C Calamity"
BLANK = "–"
_MOST_IN_BRIEF = 3


def net_words(result: Net) -> str:
    parts = [units.count(result.successes, "Success", "Successes") if result.passed else "no net Success"]
    if result.advantages:
        parts.append(units.count(abs(result.advantages), "Advantage" if result.advantages > 0 else "Threat"))
    if result.triumphs:
        parts.append(units.count(result.triumphs, "Triumph"))
    if result.calamities:
        parts.append(units.count(result.calamities, "Calamity", "Calamities"))
    return ", ".join(parts)


def pool_lines(pool: Pool) -> list[str]:
    skill = f"{pool.skill} {pool.label} against" if pool.skill is not None else "Against"
    extras = [f"{abs(value)} {'Boon' if value > 0 else 'Bane'}: {name}" for name, value in pool.extras]
    return [f"{skill} {pool.difficulty_name} ({pool.difficulty})", *extras]


def dice_lines(rolled: Rolled) -> list[str]:
    if not rolled.dice:
        return [f"Entered: {rolled.symbols.upper() or 'no symbols'}"]
    shown: dict[str, list[str]] = {}
    for die, face in rolled.dice:
        shown.setdefault(die, []).append(f"⟨{face.upper() or BLANK}⟩")
    return [f"{die.capitalize()}: {' '.join(faces)}" for die, faces in shown.items()]


def rolled_field(rolled: Rolled) -> Field:
    title = f"{rolled.name} {'passes' if rolled.net.passed else 'fails'}"
    return section(title, *pool_lines(rolled.pool), *dice_lines(rolled), f"In all: {net_words(rolled.net)}")


def rolled_brief(rolls: Sequence[Rolled]) -> Iterator[str]:
    """In words, so that it needs no key."""
    for rolled in rolls[:_MOST_IN_BRIEF]:
        verdict = (
            f"{rolled.name} ({rolled.pool.difficulty_name}) {'passes' if rolled.net.passed else 'fails'}"
        )
        extras = ", ".join(f"{units.signed(value)} {name}" for name, value in rolled.pool.extras)
        full = f"{verdict}: {net_words(rolled.net)}"
        yield spare(f"{full}\nDice: {extras}", f"{verdict}: {extras}") if extras else spare(full, verdict)
    if more := rolls[_MOST_IN_BRIEF:]:
        yield spare(f"{sum(rolled.net.passed for rolled in more)} of {len(more)} more pass")


def with_rolls(card: Card, rolls: Sequence[Rolled]) -> Card:
    """Puts the pools on a card, die by die and with their key, and in brief. Call it once the notes are in."""
    card.fields[:0] = map(rolled_field, rolls)
    card.brief = [*(card.brief or card.lines), *rolled_brief(rolls)]
    card.asides += stand_ins(card.notes)
    card.notes[:0] = [KEY] if rolls else []
    return card


def small_print(ctx: CommandContext, cited: Iterable[str], unused: Sequence[str] = ()) -> list[str]:
    notes = tables_of(ctx).sources(*cited)
    return [*notes, f"Entered but not used: {'; '.join(unused)}"] if unused else notes


def odds_card(
    ctx: CommandContext, craft: Craft | None, checks: Checks, rows: list[tuple[str, Fraction]]
) -> Card:
    """The first row is the headline."""
    fields = [
        section("Odds", chances(rows)),
        *(section(name.rstrip(","), *pool_lines(pool)) for name, pool in checks.pools.items()),
    ]
    notes = small_print(ctx, [*checks.cited, "difficulty", "dice"] if checks.pools else checks.cited)
    if isinstance(craft, Ship):
        notes += airframe_notes(craft)
    return Card(f"{units.percent(rows[0][1])} {rows[0][0]}", fields=fields, notes=notes)


def surface_card(name: str, **more: Any) -> Callable[[CardOf], ResultCard]:
    """As `shows`, and ends the card with the checks, the craft as it is now, and the tables that were read."""

    def mark(draw: CardOf) -> ResultCard:
        @wraps(draw)
        def whole(ctx: CommandContext, craft: Craft, result: SurfaceResult) -> Card:
            card = draw(ctx, craft, result)
            card.asides += card.notes
            if isinstance(craft, Ship):
                card.fields.append(section("Hull", *hull_lines(craft)))
                card.ending += damage_in_brief(craft.state, craft.state.fitted(Airframe))
                card.notes += [*small_print(ctx, result.cited, result.unused), *airframe_notes(craft)]
            elif isinstance(craft, Vehicle):
                card.fields.append(vehicle_field(ctx, craft))
                card.ending += vehicle_in_brief(ctx, craft)
                card.notes += small_print(
                    ctx, [*result.cited, *state_of(ctx, craft).height_tables], result.unused
                )
                card.buttons[:0] = vehicle_buttons(ctx, craft)
            return with_rolls(card, result.rolled)

        def story(ctx: CommandContext, craft: Craft, result: SurfaceResult) -> str:
            return f"{craft.name}: {draw(ctx, craft, result).title}."

        return shows(name, story=story, **more)(whole)

    return mark


def injury(jolt: Jolt) -> str:
    parts = [units.count(jolt.wounds, "Wound")] if jolt.wounds else []
    if jolt.strain:
        parts.append(f"{jolt.strain} Strain")
    return " and ".join(parts) or "nothing"


def toll_lines(craft: Craft, toll: Toll) -> list[str]:
    """What a move did to the craft, in the order that it happened."""
    lines = []
    if toll.caught:
        lines.append("It drops onto its backup wheels, unharmed.")
    if toll.dropped_m is not None:
        lines.append(f"It drops {toll.dropped_m:g} m.")
    if toll.crash_speed is not None:
        lines.append(f"It crashes at Speed {toll.crash_speed}.")
    costs = ((toll.heat, "Heat"), (toll.hull, "Hull Damage"), (toll.system, "System Damage"))
    if taken := [f"{amount} {name}" for amount, name in costs if amount]:
        lines.append(f"{craft.name} takes {' and '.join(taken)}.")
    if toll.descending:
        lines.append("It is falling, in Uncontrolled Descent.")
    if toll.jolt:
        lines.append(
            f"Everyone aboard rolls Reflexes ({toll.jolt.difficulty_name}). Failing costs {injury(toll.jolt)}."
        )
    return lines


@surface_card("fall")
def fell_card(ctx: CommandContext, craft: Craft, result: Fell) -> Card:
    if result.toll.crash_speed is not None:
        return Card("Crashed", toll_lines(craft, result.toll), tone=Tone.BAD)
    if result.toll.descending:
        return Card(f"Still falling: {result.band} altitude", tone=Tone.BAD)
    return Card(f"Control regained at {result.band} altitude", tone=Tone.GOOD)


@surface_card("band")
def band_card(ctx: CommandContext, craft: Craft, result: ChangedBand) -> Card:
    takes = f"It costs {units.count(result.cost, 'band')} of movement: {units.count(result.maneuvers, 'maneuver')}."
    return Card(f"At {result.band} {'range' if result.along_ground else 'altitude'}", [takes])
