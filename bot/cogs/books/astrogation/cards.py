"""How a 3d6 check explains itself."""

from bot.engine.cards import Card, Field, breakdown, chances, faces, section, worded
from bot.engine.table import Table
from rules.astrogation.checks import Check, Grade, Score, Task
from rules.astrogation.house import AstrogationRules
from rules.odds import Odds
from rules.units import percent, signed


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


def side_check(check: Check) -> str:
    """A second check, in one line."""
    task = check.task
    modifiers = "".join(f", {signed(value)} {name}" for name, value in task.modifiers)
    return (
        f"{task.label} {task.skill}{modifiers}: {faces(check.faces)} = {check.roll}, {verdict(check.result)}"
    )


def odds_card(table: Table, task: Task, goal: str) -> Card:
    odds = task.odds(table.rules(AstrogationRules))
    title = f"{percent(odds.chance(lambda result: result.success))} {goal}"
    return Card(title, fields=[section("Odds", grade_odds(odds)), target_field(task)])
