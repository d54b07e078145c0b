"""How a 3d6 check explains itself."""

import re
from functools import lru_cache

from bot.engine.cards import Card, Field, breakdown, chances, faces, inline, section, worded
from bot.engine.context import CommandContext
from bot.engine.markup import bold, spare
from rules.astrogation.checks import Check, Grade, Score, Task
from rules.astrogation.house import AstrogationRules
from rules.modifiers import Modifier, applying
from rules.odds import Odds
from rules.units import percent, signed

_ASSIST = re.compile(r"^assist, (?:.*'s )?(.*)")


def verdict(result: Score) -> str:
    return f"{worded(result.grade)} by {abs(result.margin)}"


def target_field(task: Task, *more: str) -> Field:
    return section(f"Target {task.target}", breakdown(f"{task.skill} {task.label}", task.modifiers), *more)


def grade_odds(odds: Odds[Score]) -> str:
    grades = odds.map(lambda result: result.grade)
    return chances((worded(grade), grades.of(grade)) for grade in Grade)


def check_fields(check: Check, *, roll_note: str = "", target_note: str = "") -> list[Field]:
    """The dice, then every modifier."""
    title = f"Rolled {check.roll} against {check.task.target}"
    rolled = section(title, f"{faces(check.faces)}: {verdict(check.result)}", roll_note)
    return [rolled, target_field(check.task, target_note)]


@lru_cache(maxsize=256)
def _plainer(name: str) -> str:
    """A modifier's name with no comma and no figure, to stand in a list."""
    return "distance" if re.match(r"for \d", name) else _ASSIST.sub(r"\1 assist", name)


def task_line(task: Task) -> str:
    """Short of room, it leaves out whose skill it is, and what made no difference."""
    modifiers = [Modifier(_plainer(name), value) for name, value in task.modifiers]
    skill = task.label.rpartition("'s ")[2]
    return spare(
        inline(f"{task.label} {task.skill}", modifiers), inline(f"{skill} {task.skill}", applying(*modifiers))
    )


def check_brief(check: Check, note: str = "") -> list[str]:
    """The roll and every modifier, for a short card."""
    rolled = f"Rolled {bold(check.roll)} vs {check.task.target}"
    return [spare(f"{rolled}: {verdict(check.result)}{note}", rolled + note), task_line(check.task)]


def side_brief(who: str, check: Check) -> str:
    rolled = f"{who} {bold(check.roll)} vs {check.task.target}"
    return spare(f"{rolled}: {verdict(check.result)}", rolled)


def side_check(check: Check) -> str:
    """A second check, in one line."""
    task = check.task
    modifiers = "".join(f", {signed(value)} {name}" for name, value in task.modifiers)
    return (
        f"{task.label} {task.skill}{modifiers}: {faces(check.faces)} = {check.roll}, {verdict(check.result)}"
    )


def odds_card(ctx: CommandContext, task: Task, goal: str) -> Card:
    odds = task.odds(ctx.rules(AstrogationRules))
    title = f"{percent(odds.chance(lambda result: result.success))} {goal}"
    return Card(title, fields=[section("Odds", grade_odds(odds)), target_field(task)])
