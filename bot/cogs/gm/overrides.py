"""The GM's direct changes to the world."""

from bot.cogs.books.astrogation.places import find_place
from bot.cogs.gm import commands as c
from bot.engine.cards import Card
from bot.engine.commands import action
from bot.engine.markup import GM_ONLY, aspect, named, veil, who
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from bot.play import books
from bot.play.dates import read_clock
from bot.play.offers import status
from bot.play.rights import require_idle
from bot.play.ships import real_ship
from data.matching import choose
from data.models.base import Hideable
from data.models.chart import Course, System
from data.models.ship import Position, Ship
from rules import units
from rules.calendar import LATEST
from rules.errors import Refusal
from rules.names import fold
from rules.space.parts import Adrift, Condition, conditions


def _idle_ship(table: Table, text: str | None) -> Ship:
    require_idle(table, ship := real_ship(table, text))
    return ship


@action
def hide(table: Table, command: c.Hide) -> Outcome:
    typed = ((Ship, command.ship), (System, command.system), (Course, command.course))
    things: list[Hideable] = [table.find(kind, text) for kind, text in typed if text]
    titles, lines = [thing.name for thing in things], []
    for thing in things:
        thing.hidden = command.hidden
    if command.position:
        things.append(ship := table.find(Ship, command.position))
        titles.append(f"{ship.name}'s position")
        _set_lost(table, ship, command.hidden)
        if not (command.hidden or ship.discloses("position", table.documents)):
            lines.append(veil(GM_ONLY, "It is in a hidden system, so players still cannot tell where."))
    if not things:
        raise Refusal("Say what to hide: ship:, position:, system: or course:.")
    for thing in things:
        table.save(thing)
        if rival := table.documents.rival(thing):
            raise Refusal(
                f"Players already know a {rival.kind} called {rival.name}. Rename one of the two first."
            )
    title = f"Now {'hidden' if command.hidden else 'known'}: {', '.join(titles)}"
    card = Card(title, lines, veils=[GM_ONLY] * command.hidden)
    return Outcome(card, {"hidden": command.hidden}, about=things, discreet=True)


def _set_lost(table: Table, ship: Ship, lost: bool) -> None:
    ship.lost = lost
    system = table.need(System, ship.position.system)
    if not lost and system.hidden and system.status != "charted":  # it was hidden only because the ship was
        system.hidden = False
        table.save(system)


@action
def move(table: Table, command: c.Move) -> Outcome:
    ship, system = _idle_ship(table, command.ship), table.find(System, command.to)
    place = find_place(system, command.place).name if command.place else None
    ship.position = Position(system=system.id, place=place, remaining_au=command.distance)
    ship.drop(*(type(condition) for condition in ship.every(Condition) if condition.local))
    if command.hidden is not None:
        _set_lost(table, ship, command.hidden)
    title = f"The GM moves {ship.name}{veil(aspect(ship, 'position'), f' to {named(system)}')}"
    return Outcome(status(table, ship, Card(title)), {"system": system.name}, craft=[ship], discreet=True)


@action
def set_state(table: Table, command: c.Set) -> Outcome:
    ship, done = _idle_ship(table, command.ship), []
    if command.clear:
        kinds = (
            conditions().values()
            if fold(command.clear) == "all"
            else [choose("condition", command.clear, conditions())]
        )
        done += [f"no longer {kind.label}" for kind in kinds if ship.has(kind)] or ["nothing to clear"]
        ship.drop(*kinds)
    if command.add:
        ship.put(condition := choose("condition that can be set", command.add, conditions(settable=True))())
        done.append(condition.label)
    if command.fuel is not None:
        for book in books.in_use(table):
            book.refuel(ship, command.fuel / 100)
        done.append(f"fuel at {units.figure(command.fuel)}%")
    if command.clock:
        ship.clock = read_clock(command.clock)
        done.append(f"clock at {units.date(ship.clock)}")
    if command.velocity is not None:
        ship.velocity_kms = command.velocity
        done.append(f"{units.figure(command.velocity)} km/s")
    if command.owner and (owner := table.person_for(command.owner)):
        ship.owner = owner.id
        done.append(f"owned by {who(owner.id)}")
    if command.given("fuel", "velocity", "add") and not (command.add and ship.has(Adrift)):
        books.review_drift(ship)
    if not done:
        raise Refusal("Say what to set: add:, clear:, fuel:, clock:, velocity: or owner:.")
    return Outcome(status(table, ship, Card(f"The GM sets {ship.name}: {', '.join(done)}")), craft=[ship])


@action
def advance(table: Table, command: c.Advance) -> Outcome:
    if not (hours := command.days * 24 + command.hours):
        raise Refusal("Say how long, with days: or hours:.")
    ships = (
        [table.find(Ship, command.ship)] if command.ship else [s for s in table.all(Ship) if not s.retired]
    )
    for ship in ships:
        require_idle(table, ship)
        table.save(ship).advance(hours)
    if command.ship:
        card = status(table, ships[0], Card(f"Time passes for {ships[0].name}: {units.duration(hours)}"))
        return Outcome(card, {"hours": hours}, about=ships)
    table.setting.start = min(LATEST, table.setting.start + hours)
    table.save(table.setting)
    return Outcome(
        Card(f"Time passes for every ship: {units.duration(hours)}"), {"hours": hours}, involves=ships
    )
