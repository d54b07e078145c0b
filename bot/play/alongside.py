"""The ships that are at one place with another."""

from collections.abc import Iterator

from pydantic import TypeAdapter

from bot.engine.context import CommandContext
from bot.play.ships import IN_SERVICE
from bot.play.situations import situation_of
from data.filters import equals, mentions, one_of
from data.models.ship import Ship
from rules.space.state import Place, ShipState
from rules.space.ways import side_by_side

_PLACE = TypeAdapter[Place](Place)


def ships_alongside(ctx: CommandContext, ship: Ship) -> Iterator[Ship]:
    """The others in service at this ship's place. No ship that is elsewhere is read."""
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
        yield from (each for each in there if each.state.system == system)
