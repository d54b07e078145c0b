"""A ship's tank and its crew's strain, as the book's actions keep them."""

import math
import re

from bot.cogs.books.burns.commands import PILOT
from bot.engine.table import Table
from bot.play.crew import Hand, Skill, crew_of, need_hand
from bot.play.fittings import fitted, use_fitting
from data.matching import choose
from data.models.crew import Character
from data.models.pending import Facts
from data.models.ship import Ship
from rules import units
from rules.burns.checks import DIFFICULTIES, Edge, Throw
from rules.burns.high_g import RECOVERY_HOURS, Strain
from rules.burns.ship import Disabled, Rocket, RocketFuel, tidy
from rules.burns.trips import Burn
from rules.errors import Refusal
from rules.modifiers import Modifier, applying
from rules.space.parts import Adrift


def points_left(ship: Ship) -> float:
    return max(0, tidy(fitted(ship, Rocket).tank - (ship.part(RocketFuel) or RocketFuel()).spent))


def burns_left(ship: Ship) -> float:
    return tidy(points_left(ship) / fitted(ship, Rocket).thrust)


def set_points(ship: Ship, points: float) -> None:
    ship.put(RocketFuel(spent=max(0, tidy(fitted(ship, Rocket).tank - points))))


def stranded(ship: Ship) -> bool:
    return ship.has(Disabled) or (ship.has(RocketFuel) and not points_left(ship))


def working_thrust(table: Table, ship: Ship, typed: float | None) -> float:
    rocket = use_fitting(table, ship, Rocket)
    if ship.has(Disabled):
        raise Refusal(f"{ship.name}'s reaction drive is disabled. {Disabled.remedy}")
    if typed and typed > rocket.thrust:
        raise Refusal(
            f"{ship.name} has Thrust {units.figure(rocket.thrust)} at most. Refit it with /ship rocket."
        )
    return typed or rocket.thrust


def require_fuel(ship: Ship, points: float, what: str, remedy: str) -> None:
    if points > points_left(ship):
        needed = units.count(points / fitted(ship, Rocket).thrust, "burn")
        raise Refusal(
            f"{what} takes {needed} of fuel, and {ship.name} has {units.figure(burns_left(ship))}. {remedy}"
        )


def fire(table: Table, ship: Ship, burn: Burn, thrust: float) -> None:
    """Spend the fuel and the time. A hard burn puts off the crew's recovery."""
    for character in crew_of(table, ship) if thrust > 1 and burn.hours else ():
        if (strain := character.part(Strain)) and strain.penalty_at(ship.clock):
            until = max(strain.until, ship.clock + burn.hours + RECOVERY_HOURS)
            table.save(character).put(strain.model_copy(update={"until": until}))
    ship.advance(burn.hours)
    set_points(ship, max(0, points_left(ship) - burn.points))
    ship.velocity_kms = burn.velocity_kms
    ship.position.in_space |= bool(ship.velocity_kms)
    if ship.velocity_kms and stranded(ship):
        ship.put(Adrift())


def drive_facts(ship: Ship) -> Facts:
    return {"velocity_kms": ship.velocity_kms, "burns_left": burns_left(ship), "adrift": ship.has(Adrift)}


def difficulty_target(text: str) -> int:
    """By name, or as a number: 8 or 8+."""
    if number := re.fullmatch(r"([0-9]{1,2})\+?", text):
        return int(number[1])
    return choose("difficulty", text, DIFFICULTIES)


def clock_of(table: Table, character: Character) -> float:
    """Their ship's. Someone with no ship has had all the time they need to recover."""
    aboard = (ship for ship in table.all(Ship) if character.id in ship.stations.values() and not ship.hidden)
    return next((ship.clock for ship in aboard), math.inf)


def strain_on(hand: Hand, clock: float, typed: bool) -> tuple[Modifier, ...]:
    """A crew member's high-G penalty. If they are out cold, a typed skill is someone else's."""
    strain = hand.character.part(Strain) if hand.character else None
    if hand.character and strain and strain.unconscious_at(clock):
        if typed:
            return ()
        raise Refusal(
            f"{hand.character.name} is unconscious until the burn is over. "
            "Give a stand-in's skill, or finish the burn."
        )
    return applying(("high G", strain.penalty_at(clock) if strain else 0))


def crew_throw(
    table: Table,
    ship: Ship,
    target: int,
    typed: int | None,
    edge: Edge | None,
    *modifiers: tuple[str, int],
    skill: Skill = PILOT,
    option: str = "skill",
    after_hours: float = 0,
) -> Throw:
    hand = need_hand(table, ship, skill, typed, option)
    strain = strain_on(hand, ship.clock + after_hours, typed is not None)
    return Throw(hand.label, hand.level, target, applying(*modifiers) + strain, edge)
