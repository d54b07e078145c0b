from bot.cogs.books.astrogation.cards import check_fields, target_field
from bot.cogs.books.astrogation.course import cards
from bot.engine.cards import Card, Field, Tone, chances, section
from bot.engine.markup import GM_ONLY, named, veil
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from bot.play.fittings import stock_notes
from bot.play.positions import state_lines
from data.models.chart import Course, System
from data.models.pending import Facts
from data.models.ship import Ship
from rules import units
from rules.astrogation.checks import Check
from rules.astrogation.house import AstrogationRules
from rules.astrogation.plotting import Aspect, Gain, Work, improvement, plotted_difficulty


def worked(
    table: Table,
    ship: Ship,
    title: str,
    check: Check,
    hours: float,
    course: Course | None,
    made: list[System],
    facts: Facts,
) -> Outcome:
    """The astrogator reads the card. The table hears only of the hours, and whether a course came of them."""
    took = f"It took {units.duration(hours)} ({units.figure(hours)} hours)."
    rolled, target = check_fields(check)
    mine = f"person:{table.me}"
    lines = [took, "No one will know how good it is until it is flown." * bool(course)]
    if course:
        lines += [cards.ends(table, course), cards.numbers(table, course), *cards.made_note(made)]
    fields = [Field(veil(GM_ONLY, rolled.name), rolled.text), target]
    now = [] if ship.stock else [section(f"{ship.name} now", *state_lines(table, ship))]
    card = Card(title, lines, fields + now, Tone.SECRET, notes=stock_notes(ship), veils=[mine])
    heard = f"{ship.name}'s astrogator {'works on a course' if course else 'fails to plot a course'}"
    story = f"{heard}{veil(course.ref, f', {named(course)},') if course else ''} for {units.duration(hours)}."
    return Outcome(card, facts, story, craft=[ship], notice=Card(heard, [took], now, Tone.SECRET))


def _preview(title: str, work: Work, odds: str) -> Card:
    return Card(
        title,
        [f"It would take {units.duration(work.hours)}."],
        [section("Odds", odds), target_field(work.task)],
    )


def plot_preview(table: Table, work: Work) -> Card:
    odds = work.task.odds(table.rules(AstrogationRules)).map(plotted_difficulty)
    found = sorted(((result, chance) for result, chance in odds if result is not None), reverse=True)
    rows = [(f"difficulty {units.signed(difficulty)}", chance) for difficulty, chance in found]
    card = _preview(
        f"{units.percent(1 - odds.of(None))} to get a course",
        work,
        chances([*rows, ("no course", odds.of(None))]),
    )
    card.lines.append("Its Malf would be 10 + 1d6.")
    return card


def _gain(gain: Gain) -> str:
    parts = [
        f"+{value} {name}" for name, value in (("difficulty", gain.difficulty), ("Malf", gain.malf)) if value
    ]
    return " and ".join(parts) or ("barred from trying again" if gain.barred else "no change")


def improve_preview(table: Table, work: Work, aspect: Aspect) -> Card:
    odds = work.task.odds(table.rules(AstrogationRules)).map(lambda result: improvement(aspect, result))
    better = odds.chance(lambda gain: gain.difficulty or gain.malf)
    return _preview(
        f"{units.percent(better)} to improve it", work, chances((_gain(gain), p) for gain, p in odds)
    )
