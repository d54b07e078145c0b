"""`/burn attack`."""

from typing import NamedTuple

from bot.cogs.books.burns import attack_cards, drive
from bot.cogs.books.burns import commands as c
from bot.engine.cards import Card, Tone, roll_it
from bot.engine.commands import action, look_up
from bot.engine.holding import ask
from bot.engine.markup import bold, named
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from bot.play.crew import hand
from bot.play.fittings import fitted
from bot.play.offers import status
from bot.play.positions import known_system, together
from bot.play.rights import is_theirs, obstacle, require_idle
from bot.play.ships import pin, ready_ship
from data.models.campaign import Person
from data.models.pending import Question
from data.models.ship import Ship
from data.store.view import tag
from rules.burns import attacks, trips
from rules.burns.checks import Throw
from rules.burns.ship import BURN_HOURS, Disabled, Rocket
from rules.errors import Refusal
from rules.space.parts import Activity
from rules.units import figure


class Pass(NamedTuple):
    ship: Ship
    target: Ship | None  # None if it is not registered
    summary: str
    thrust: float
    attack: Throw
    damage_dice: int
    evades: bool | None  # None until its crew choose


def _target(table: Table, ship: Ship, command: c.Attack) -> Ship | None:
    if command.tons and not table.exact(Ship, command.target):
        return None
    try:
        target = table.find(Ship, command.target)
    except Refusal as refusal:
        raise Refusal(f"{refusal} For a ship that is not registered, add tons:.") from None
    if target.id == ship.id:
        raise Refusal(f"{ship.name} cannot burn itself. Say which ship attacks with ship:.")
    require_idle(table, target)
    if (there := known_system(table, target)).id != known_system(table, ship).id:
        raise Refusal(f"{target.name} is at {there.name}, so it is not at Adjacent range.")
    return target


def _evades(target: Ship | None, command: c.Attack) -> bool | None:
    if command.defender is not None and command.evade is False:
        raise Refusal("defender: means that the target evades, so leave out either it or evade:false.")
    chosen = True if command.defender is not None else command.evade
    if target and (hindrance := obstacle(target, Activity.THRUST) or target.part(Disabled)):
        if chosen:
            raise Refusal(f"{target.name} cannot evade while it is {hindrance.label}. Use evade:false.")
        return False
    return chosen


def _line_up(table: Table, command: c.Attack) -> Pass:
    ship = ready_ship(table, command.ship, Activity.THRUST)
    if not command.adjacent:
        raise Refusal("A drive is a weapon only at Adjacent range. Close in first, with /burn thrust.")
    target, thrust = _target(table, ship, command), drive.working_thrust(table, ship, command.thrust)
    drive.require_fuel(ship, thrust, "That", "Use a lower thrust:, or /ship refuel.")
    attack = drive.crew_throw(
        table, ship, attacks.ATTACKER_TARGET, command.skill, command.edge, ("modifier", command.modifier)
    )
    tons = fitted(target, Rocket).tons if target else command.tons or 0
    victim = named(target) if target else command.target
    summary = f"{bold(ship.name)} turns its drive on {victim} at Thrust {figure(thrust)}"
    damage_dice = attacks.damage_dice(thrust, fitted(ship, Rocket).tons, tons)
    return Pass(ship, target, summary, thrust, attack, damage_dice, _evades(target, command))


def _defence(table: Table, target: Ship | None, command: c.Attack) -> Throw:
    if target:
        return drive.crew_throw(
            table, target, attacks.DEFENDER_TARGET, command.defender, command.defender_edge, option="defender"
        )
    if command.defender is None:
        raise Refusal(
            "For a ship that is not registered, give its pilot's DM with defender:, or say evade:false."
        )
    return Throw(c.PILOT.label, command.defender, attacks.DEFENDER_TARGET, edge=command.defender_edge)


@action
def attack(table: Table, command: c.Attack) -> Outcome:
    run = _line_up(table, command)
    ship, target = run.ship, run.target
    if target and run.evades is None:
        return _prompt(table, run, target, command)
    if target and command.given("evade", "defender") and not table.answering and not is_theirs(table, target):
        table.require_trust(
            f"answer for {target.name}. Leave out evade: and defender:, and its crew will choose"
        )
    defence = None if run.evades is False else _defence(table, target, command)
    blast = attacks.roll_blast(run.attack, defence, run.damage_dice, table.dice)
    if target:
        together(ship, target)
        target.advance(BURN_HOURS)
    drive.fire(table, ship, trips.accelerate(ship.velocity_kms, 1, run.thrust), run.thrust)
    card = attack_cards.attack_card(ship, run.summary, run.thrust, blast)
    facts = drive.drive_facts(ship) | {
        "hit": blast.hit,
        "damage_dice": len(blast.damage),
        "damage": sum(blast.damage),
        "docking_allowed": blast.docking_allowed,
    }
    return Outcome(
        status(table, ship, card),
        facts,
        f"{run.summary}. {card.title}.",
        craft=[ship, *filter(None, [target])],
    )


def _prompt(table: Table, run: Pass, target: Ship, command: c.Attack) -> Outcome:
    if table.secret or run.ship.hidden:
        raise Refusal(
            f"{target.name}'s crew cannot choose in secret. Decide for them with evade: or defender:."
        )
    lines = [
        f"{run.summary}.",
        "Evade, and the pilots roll against each other, but nobody can dock, grapple or board this turn.",
        "Hold course, and the attacker needs 12.",
    ]
    card = Card(f"Does {target.name} evade?", lines, tone=Tone.POOR, veils=[run.ship.ref, target.ref])
    options = command.payload() | {"ship": tag(run.ship), "target": tag(target)}
    answers = {"Evade": {"evade": True}, "Hold course": {"evade": False}}
    question = Question(verb=command.verb, options=options, answers=answers, craft=target.ref, as_gm=table.gm)
    ask(table, "prompt", question, card, blocks=[run.ship.ref, target.ref])
    table.dice.require_all(6)
    table.dice.discard()  # they are rolled with the answer
    owner = table.documents.load(Person, target.owner)
    ping = owner.user if owner and owner.id != table.me else None
    return Outcome(
        card, story=f"{run.summary}, and waits for its answer.", involves=[run.ship, target], ping_user=ping
    )


@look_up
def attack_odds(table: Table, command: c.Attack) -> Card:
    run = _line_up(table, command)
    undecided_with_pilot = run.evades is None and run.target and hand(table, run.target, c.PILOT, None)
    defence = _defence(table, run.target, command) if run.evades or undecided_with_pilot else None
    card = attack_cards.attack_preview(
        run.summary, run.attack, defence, run.damage_dice, may_hold=not run.evades
    )
    card.buttons.append(roll_it(command, run.ship, ship=pin(run.ship)))
    return card
