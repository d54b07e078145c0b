"""`/check` with 2d6."""

import re

from bot.cogs.books.burns import commands as c
from bot.cogs.books.burns.cards import throw_field, thrown_brief, thrown_field
from bot.engine.cards import Card, Tone, chances, section
from bot.engine.context import CommandContext
from bot.play.books import BareCheck
from bot.play.showing import previews, shows
from data.matching import choose
from data.models.ship import Ship
from rules import units
from rules.burns.checks import DIFFICULTIES
from rules.burns.moves.check import Check, Rolled
from rules.space.checks import Attempt
from rules.space.situation import Situation


def difficulty_target(text: str) -> int:
    """By name, or as a number: 8 or 8+."""
    if number := re.fullmatch(r"([0-9]{1,2})\+?", text):
        return int(number[1])
    return choose("difficulty", text, DIFFICULTIES)


def _check(ctx: CommandContext, attempt: Attempt, command: c.CheckOptions) -> Check:
    return Check(attempt, difficulty_target(command.difficulty or "average"), command.edge)


@shows("2d6-check", foot=False)
def check_card(ctx: CommandContext, ship: Ship, result: Rolled) -> Card:
    verdict = f"{'success' if result.success else 'failure'}, Effect {units.signed(result.thrown.effect)}"
    fields = [thrown_field("Total", result.thrown)]
    return Card(
        f"{result.reason or 'Check'}: {verdict}",
        [],
        fields,
        Tone.GOOD if result.success else Tone.POOR,
        brief=[thrown_brief("Total", result.thrown)],
    )


@previews
def check_odds(ctx: CommandContext, ship: Ship, move: Check, situation: Situation) -> Card:
    odds = move.odds(situation)
    rows = [(f"Effect {units.signed(effect)}", chance) for effect, chance in sorted(odds, reverse=True)]
    chance = units.percent(odds.chance(lambda effect: effect >= 0))
    fields = [section("Odds", chances(rows)), throw_field("Check", move.plan(situation))]
    return Card(f"{move.attempt.reason or 'Check'}: {chance} to succeed", fields=fields)


CHECK = BareCheck(("2d6", "traveller", "burns"), _check, c.CheckOptions, lambda ctx: DIFFICULTIES)
