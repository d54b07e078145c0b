from bot.cogs.ship import cards
from bot.cogs.ship import commands as c
from bot.engine.cards import Card, Tone, paged
from bot.engine.commands import action, look_up
from bot.engine.markup import named
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from bot.play import books
from bot.play.offers import status
from bot.play.positions import position_text
from bot.play.rights import ready, require_owner
from bot.play.ships import channel_ship, editable_ship, pick_ship, real_ship
from data.models.base import TABLE
from data.models.campaign import Channel
from data.models.chart import System
from data.models.ship import Position, Ship
from rules.errors import Refusal
from rules.space.parts import Adrift, Condition


@action
def add(table: Table, command: c.Add) -> Outcome:
    if command.hidden:
        table.require_gm("hide a ship")
    owner = table.person
    if command.owner and (owner := table.person_for(command.owner)) and owner.id != table.me:
        table.require_gm("register a ship for someone else")
    ship = launch(table, command.name, command.at, hidden=command.hidden)
    ship.owner = owner.id if owner else None
    return Outcome(cards.added(table, ship), {"name": ship.name}, about=[ship], needs_approval=True)


def launch(table: Table, name: str, at: str | None, *, hidden: bool = False) -> Ship:
    """A new ship. It becomes the channel's if the channel has none."""
    table.claim_name(Ship, name)
    system = table.find(System, at) if at else table.get(System, table.setting.home)
    if system is None:
        raise Refusal(
            "This campaign has no home system. Say where with at:, or a GM can set one in /gm setup."
        )
    position = Position(system=system.id)
    ship = table.add(
        Ship(name=name, owner=table.me, hidden=hidden, position=position, clock=table.setting.start)
    )
    current = channel_ship(table)
    if not hidden and not (current and table.sees(current, audience=TABLE)):
        table.save(Channel(id=str(table.request.parent), ship=ship.id))
    return ship


@look_up
def show(table: Table, command: c.Show) -> Card:
    return cards.sheet(table, pick_ship(table, command.ship))


@look_up
def list_ships(table: Table, command: c.List) -> Card:
    ships = [ship for ship in table.all(Ship) if ship.retired == command.retired]
    empty = "None is retired." if command.retired else "None yet. Register one with /ship add."
    title = "Retired ships" if command.retired else "Ships"
    return paged(title, ships, lambda ship: cards.line(table, ship), command, empty)


@action
def use(table: Table, command: c.Use) -> Outcome:
    ship = table.find(Ship, command.ship)
    if ship.retired or ship.hidden:
        raise Refusal(
            f"{ship.name} is {'retired' if ship.retired else 'hidden'}, so it cannot be a channel's ship."
        )
    table.save(Channel(id=str(table.request.parent), ship=ship.id))
    return Outcome(
        Card(f"{ship.name} is now this channel's ship", [position_text(table, ship)]), about=[ship]
    )


@action
def rename(table: Table, command: c.Rename) -> Outcome:
    ship = real_ship(table, command.ship)
    require_owner(table, ship)
    table.claim_name(Ship, command.name, keeping=ship)
    title, ship.name = f"{ship.name} is renamed {command.name}", command.name
    return Outcome(Card(title), {"name": ship.name}, about=[table.save(ship)])


@action
def lock(table: Table, command: c.Lock) -> Outcome:
    ship = real_ship(table, command.ship)
    require_owner(table, ship)
    ship.locked = command.locked
    line = "It obeys its owner, its crew and GMs." if ship.locked else "Anyone may fly it."
    card = Card(f"{ship.name} is {'locked' if ship.locked else 'unlocked'}", [line])
    return Outcome(card, {"locked": ship.locked}, about=[table.save(ship)])


@action
def retire(table: Table, command: c.Retire) -> Outcome:
    if command.retired:
        ship = editable_ship(table, command.ship)
    else:
        require_owner(table, ship := real_ship(table, command.ship))
        table.claim_name(Ship, ship.name, keeping=ship)
    ship.retired = command.retired
    lines = ["Its log is kept. /ship retire retired:false brings it back."] * ship.retired
    card = Card(f"{ship.name} is {'retired' if ship.retired else 'back in service'}", lines)
    return Outcome(card, {"retired": ship.retired}, about=[table.save(ship)])


@action
def refuel(table: Table, command: c.Refuel) -> Outcome:
    ship = ready(table, real_ship(table, command.ship))
    done = [line for book in books.every() if (line := book.refuel(ship, 1))]
    return _serviced(table, ship, "refuelled", done or ["The tanks were already full."])


@action
def repair(table: Table, command: c.Repair) -> Outcome:
    ship = ready(table, real_ship(table, command.ship))
    mended = [condition for condition in ship.every(Condition) if condition.repairable]
    ship.drop(*map(type, mended))
    done = [f"No longer {condition.label}" for condition in mended]
    done += [line for book in books.every() if (line := book.repair(ship))]
    ship.advance(command.hours)
    return _serviced(table, ship, "repaired", done or ["Nothing was broken."])


def _serviced(table: Table, ship: Ship, verb: str, done: list[str]) -> Outcome:
    was_adrift = ship.has(Adrift)
    books.review_drift(ship)
    done += ["No longer adrift"] * (was_adrift and not ship.has(Adrift))
    card = status(table, ship, Card(f"{ship.name} is {verb}", done, tone=Tone.GOOD))
    away = not (ship.position.in_port and table.sees(ship, "position"))
    return Outcome(card, story=f"{named(ship)} is {verb}.", about=[table.save(ship)], needs_approval=away)
