"""Which ship a command means."""

from itertools import islice
from typing import TypeVar, cast

from bot.engine.options import Options
from bot.engine.table import Table
from bot.play.crew import find_station, seated
from bot.play.options import OnShip, craft_kinds
from bot.play.rights import ready, require_idle, require_obeys, require_owner
from data.models.base import Audience
from data.models.campaign import Channel, Person
from data.models.crew import Character
from data.models.ship import Craft, Ship
from data.sieves import equals
from data.store.view import tag
from rules import units
from rules.errors import Refusal
from rules.space.state import Orbiting, ShipState

C = TypeVar("C", bound=Craft)
STOCK_NAME = "The ship"
IN_SERVICE = ~equals("retired", True)


def pick_ship(table: Table, text: str | None) -> Ship:
    """The named ship, the likeliest one, or a stock ship on a server that has none."""
    return fresh(table, table.find(Ship, text) if text else _usual_ship(table))


def real_ship(table: Table, text: str | None) -> Ship:
    if (ship := pick_ship(table, text)).stock:
        raise Refusal("This campaign has no ship yet. Add one with /ship add.")
    return ship


def fresh(table: Table, craft: C) -> C:
    """Refuse a button from before the craft's last action."""
    turn, table.request.turn = table.request.turn, None
    if turn is not None and turn != craft.turn:
        raise Refusal(
            f"That button is stale: {craft.name} has moved on since. /{craft.kind} show says what is next."
        )
    return craft


def channel_ship(table: Table) -> Ship | None:
    channel = table.documents.peek(f"channel:{table.request.parent}")
    ship = table.documents.peek(f"ship:{channel.ship}") if isinstance(channel, Channel) else None
    return ship if isinstance(ship, Ship) and table.sees(ship) and not ship.retired else None


def pin(craft: Craft) -> str | None:
    """The craft as a button's option."""
    return None if craft.stock else tag(craft)


def stock_ship(table: Table) -> Ship:
    state = ShipState(clock=table.setting.start, place=Orbiting(system=table.setting.home))
    return Ship(name=STOCK_NAME, state=state)


def find_craft(table: Table, text: str) -> Craft:
    """A ship, or any other kind of craft by its exact name."""
    named = (table.exact(kind, text) for kind in craft_kinds(table))
    return next(filter(None, named), None) or table.find(Ship, text)


def ship_flown_by(table: Table, person: str) -> Ship | None:
    """The one ship that would obey a command that this player typed here with no `ship:`."""
    player = table.seen_by(Audience(person=person))
    player.person = cast("Person | None", table.documents.peek(f"person:{person}"))
    try:
        require_obeys(player, ship := _usual_ship(player))
    except Refusal:
        return None
    return None if ship.stock else table.need(Ship, ship.id)


def _usual_ship(table: Table) -> Ship:
    known = filter(table.sees, table.documents.sifted(Ship, IN_SERVICE))
    first_two = list(islice(known, 2))
    if not first_two:
        return table.copy_of(stock_ship(table)) or stock_ship(table)
    own = [] if table.gm or len(first_two) == 1 else _own_ships(table)
    if len(fleet := own or first_two) == 1:
        return table.need(Ship, fleet[0].id)
    if (here := channel_ship(table)) and (not own or here in own):
        return table.need(Ship, here.id)
    names = units.listing(ship.name for ship in own or (*first_two, *known))
    raise Refusal(f"Which ship: {names}? Add ship:, or set this channel's with /ship use.")


def _own_ships(table: Table) -> list[Ship]:
    """In sight and in service, by name."""
    documents, me = table.documents, table.me or ""
    crewed = documents.ships_of(*(character.id for character in documents.where(Character, "owner", me)))
    found = {ship.id: ship for ship in (*documents.where(Ship, "owner", me), *crewed)}
    own = (ship for ship in found.values() if table.sees(ship) and not ship.retired)
    return sorted(own, key=lambda ship: (ship.key, ship.id))


# These pick the craft for `play`.


def flown_ship(table: Table, command: OnShip) -> Ship:
    """One that obeys this person, or the stock ship."""
    return ready(table, pick_ship(table, command.ship))


def serviced_ship(table: Table, command: OnShip) -> Ship:
    """A real one that obeys this person."""
    return ready(table, real_ship(table, command.ship))


def owned_ship(table: Table, command: OnShip) -> Ship:
    """One that this person may change."""
    ship = real_ship(table, command.ship)
    require_owner(table, ship)
    require_idle(table, ship)
    return ship


def no_ship(table: Table, command: Options) -> Ship:
    """For a roll that moves nothing."""
    return stock_ship(table)


def at_station(table: Table, station: str | None, ship: str | None) -> Character | None:
    """Whoever a command's `station:` and `ship:` name, if it gives them."""
    if not station:
        if ship:
            raise Refusal("Add station: too, to say who on that ship is to roll.")
        return None
    post = find_station(table, station)
    with table.unnoted():  # the roll tells nothing of the ship
        craft = real_ship(table, ship)
    if holder := seated(table, craft, post):
        return holder
    raise Refusal(f"{craft.name} has no {post}. Seat one with /crew assign.")
