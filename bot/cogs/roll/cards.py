from collections.abc import Iterable
from fractions import Fraction

from bot.cogs.roll.commands import Roll
from bot.engine.cards import Card, Tone, banded, chances, faces, section
from bot.engine.context import CommandContext
from bot.engine.markup import bold, detail
from bot.play.showing import previews, shows
from data.models.ship import Ship
from rules import units
from rules.errors import Refusal
from rules.expressions.counting import average_of
from rules.expressions.terms import MOST_EXPLOSIONS, Comparison, Expression, Fall, Throw
from rules.odds import Odds
from rules.rolls import RollText, Thrown
from rules.space.situation import Situation

_FATE = {-1: "[−]", 0: "[0]", 1: "[+]"}
_MOST_MAIN_ROWS = 6  # of a repeated roll; the title has every total in any case
_TAIL = Fraction(1, 100)  # of exploding dice, which is listed as one row


def _number(value: int) -> str:
    return f"{value:,}".replace("-", "−")


@shows("roll", foot=False)
def roll_card(ctx: CommandContext, ship: Ship, result: Thrown) -> Card:
    throws, against = result.throws, result.expression.against
    title = f"{result.reason or 'Rolled'}: {' · '.join(_number(throw.total) for throw in throws)}"
    card = Card(title, [result.text], summary=f"{title} ({result.text})")
    if len(throws) > 1:
        rows = [_repeat(throw, against) for throw in throws]
        card.lines += rows if len(rows) <= _MOST_MAIN_ROWS else map(detail, rows)
    else:
        card.lines += [f"{fall.handful}: {_fall(fall)}" for fall in throws[0].falls]
        if [result.text] == [str(fall.handful) for fall in throws[0].falls]:
            del card.lines[0]
        if against:
            card.lines.insert(1, _verdict(throws[0].total, against).capitalize())
        if against and against.sign:
            card.tone = Tone.GOOD if against.holds(throws[0].total) else Tone.POOR
    if isinstance(ctx.command, Roll) and ctx.command.save:
        card.notes.append(f"Saved as {ctx.command.save}")
    return card


def _repeat(throw: Throw, against: Comparison | None) -> str:
    verdict = f", {_verdict(throw.total, against)}" if against else ""
    dice = "; ".join(map(_fall, throw.falls))
    return f"{bold(_number(throw.total))}{verdict}" + (f": {dice}" if dice else "")


def _fall(fall: Fall) -> str:
    def listed(dice: Iterable[int]) -> str:
        return " ".join(_FATE[face] if fall.handful.sides == "F" else str(face) for face in dice)

    if fall.handful.counting:
        return f"{listed(fall.kept)}, {units.count(fall.value, 'success', 'successes')}"
    text = listed(fall.kept) if fall.handful.sides == "F" else faces(fall.kept)
    if fall.dropped:
        return f"{text}, dropped {listed(fall.dropped)}"
    return f"{text}, then {faces(fall.extra)}" if fall.extra else text


def _verdict(total: int, against: Comparison) -> str:
    """A bare vs passes no judgement, since some games roll under and others over."""
    gap = total - against.number
    margin = f"{'over' if gap > 0 else 'under'} by {_number(abs(gap))}" if gap else "exactly on it"
    if not against.sign:
        return margin
    return f"{'success' if against.holds(total) else 'failure'}, {margin}"


@previews
def preview_card(ctx: CommandContext, ship: Ship, move: RollText, situation: Situation) -> Card:
    plan = move.plan(situation)
    expression, card = plan.expression, Card(str(plan.expression))
    try:
        odds = move.chances(plan)
    except Refusal as too_many:
        card.lines = [_span(expression, average_of(expression)), str(too_many)]
        return card
    card.lines.append(_span(expression, average_of(expression) or odds.mean(float)))
    if expression.against:
        card.lines.append(chances(_target_rows(odds, expression.against)) or "It cannot succeed.")
    exploding = any(handful.exploding for handful in expression.handfuls)
    heading = "Odds of each roll" if expression.repeats > 1 else "Odds"
    card.fields.append(section(heading, chances(_tailed(odds) if exploding else banded(odds))))
    if exploding:
        card.notes.append(f"A die explodes at most {MOST_EXPLOSIONS} times")
    return card


def _span(expression: Expression, average: float | None) -> str:
    low, high = map(_number, expression.sum.bounds)
    mean = "" if average is None else f", averaging {units.figure(round(average, 2), digits=15)}"
    return f"From {low} to {high}{mean}."


def _target_rows(odds: Odds[int], against: Comparison) -> list[tuple[str, Fraction]]:
    if against.sign:
        return [("to succeed", odds.chance(against.holds))]
    return [
        (f"for {_number(against.number)} or {word}", odds.chance(against._replace(sign=sign).holds))
        for word, sign in (("less", "≤"), ("more", "≥"))
    ]


def _tailed(odds: Odds[int]) -> list[tuple[str, Fraction]]:
    """Otherwise all the likely totals would share the first row."""
    top, beyond = 0, Fraction(0)
    for total, chance in sorted(odds, reverse=True):
        top, beyond = total, beyond + chance
        if beyond >= _TAIL:
            break
    *rows, (label, chance) = banded(odds.map(lambda total: min(total, top)))
    return [*rows, (f"{label.partition(' to ')[0]} or more", chance)]
