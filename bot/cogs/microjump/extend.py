"""Stretching Reach."""

from bot.cogs.astrogation.cards import check_facts, check_fields, target_field
from bot.cogs.astrogation.options import ENGINEER
from bot.cogs.microjump.commands import Extend
from bot.core import units
from bot.core.books import status
from bot.core.cards import Card, Tone, chances, roll_it, section
from bot.core.commands import action, look_up
from bot.core.crew import need_hand
from bot.core.outcome import Outcome
from bot.core.ships import pin, ready_ship, use_fitting
from bot.core.table import Table
from data.models.ship import Ship
from rules.astrogation.checks import Task
from rules.astrogation.house import AstrogationRules
from rules.astrogation.reach import burns_out, extended_pc, extension_percent
from rules.astrogation.ship import BurntOut, Extension, Stardrive
from rules.errors import Refusal
from rules.modifiers import applying
from rules.ships import Activity


def _plan(table: Table, command: Extend) -> tuple[Ship, Stardrive, Task]:
    ship = ready_ship(table, command.ship, Activity.ESCAPE)
    drive = use_fitting(table, ship, Stardrive)
    if drive.microjump_only:
        raise Refusal(f"{ship.name}'s stardrive can only /microjump, so it has no Reach to extend.")
    if ship.has(Extension):
        table.require_trust("extend Reach twice for one jump")
    engineer = need_hand(table, ship, ENGINEER, command.skill)
    task = Task(engineer.label, engineer.level, applying(("modifier", command.modifier)))
    return ship, drive, task.require_possible("a better engineer or a modifier:")


@action
def extend(table: Table, command: Extend) -> Outcome:
    ship, drive, task = _plan(table, command)
    check = task.roll(table.dice, table.rules(AstrogationRules))
    percent, burnout = extension_percent(check.result), burns_out(check.result)
    ship.put(Extension(percent=percent))
    if burnout:
        ship.put(BurntOut())
    title = (
        "The stardrive burns out"
        if burnout
        else f"Reach +{units.figure(percent)}%"
        if percent
        else "No extra Reach"
    )
    lines = [f"{ship.name} reaches {units.pc(float(extended_pc(drive, percent)))} on its next jump."] * (
        not burnout
    )
    card = Card(
        title, lines, check_fields(check), Tone.BAD if burnout else Tone.GOOD if percent else Tone.POOR
    )
    facts = check_facts(check) | {"extension_pct": percent, "burnout": burnout}
    return Outcome(
        status(table, ship, card), facts, f"{ship.name} tunes its stardrive. {title}.", craft=[ship]
    )


@look_up
def extend_odds(table: Table, command: Extend) -> Card:
    ship, _, task = _plan(table, command)
    odds = task.odds(table.rules(AstrogationRules)).map(
        lambda result: (extension_percent(result), burns_out(result))
    )
    rows = [
        ("burnout" if burnt else f"+{units.figure(gain)}% Reach", chance) for (gain, burnt), chance in odds
    ]
    title = f"{units.percent(odds.chance(lambda result: result[0]))} to gain Reach"
    fields = [section("Odds", chances(rows)), target_field(task)]
    return Card(title, fields=fields, buttons=[roll_it(command, ship, ship=pin(ship))])
