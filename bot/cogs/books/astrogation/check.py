"""`/check` with 3d6."""

from bot.cogs.books.astrogation.cards import check_brief, check_fields, odds_card, verdict
from bot.engine.cards import Card, Tone
from bot.engine.context import CommandContext
from bot.play.books import BareCheck
from bot.play.showing import previews, shows
from data.models.ship import Ship
from rules.astrogation.moves.check import Check3d6, Rolled3d6
from rules.space.situation import Situation

CHECK = BareCheck(("3d6", "gurps"), lambda ctx, attempt, command: Check3d6(attempt))


def _titled(reason: str | None, title: str) -> str:
    return f"{reason}: {title}" if reason else title[:1].upper() + title[1:]


@shows("3d6 check", foot=False)
def check_card(ctx: CommandContext, ship: Ship, result: Rolled3d6) -> Card:
    title, tone = (
        f"{result.reason or 'Check'}: {verdict(result.check.result)}",
        Tone.GOOD if result.success else Tone.POOR,
    )
    return Card(title, fields=check_fields(result.check), tone=tone, brief=check_brief(result.check))


@previews
def check_odds(ctx: CommandContext, ship: Ship, move: Check3d6, situation: Situation) -> Card:
    card = odds_card(ctx, move.plan(situation), "to succeed")
    card.title = _titled(move.attempt.reason, card.title)
    return card
