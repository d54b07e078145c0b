from bot.cogs.books.astrogation.cards import check_facts, odds_card
from bot.cogs.books.astrogation.mishap import cards
from bot.cogs.books.astrogation.mishap.commands import Cloud, Evade
from bot.cogs.books.astrogation.options import PILOTING
from bot.engine.cards import Card, roll_it
from bot.engine.commands import action, look_up
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from bot.play.crew import need_hand
from bot.play.offers import status
from bot.play.ships import pin, ready_ship
from data.models.pending import Facts
from data.models.ship import Ship
from rules.astrogation import clouds
from rules.astrogation.checks import Task
from rules.astrogation.clouds import Weather
from rules.astrogation.house import AstrogationRules
from rules.astrogation.ship import InCloud, InDanger
from rules.errors import Refusal
from rules.modifiers import applying
from rules.space.parts import Activity, Damaged

_REMEDY = "a better pilot or a modifier:"


def _in_cloud(table: Table, command: Cloud) -> tuple[Ship, InCloud, Task | None]:
    ship = ready_ship(table, command.ship, Activity.THRUST if command.moving else None)
    cloud = InCloud() if ship.stock else ship.part(InCloud)
    if cloud is None:
        raise Refusal(f"{ship.name} is not in a cloud. /ship show says what it can do.")
    if not command.moving:
        return ship, cloud, None
    pilot = need_hand(table, ship, PILOTING, command.skill)
    task = clouds.piloting_task(
        pilot.label, pilot.level, cloud.visibility_km, applying(("modifier", command.modifier))
    )
    return ship, cloud, task.require_possible(f"{_REMEDY}, or stay still")


@action
def cloud(table: Table, command: Cloud) -> Outcome:
    ship, before, task = _in_cloud(table, command)
    change = clouds.weather(face := table.dice.die())
    visibility = clouds.visibility_after(before.visibility_km, change)
    ship.advance(hours := clouds.HOURS_MOVING if task else clouds.HOURS_STILL)
    ship.put(InCloud(visibility_km=visibility, eased=change is Weather.EASES))
    if change is Weather.THROUGH:
        ship.drop(InCloud)
    facts: Facts = {"result": change.value, "hours": hours, "visibility_km": visibility}
    check = task.roll(table.dice, table.rules(AstrogationRules)) if task else None
    if check:
        facts |= check_facts(check) | {"collided": not check.result.success}
        if not check.result.success:
            ship.put(Damaged())
    card = cards.cloud_card(ship, face, hours, check)
    return Outcome(status(table, ship, card), facts, f"{ship.name}: {card.title}.", craft=[ship])


@look_up
def cloud_odds(table: Table, command: Cloud) -> Card:
    ship, _, task = _in_cloud(table, command)
    card = cards.cloud_preview(task)
    card.buttons.append(roll_it(command, ship, ship=pin(ship)))
    return card


def _evasion(table: Table, command: Evade) -> tuple[Ship, Task]:
    ship = ready_ship(table, command.ship)
    if not ship.stock and not ship.has(InDanger):
        raise Refusal(f"{ship.name} has no hazard to evade. For any other piloting, use /check.")
    pilot = need_hand(table, ship, PILOTING, command.skill)
    return ship, Task(pilot.label, pilot.level, applying(("modifier", command.modifier))).require_possible(
        _REMEDY
    )


@action
def evade(table: Table, command: Evade) -> Outcome:
    ship, task = _evasion(table, command)
    check = task.roll(table.dice, table.rules(AstrogationRules))
    clear, hazard = check.result.success, (ship.part(InDanger) or InDanger()).hazard
    ship.drop(InDanger)
    if not clear:
        ship.put(Damaged())
    card = cards.evasion_card(ship, hazard, check)
    facts = check_facts(check) | {"collided": not clear}
    return Outcome(status(table, ship, card), facts, f"{ship.name} evades. {card.title}.", craft=[ship])


@look_up
def evade_odds(table: Table, command: Evade) -> Card:
    ship, task = _evasion(table, command)
    card = odds_card(table, task, "to get clear unharmed")
    card.buttons.append(roll_it(command, ship, ship=pin(ship)))
    return card
