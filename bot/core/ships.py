"""Which ship a command means, and whether it may do what is asked."""

from typing import Any, TypeVar

from bot.core import units
from bot.core.cards import Card, Field, Tone
from bot.core.crew import crew_of
from bot.core.markup import aspect, named, veil
from bot.core.outcome import Outcome
from bot.core.table import Table
from data.models.base import Named
from data.models.campaign import Channel
from data.models.chart import System
from data.models.ship import Craft, Position, Ship, craft_kinds
from data.view import tag
from rules.errors import Refusal
from rules.ships import Activity, Condition, Fitting

F = TypeVar("F", bound=Fitting)
C = TypeVar("C", bound=Craft)
STOCK_NAME = "The ship"


def pick_ship(table: Table, text: str | None) -> Ship:
    """The named ship, the likeliest one, or a stock ship on a server that has none."""
    return fresh(table, table.find(Ship, text) if text else _usual_ship(table))


def stock_ship(table: Table) -> Ship:
    return Ship(name=STOCK_NAME, clock=table.setting.start, position=Position(system=table.setting.home))


def recall_ship(table: Table, id: str) -> Ship:
    """A ship that an earlier stage of the action has already cleared."""
    return table.documents.load(Ship, id) or stock_ship(table)


def real_ship(table: Table, text: str | None) -> Ship:
    if (ship := pick_ship(table, text)).stock:
        raise Refusal("This server has no ship yet. Add one with /ship add.")
    return ship


def find_craft(table: Table, text: str) -> Craft:
    """A ship, or any other kind of craft by its exact name."""
    return next(filter(None, (table.exact(kind, text) for kind in craft_kinds())), None) or table.find(
        Ship, text
    )


def fresh(table: Table, craft: C) -> C:
    """Refuse a button from before the craft's last action."""
    turn, table.request.turn = table.request.turn, None
    if turn is not None and turn != craft.turn:
        raise Refusal(
            f"That button is stale: {craft.name} has moved on since. /{craft.kind} show says what is next."
        )
    return craft


def _usual_ship(table: Table) -> Ship:
    fleet = [ship for ship in table.all(Ship) if not ship.retired]
    if not fleet:
        return stock_ship(table)
    if len(fleet) > 1 and not table.gm:
        fleet = [ship for ship in fleet if is_theirs(table, ship)] or fleet
    if len(fleet) > 1:
        here = channel_ship(table)
        fleet = [ship for ship in fleet if here and ship.id == here.id] or fleet
    if len(fleet) > 1:
        names = units.listing(ship.name for ship in fleet)
        raise Refusal(f"Which ship: {names}? Add ship:, or set this channel's with /ship use.")
    table.documents.reads.add(fleet[0].ref)
    return fleet[0]


def channel_ship(table: Table) -> Ship | None:
    channel = table.documents.peek(f"channel:{table.request.parent}")
    ship = table.documents.peek(f"ship:{channel.ship}") if isinstance(channel, Channel) else None
    return ship if isinstance(ship, Ship) and table.sees(ship) and not ship.retired else None


def is_theirs(table: Table, craft: Craft) -> bool:
    """Whether the person acting owns or crews it."""
    me = table.me
    return me is not None and (craft.owner == me or any(c.owner == me for c in crew_of(table, craft)))


def require_owner(table: Table, craft: Craft) -> None:
    if not table.gm and (craft.owner is None or craft.owner != table.me):
        raise Refusal(
            f"{craft.name} belongs to {table.name_of(craft.owner)}. Only they or a GM can change it."
        )


def require_obeys(table: Table, craft: Craft) -> None:
    if craft.locked and not table.gm and not is_theirs(table, craft):
        raise Refusal(f"{craft.name} is locked: it obeys {table.name_of(craft.owner)}, its crew and GMs.")


def waits_for(table: Table, craft: Craft) -> str | None:
    """What holds the craft up, in words that anyone may read."""
    reasons = {
        "secret": "the GM to reveal a secret roll",
        "mishap": "the GM's ruling on a mishap",
        "prompt": "an answer from a crew",
    }
    return next((reasons.get(p.sort, "the GM") for p in table.pending() if craft.ref in p.blocks), None)


def require_idle(table: Table, craft: Craft) -> None:
    if craft.retired:
        raise Refusal(
            f"{craft.name} is retired. Its owner can bring it back with /ship retire retired:false."
        )
    if reason := waits_for(table, craft):
        raise Refusal(f"{craft.name} is waiting for {reason}. A GM can settle it in /gm queue.")


