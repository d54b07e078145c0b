"""The planets and moons that a server knows: the Solar System's, then the GM's own."""

from typing import Any

from bot.engine.options import option
from bot.engine.suggest import among
from bot.engine.table import Table
from data import starter
from data.matching import choose
from data.models.base import TABLE
from data.models.bodies import World
from data.models.ship import Ship
from rules.names import fold


def worlds(table: Table) -> dict[str, World]:
    """By id."""
    return {world.id: world for world in (*starter.worlds(), *table.all(World))}


def find_world(table: Table, text: str) -> World:
    world = choose("body", text, {world.name: world for world in worlds(table).values()})
    table.documents.reads.add(world.ref)
    return world


def world_at(table: Table, ship: Ship) -> World | None:
    """The body that the table knows the ship to be at, or bound for."""
    place = ship.position.place if table.sees(ship, "position", TABLE) else None
    return (
        next((world for world in worlds(table).values() if world.key == fold(place)), None) if place else None
    )


world_names = among(lambda table, _: [world.name for world in worlds(table).values()])


def body_name(description: str = "Which planet or moon") -> Any:
    return option(description, suggest=world_names)
