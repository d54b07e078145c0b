"""`/check` with a pool. `modifier:` counts in Boon or Bane Dice."""

from collections.abc import Callable
from fractions import Fraction

from bot.cogs.books.surface import cards
from bot.cogs.books.surface.options import CheckOptions, difficulty_of, pool_fields
from bot.cogs.books.surface.tables import tables_of
from bot.engine.cards import Card, Tone
from bot.engine.context import CommandContext
from bot.play.books import BareCheck
from bot.play.showing import previews, shows
from data.models.ship import Ship
from rules.errors import Refusal
from rules.space.checks import Attempt
from rules.space.situation import Situation
from rules.surface.moves.check import PoolCheck, PoolChecked
from rules.surface.pools import chance_by_level


def _move(ctx: CommandContext, attempt: Attempt, command: CheckOptions) -> PoolCheck:
    if getattr(command, "dice", None):
        raise Refusal("A pool takes result: in place of dice:, such as result:ssat.")
    return PoolCheck(
        **pool_fields(ctx, command), attempt=attempt, difficulty=difficulty_of(ctx, command.difficulty)
    )


@shows("pool-check", foot=False)
def checked_card(ctx: CommandContext, ship: Ship, result: PoolChecked) -> Card:
    verdict = f"{'success' if result.success else 'failure'}, {cards.net_words(result.rolled.net)}"
    card = Card(
        f"{result.reason or 'Check'}: {verdict}",
        tone=Tone.GOOD if result.success else Tone.POOR,
        notes=cards.small_print(ctx, result.cited, result.unused),
    )
    return cards.with_rolls(card, [result.rolled])


@previews
def check_odds(ctx: CommandContext, ship: Ship, move: PoolCheck, situation: Situation) -> Card:
    odds = move.odds(situation)
    rows = [
        ("to succeed", odds.chance(lambda net: net.passed)),
        ("for a Calamity", odds.chance(lambda net: net.calamities)),
    ]
    card = cards.odds_card(ctx, None, move.plan(situation), rows)
    if move.attempt.reason:
        card.title = f"{move.attempt.reason}: {card.title}"
    return card


CHECK = BareCheck(
    ("pool", "dice pool", "symbols"), _move, CheckOptions, lambda ctx: tables_of(ctx).difficulty
)


def average_chance(ctx: CommandContext) -> Callable[[int], Fraction]:
    """That each level passes an average check, on this campaign's dice."""
    tables = tables_of(ctx)
    return chance_by_level(tables.difficulty["average"], tables.dice)
