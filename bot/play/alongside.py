"""The ships that are at one place with a command's own."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import TypeAdapter

from bot.engine.context import CommandContext
from bot.engine.suggest import labelled
from bot.play.ships import IN_SERVICE, pick_ship
from bot.play.situations import situation_of
from data.filters import equals, mentions, one_of
from data.models.ship import Ship
from rules.space.state import Place, ShipState
from rules.space.ways import side_by_side

_PLACE = TypeAdapter[Place](Place)


def ships_alongside(ctx: CommandContext, text: str, filled: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Suggests those in service. It judges each place once, and reads no ship that is elsewhere."""
    ship = pick_ship(ctx, filled.get("ship"))
    if not (system := ship.state.system):
        return
    others = mentions(system) & equals("state.place.system", system) & IN_SERVICE & ~equals("id", ship.id)
    ours = situation_of(ctx, ship)
    places = [
        place
        for place in ctx.documents.rows.distinct(Ship.kind, "state.place", others)
        if side_by_side(ours, ShipState(place=_PLACE.validate_json(place)))
    ]
    if places:
        there = ctx.filtered(Ship, others & one_of("state.place", places))
        yield from labelled(ctx, (each for each in there if each.state.system == system))
