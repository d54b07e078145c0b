"""The ships that are at one place with a command's own."""

from collections.abc import Iterator, Mapping
from typing import Any

from bot.engine.suggest import labelled
from bot.engine.table import Table
from bot.play.ships import IN_SERVICE, pick_ship
from bot.play.situations import situation_of
from data.models.ship import Ship
from data.sieves import ANY, equals, mentions
from rules.space.ways import side_by_side

_OFF_EVERY_WORLD = equals("state.place.kind", "in space") | equals("state.place.kind", "between stars")


def ships_alongside(table: Table, text: str, filled: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Suggests those in service. SQL only narrows the search, and the rules decide."""
    ship = pick_ship(table, filled.get("ship"))
    if system := ship.state.system:
        sieve = mentions(system) & (ANY if ship.state.at else _OFF_EVERY_WORLD)
        there = table.sifted(Ship, sieve & equals("state.place.system", system) & IN_SERVICE)
        ours, others = situation_of(table, ship), (other for other in there if other.id != ship.id)
        yield from labelled(table, (each for each in others if side_by_side(ours, each.state)))
