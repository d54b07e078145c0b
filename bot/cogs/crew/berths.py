"""Who is aboard which ship, and at which station."""

from bot.engine.context import CommandContext
from bot.play.crew import find_station, seated
from bot.play.rights import ready
from bot.play.ships import real_ship, ship_flown_by
from data.models.crew import Character
from data.models.ship import Ship
from rules.errors import Refusal


def join(ctx: CommandContext, character: Character, station: str | None, ship: str | None) -> list[Ship]:
    """Where a new character goes: where they are told, else aboard the ship that their player would fly."""
    if station or ship:
        return [embark(ctx, character, station and find_station(ctx, station), ship)]
    usual = ship_flown_by(ctx, character.owner) if character.owner else None
    if usual is None:
        return []
    usual.aboard[character.id] = True
    return [ctx.save(usual)]


def embark(ctx: CommandContext, character: Character, station: str | None, text: str | None) -> Ship:
    """Whoever loses the station to them stays aboard."""
    ship = ready(ctx, real_ship(ctx, text))
    if not ship.hidden:  # players would notice the berth that a hidden ship emptied
        go_ashore(ctx, character, staying=ship)
    ship.aboard[character.id] = True
    if station:
        if holder := seated(ctx, ship, station):
            require_may_move(ctx, ship, holder, "holds that station")
        ship.vacate(station)
        ship.stations[station] = character.id
    return ctx.save(ship)


def require_may_move(ctx: CommandContext, ship: Ship, character: Character, where: str) -> None:
    if not ctx.gm and ctx.me not in (ship.owner, character.owner):
        raise Refusal(
            f"{character.name} {where}. Only their player, the ship's owner or a GM can change that."
        )


def go_ashore(ctx: CommandContext, character: Character, staying: Ship | None = None) -> None:
    for ship in ctx.documents.ships_of(character.id):
        if ship is not staying:
            ship.put_ashore(character.id)
            ctx.save(ship)


def ship_of(ctx: CommandContext, character: Character, text: str | None) -> Ship:
    """The ship that is named, else the only one in sight that they are aboard, else the usual one."""
    theirs = [ship for ship in ctx.documents.ships_of(character.id) if ctx.sees(ship)]
    return ctx.need(Ship, theirs[0].id) if len(theirs) == 1 and not text else real_ship(ctx, text)