def require_unheld(table: Table, document: Named) -> None:
    """Refuse to change something that a held roll will change."""
    if any(
        item.held and document.ref in item.held.reads for item in table.pending() if item.sort != "approval"
    ):
        raise Refusal(f"A roll that uses {document.name} waits for the GM, who can settle it in /gm queue.")


def obstacle(craft: Craft, activity: Activity) -> Condition | None:
    return next((condition for condition in craft.every(Condition) if condition.blocks(activity)), None)


def ready(table: Table, craft: C, activity: Activity | None = None) -> C:
    require_obeys(table, craft)
    require_idle(table, craft)
    if activity and (condition := obstacle(craft, activity)):
        raise Refusal(
            f"{craft.name} cannot {activity.value} while it is {condition.label}. {condition.remedy}"
        )
    return craft


def ready_ship(table: Table, text: str | None, activity: Activity | None = None) -> Ship:
    return ready(table, pick_ship(table, text), activity)


def editable_ship(table: Table, text: str | None) -> Ship:
    ship = real_ship(table, text)
    require_owner(table, ship)
    require_idle(table, ship)
    return ship


def fitted(ship: Ship, kind: type[F]) -> F:
    return ship.part(kind) or kind.stock()


def use_fitting(table: Table, ship: Ship, kind: type[F]) -> F:
    """The fitting that a command relies on."""
    if not ship.stock and not ship.has(kind) and table.restricted:
        raise Refusal(
            f"{ship.name} has no {kind.key}, and this table plays with strict trust. Fit one with /ship {kind.key}."
        )
    return fitted(ship, kind)


def refit(ship: Ship, kind: type[F], changes: dict[str, Any]) -> F:
    """Change only what is given."""
    fitting = kind.model_validate(fitted(ship, kind).model_dump() | changes)
    ship.put(fitting)
    return fitting


def refitted(table: Table, ship: Ship, summary: Field) -> Outcome:
    card = Card(f"{ship.name} is refitted", fields=[summary], tone=Tone.GOOD)
    story = f"{ship.name} is refitted: {summary.name.lower()}."
    return Outcome(card, story=story, about=[table.save(ship)], needs_approval=True)


def heading(ship: Ship, kind: type[Fitting], title: str) -> str:
    return title if ship.has(kind) else f"{title} (stock)"


def stock_notes(ship: Ship, *kinds: type[Fitting]) -> list[str]:
    if ship.stock:
        return ["Stock ship: nothing moved. /ship add keeps track of one."]
    missing = [kind.key for kind in kinds if not ship.has(kind)]
    return [f"Stock {' and '.join(missing)}"] if missing else []


def together(*ships: Ship) -> None:
    """Ships that act together advance to the later clock."""
    latest = max(ship.clock for ship in ships)
    for ship in ships:
        ship.clock = latest


def pin(craft: Craft) -> str | None:
    """The craft as a button's option."""
    return None if craft.stock else tag(craft)


def whereabouts(table: Table, ship: Ship) -> System | None:
    """The ship's system, if the person acting may know it."""
    return table.get(System, ship.position.system) if table.sees(ship, "position") else None


def known_system(table: Table, ship: Ship) -> System:
    if system := whereabouts(table, ship):
        return system
    raise Refusal(
        f"{ship.name} does not know where it is. The GM can give it a fix, "
        "or it can /blindjump to anywhere but here."
    )


def position_text(table: Table, ship: Ship) -> str:
    position, unknown = ship.position, "Position unknown"
    system = table.documents.load(System, position.system)
    if system is None:
        return unknown
    beyond = table.documents.load(System, position.window)
    goal = f"the window for {named(beyond)}" if beyond else position.place
    if position.remaining_au:
        within = f", {units.au(position.remaining_au)} from {goal or 'port'}"
    else:
        within = (
            f", at {goal}" if goal else ", in open space" * (position.in_space and system.status == "charted")
        )
    return veil(aspect(ship, "position"), named(system) + within, unknown)


def state_lines(table: Table, ship: Ship) -> list[str]:
    """Where the ship is now, for the foot of a card."""
    conditions = ", ".join(condition.describe() for condition in ship.every(Condition))
    moving = f"Moving at {units.figure(ship.velocity_kms)} km/s" if ship.velocity_kms else ""
    lines = [position_text(table, ship), f"Ship's clock: {units.date(ship.clock)}", moving]
    return [line for line in (*lines, conditions[:1].upper() + conditions[1:]) if line]
