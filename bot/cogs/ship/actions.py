from bot.cogs.ship import cards
from bot.cogs.ship import commands as c
from bot.engine.cards import Card, paged
from bot.engine.commands import action, look_up
from bot.engine.context import CommandContext
from bot.engine.outcome import Outcome, drawn, public
from bot.play.classes import find_class, outfit
from bot.play.holds import as_decimal
from bot.play.rights import require_owner
from bot.play.ships import channel_ship, owned_ship, pick_ship, real_ship
from bot.play.worlds import find_port, place_in
from data.models.base import PUBLIC
from data.models.campaign import ChannelShip
from data.models.chart import System
from data.models.ship import Ship
from rules.errors import Refusal
from rules.space.hold import resize
from rules.space.state import ShipState


@action
def add(ctx: CommandContext, command: c.Add) -> Outcome:
    if command.hidden:
        ctx.require_gm("hide a ship")
    owner = ctx.person
    if command.owner and (owner := ctx.person_for(command.owner)) and owner.id != ctx.me:
        ctx.require_gm("register a ship for someone else")
    ship = launch(ctx, command.name, command.at, hidden=command.hidden)
    ship.owner = owner.id if owner else None
    if command.class_:
        outfit(ctx, ship, find_class(ctx, command.class_))
    if command.cargo is not None:
        ctx.apply(ship, [resize(as_decimal(command.cargo))])
    return Outcome(drawn(cards.added, ship), {"name": ship.name}, about=[ship], needs_approval=True)


@look_up
def show(ctx: CommandContext, command: c.Show) -> Card:
    return cards.sheet(ctx, pick_ship(ctx, command.ship), with_stock=command.stock)


@look_up
def list_ships(ctx: CommandContext, command: c.List) -> Card:
    ships = [ship for ship in ctx.all(Ship) if ship.retired == command.retired]
    empty = "None is retired." if command.retired else "None yet. Register one with /ship add."
    title = "Retired ships" if command.retired else "Ships"
    return paged(title, ships, lambda ship: cards.line(ctx, ship), command, empty)


@action
def use(ctx: CommandContext, command: c.Use) -> Outcome:
    ship = ctx.find(Ship, command.ship)
    if ship.retired or ship.hidden:
        raise Refusal(
            f"{ship.name} is {'retired' if ship.retired else 'hidden'}, so it cannot be a channel's ship."
        )
    ctx.save(ChannelShip(id=str(ctx.request.parent), ship=ship.id))
    return Outcome(drawn(cards.in_use, ship), about=[ship])


@action
def rename(ctx: CommandContext, command: c.Rename) -> Outcome:
    ship = real_ship(ctx, command.ship)
    require_owner(ctx, ship)
    ctx.claim_name(Ship, command.name, keeping=ship)
    title, ship.name = f"{ship.name} is renamed {command.name}", command.name
    return Outcome(public(Card(title)), {"name": ship.name}, about=[ctx.save(ship)])


@action
def lock(ctx: CommandContext, command: c.Lock) -> Outcome:
    ship = real_ship(ctx, command.ship)
    require_owner(ctx, ship)
    ship.locked = command.locked
    line = "It obeys its owner, its crew and GMs." if ship.locked else "Anyone may fly it."
    card = Card(f"{ship.name} is {'locked' if ship.locked else 'unlocked'}", [line])
    return Outcome(public(card), {"locked": ship.locked}, about=[ctx.save(ship)])


@action
def retire(ctx: CommandContext, command: c.Retire) -> Outcome:
    if command.retired:
        ship = owned_ship(ctx, command)
    else:
        require_owner(ctx, ship := real_ship(ctx, command.ship))
        ctx.claim_name(Ship, ship.name, keeping=ship)
    ship.retired = command.retired
    lines = ["Its log is kept. /ship retire retired:false brings it back."] if ship.retired else []
    card = Card(f"{ship.name} is {'retired' if ship.retired else 'back in service'}", lines)
    return Outcome(public(card), {"retired": ship.retired}, about=[ctx.save(ship)])


def launch(ctx: CommandContext, name: str, at: str | None, *, hidden: bool = False) -> Ship:
    """A new ship. It becomes the channel's if the channel has none."""
    ctx.claim_name(Ship, name)
    system = ctx.find(System, at) if at else ctx.get(System, ctx.setting.home)
    if system is None:
        raise Refusal(
            "This campaign has no home system. Say where with at:, or a GM can set one in /gm setup."
        )
    return launch_at(ctx, name, system, hidden=hidden)


def launch_at(ctx: CommandContext, name: str, system: System, *, hidden: bool = False) -> Ship:
    """For a name that is known to be free."""
    state = ShipState(clock=ctx.setting.start, place=place_in(system, find_port(ctx, system, None)))
    ship = ctx.add(Ship(name=name, owner=ctx.me, hidden=hidden, state=state))
    current = channel_ship(ctx)
    if not hidden and not (current and ctx.sees(current, audience=PUBLIC)):
        ctx.save(ChannelShip(id=str(ctx.request.parent), ship=ship.id))
    return ship
