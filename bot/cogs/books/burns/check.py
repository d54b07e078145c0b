"""`/check` with 2d6."""

from bot.cogs.books.burns import cards, drive
from bot.cogs.books.burns import commands as c
from bot.engine.cards import Card, chances, section
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from bot.play.bare_checks import Attempt, checked, hidden
from bot.play.books import BareCheck
from data.models.pending import Facts
from rules import units
from rules.burns.checks import DIFFICULTIES, Throw


def _throw(table: Table, attempt: Attempt, command: c.CheckOptions) -> Throw:
    hand = attempt.skill
    strain = (
        drive.strain_on(hand, drive.clock_of(table, hand.character), typed=False) if hand.character else ()
    )
    target = drive.difficulty_target(command.difficulty or "average")
    return Throw(hand.label, hand.level, target, attempt.modifiers + strain + hidden(table), command.edge)


def _roll(table: Table, attempt: Attempt, command: c.CheckOptions) -> Outcome:
    thrown = _throw(table, attempt, command).roll(table.dice)
    success = thrown.effect >= 0
    verdict = f"{'success' if success else 'failure'}, Effect {units.signed(thrown.effect)}"
    facts: Facts = {
        "target": thrown.throw.target,
        "roll": thrown.roll,
        "effect": thrown.effect,
        "success": success,
    }
    return checked(
        table,
        attempt,
        success,
        verdict,
        [cards.thrown_field("Total", thrown)],
        facts,
        f"Rolled {thrown.roll}.",
    )


def _preview(table: Table, attempt: Attempt, command: c.CheckOptions) -> Card:
    throw = _throw(table, attempt, command)
    odds = throw.odds()
    rows = [(f"Effect {units.signed(effect)}", chance) for effect, chance in sorted(odds, reverse=True)]
    title = attempt.titled(f"{units.percent(odds.chance(lambda effect: effect >= 0))} to succeed")
    return Card(title, fields=[section("Odds", chances(rows)), cards.throw_field("Check", throw)])


CHECK = BareCheck(("2d6", "traveller", "burns"), c.CheckOptions, _roll, _preview, lambda table: DIFFICULTIES)
