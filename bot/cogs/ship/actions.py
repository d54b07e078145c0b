from bot.cogs.ship import cards
from bot.cogs.ship import commands as c
from bot.engine.cards import Card, paged
from bot.engine.commands import action, look_up
from bot.engine.outcome import Outcome, drawn, public
from bot.engine.table import Table
from bot.play.classes import find_class, outfit
from bot.play.holds import as_decimal
from bot.play.rights import require_owner
from bot.play.ships import channel_ship, owned_ship, pick_ship, real_ship
from bot.play.worlds import find_port, place_in
from data.models.base import TABLE
from data.models.campaign import Channel
from data.models.chart import System
from data.models.ship import Ship
from rules.errors import Refusal
from rules.space.hold import resize
from rules.space.state import ShipState


@action
def add(table: Table, command: c.Add) -> Outcome:
    if command.hidden:
        table.require_gm("hide a ship")
    owner = table.person
    if command.owner and (owner := table.person_for(command.owner)) and owner.id != table.me:
        table.require_gm("register a ship for someone else")
    ship = launch(table, command.name, command.at, hidden=command.hidden)
    ship.owner = owner.id if owner else None
    if command.class_:
        outfit(table, ship, find_class(table, command.class_))
    if command.cargo is not None:
        table.apply(ship, [resize(as_decimal(command.cargo))])
    return Outcome(drawn(cards.added, ship), {"name": ship.name}, about=[ship], needs_approval=True)


@look_up
def show(table: Table, command: c.Show) -> Card:
    return cards.sheet(table, pick_ship(table, command.ship), with_stock=command.stock)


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
    return Outcome(drawn(cards.in_use, ship), about=[ship])


@action
def rename(table: Table, command: c.Rename) -> Outcome:
    ship = real_ship(table, command.ship)
    require_owner(table, ship)
    table.claim_name(Ship, command.name, keeping=ship)
    title, ship.name = f"{ship.name} is renamed {command.name}", command.name
    return Outcome(public(Card(title)), {"name": ship.name}, about=[table.save(ship)])


@action
def lock(table: Table, command: c.Lock) -> Outcome:
    ship = real_ship(table, command.ship)
    require_owner(table, ship)
    ship.locked = command.locked
    line = "It obeys its owner, its crew and GMs." if ship.locked else "Anyone may fly it."
    card = Card(f"{ship.name} is {'locked' if ship.locked else 'unlocked'}", [line])
    return Outcome(public(card), {"locked": ship.locked}, about=[table.save(ship)])


@action
def retire(table: Table, command: c.Retire) -> Outcome:
    if command.retired:
        ship = owned_ship(table, command)
    else:
        require_owner(table, ship := real_ship(table, command.ship))
        table.claim_name(Ship, ship.name, keeping=ship)
    ship.retired = command.retired
    lines = ["Its log is kept. /ship retire retired:false brings it back."] if ship.retired else []
    card = Card(f"{ship.name} is {'retired' if ship.retired else 'back in service'}", lines)
    return Outcome(public(card), {"retired": ship.retired}, about=[table.save(ship)])


def launch(table: Table, name: str, at: str | None, *, hidden: bool = False) -> Ship:
    """A new ship. It becomes the channel's if the channel has none."""
    table.claim_name(Ship, name)
    system = table.find(System, at) if at else table.get(System, table.setting.home)
    if system is None:
        raise Refusal(
            "This campaign has no home system. Say where with at:, or a GM can set one in /gm setup."
        )
    return launch_at(table, name, system, hidden=hidden)


def launch_at(table: Table, name: str, system: System, *, hidden: bool = False) -> Ship:
    """For a name that is known to be free."""
    state = ShipState(clock=table.setting.start, place=place_in(system, find_port(table, system, None)))
    ship = table.add(Ship(name=name, owner=table.me, hidden=hidden, state=state))
    current = channel_ship(table)
    if not hidden and not (current and table.sees(current, audience=TABLE)):
        table.save(Channel(id=str(table.request.parent), ship=ship.id))
    return ship
