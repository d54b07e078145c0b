"""`/check` with a pool. `modifier:` counts in Boon or Bane Dice."""

from bot.cogs.books.surface import cards
from bot.cogs.books.surface.options import PILOT, CheckOptions
from bot.cogs.books.surface.rolling import Checks, own_extras, passes
from bot.cogs.books.surface.tables import row, tables_of
from bot.engine.cards import Card
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from bot.play.bare_checks import Attempt, checked, hidden
from bot.play.books import BareCheck
from bot.play.crew import Hand
from data.models.pending import Facts
from rules.errors import Refusal
from rules.surface.pools import Pool


def graded(checks: Checks, text: str | None) -> Pool:
    """By the ladder's name, or by its number of dice."""
    ladder = checks.tables.difficulty
    numbered = {str(dice): name for name, dice in reversed(ladder.items())}
    return checks.pool(numbered.get(text or "") or row("difficulty", text or "average", ladder)[0])


def _pool(table: Table, checks: Checks, attempt: Attempt, command: CheckOptions) -> Pool:
    if table.dice.unused:
        raise Refusal("A pool takes result: in place of dice:, such as result:ssat.")
    return graded(checks, command.difficulty).plus(*own_extras(command), *attempt.modifiers, *hidden(table))


def _hand(attempt: Attempt) -> Hand:
    if not PILOT.low <= attempt.skill.level <= PILOT.high:
        raise Refusal(f"In a pool, skill: is the number of skill dice, from {PILOT.low} to {PILOT.high}.")
    return attempt.skill


def _roll(table: Table, attempt: Attempt, command: CheckOptions) -> Outcome:
    checks = Checks(table, command)
    rolled = checks.make("Check", lambda: _hand(attempt), _pool(table, checks, attempt, command))
    result = rolled.net
    verdict = f"{'success' if result.passed else 'failure'}, {cards.net_words(result)}"
    facts: Facts = {"success": result.passed, "difficulty": rolled.pool.difficulty, **result._asdict()}
    outcome = checked(table, attempt, result.passed, verdict, checks.fields, facts, "")
    outcome.card.notes += [cards.KEY, *checks.notes()]
    return outcome


def _preview(table: Table, attempt: Attempt, command: CheckOptions) -> Card:
    checks = Checks(table, command)
    card = checks.preview_one(
        lambda: _hand(attempt),
        _pool(table, checks, attempt, command),
        {"to succeed": passes, "for a Calamity": lambda result: result.calamities},
    )
    card.title = attempt.titled(card.title)
    return card


CHECK = BareCheck(
    ("pool", "dice pool", "symbols"), CheckOptions, _roll, _preview, lambda table: tables_of(table).difficulty
)
