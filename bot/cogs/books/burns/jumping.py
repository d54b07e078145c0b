"""`/burn jump`."""

import math
from typing import NamedTuple

from bot.cogs.books.burns import commands as c
from bot.cogs.books.burns import drive, jump_cards
from bot.cogs.books.burns.actions import limit_km
from bot.engine.cards import Card, roll_it
from bot.engine.commands import action, look_up
from bot.engine.markup import aspect, bold, named, veil
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from bot.play.fittings import fitted, use_fitting
from bot.play.offers import status
from bot.play.positions import known_system
from bot.play.ships import pin, ready_ship
from data.models.chart import System
from data.models.pending import Facts
from data.models.ship import Position, Ship
from rules import units
from rules.bodies import KM_PER_AU
from rules.burns import jumps
from rules.burns.checks import Throw
from rules.burns.ship import BURN_HOURS, Rocket
from rules.burns.trips import Burn
from rules.errors import Refusal
from rules.space.parts import Activity


class Plotted(NamedTuple):
    ship: Ship
    destination: System | None
    parsecs: int
    plot: Throw
    heading: Throw | None

    @property
    def summary(self) -> str:
        goal = (
            veil(aspect(self.ship, "position"), f" to {named(self.destination)}") if self.destination else ""
        )
        return f"{bold(self.ship.name)}: a jump of {units.count(self.parsecs, 'parsec')}{goal}"


def _parsecs(table: Table, ship: Ship, destination: System | None, typed: float | None) -> int:
    known = None
    if destination:
        here = known_system(table, ship)
        if here.id == destination.id:
            raise Refusal(f"{ship.name} is already at {here.name}. Within a system, use /burn trip.")
        known = here.distance_to(destination)
        if typed and known and math.ceil(typed) != math.ceil(known):
            require = table.require_gm if here.hex and destination.hex else table.require_trust
            require(f"give a distance other than the chart's {units.pc(known)}")
    if not (distance := typed or known):
        raise Refusal("Say how far with parsecs:, or name a system whose distance is on the chart with to:.")
    return math.ceil(distance)


def _plot(table: Table, command: c.Jump) -> Plotted:
    ship = ready_ship(table, command.ship, Activity.JUMP)
    destination = table.find(System, command.to) if command.to else None
    parsecs = _parsecs(table, ship, destination, command.parsecs)
    rating = use_fitting(table, ship, Rocket).jump
    if parsecs > rating:
        raise Refusal(
            f"That is {parsecs} parsecs, and {ship.name} is Jump-{rating}. Make shorter jumps, or use /ship rocket."
        )
    target = drive.difficulty_target(command.difficulty)
    far, other = (f"for {units.count(parsecs, 'parsec')}", -parsecs), ("modifier", command.modifier)
    plot = drive.crew_throw(table, ship, target, command.skill, command.edge, far, other, skill=c.ASTROGATION)
    heading = None
    if ship.velocity_kms:
        other = ("modifier", command.pilot_modifier)
        heading = drive.crew_throw(
            table,
            ship,
            target,
            command.pilot,
            command.pilot_edge,
            far,
            other,
            option="pilot",
            after_hours=jumps.BASE_HOURS,
        )
    return Plotted(ship, destination, parsecs, plot, heading)


@action
def jump(table: Table, command: c.Jump) -> Outcome:
    plotted = _plot(table, command)
    ship, passage = plotted.ship, jumps.roll_passage(plotted.plot, plotted.heading, table.dice)
    ship.advance(jumps.PLOT_HOURS + passage.hours)
    facts: Facts = {"jumped": passage.jumped, "effect": passage.plot.effect}
    if passage.jumped:
        _emerge(table, ship, plotted.destination)
        thrust, burns = fitted(ship, Rocket).thrust, passage.correction_burns
        hours = min(burns, drive.burns_left(ship)) * BURN_HOURS
        drive.fire(table, ship, Burn(ship.velocity_kms, burns * thrust, hours), thrust)
        facts |= drive.drive_facts(ship) | {
            "correction_burns": burns,
            "hours": passage.hours,
            "parsecs": plotted.parsecs,
        }
    card = status(table, ship, jump_cards.jump_card(ship, plotted.summary, passage))
    if not passage.jumped:
        card.buttons.insert(0, again := roll_it(command, ship, ship=pin(ship), dice=None, secret=None))
        again.label = "Try again"
    return Outcome(card, facts, f"{plotted.summary}. {card.title}.", craft=[ship])


def _emerge(table: Table, ship: Ship, destination: System | None) -> None:
    """At the 100-diameter limit of the main world, if its size is known."""
    if destination is None:
        ship.position = Position(system=ship.position.system, in_space=True)
        return
    place = destination.places[0].name if destination.places else None
    ship.position = Position(system=destination.id, place=place, in_space=True)
    ship.position.remaining_au = (limit_km(table, ship) or 0) / KM_PER_AU


@look_up
def jump_odds(table: Table, command: c.Jump) -> Card:
    plotted = _plot(table, command)
    card = jump_cards.jump_preview(plotted.summary, plotted.plot, plotted.heading)
    card.buttons.append(roll_it(command, plotted.ship, ship=pin(plotted.ship)))
    return card
