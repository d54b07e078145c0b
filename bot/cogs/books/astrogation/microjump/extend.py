"""Stretching Reach."""

from bot.cogs.books.astrogation.cards import check_facts
from bot.cogs.books.astrogation.microjump import cards
from bot.cogs.books.astrogation.microjump.commands import Extend
from bot.cogs.books.astrogation.options import ENGINEER
from bot.engine.cards import Card, roll_it
from bot.engine.commands import action, look_up
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from bot.play.crew import need_hand
from bot.play.fittings import use_fitting
from bot.play.offers import status
from bot.play.ships import pin, ready_ship
from data.models.ship import Ship
from rules.astrogation.checks import Task
from rules.astrogation.house import AstrogationRules
from rules.astrogation.reach import burns_out, extension_percent
from rules.astrogation.ship import BurntOut, Extension, Stardrive
from rules.errors import Refusal
from rules.modifiers import applying
from rules.space.parts import Activity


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
    card = cards.extension_card(ship, drive, check)
    facts = check_facts(check) | {"extension_pct": percent, "burnout": burnout}
    return Outcome(
        status(table, ship, card), facts, f"{ship.name} tunes its stardrive. {card.title}.", craft=[ship]
    )


@look_up
def extend_odds(table: Table, command: Extend) -> Card:
    ship, _, task = _plan(table, command)
    card = cards.extension_preview(task, table.rules(AstrogationRules))
    card.buttons.append(roll_it(command, ship, ship=pin(ship)))
    return card
