from bot.cogs.body import commands as c
from bot.engine.cards import Card, paged
from bot.engine.commands import action, look_up
from bot.engine.markup import bold
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from bot.play.worlds import bodies, find_body
from data import starter
from data.models.chart import World
from rules.errors import Refusal
from rules.space.worlds import AIRLESS
from rules.units import figure

_FIGURES = {"velocity": "orbital_velocity_kms", "gravity": "gravity_g", "diameter": "diameter_km"}


def _figures(world: World) -> str:
    velocity, gravity, diameter = (figure(getattr(world, name)) for name in _FIGURES.values())
    air = {None: "", AIRLESS: ", airless"}.get(world.atmosphere, f", {world.atmosphere} air")
    return f"{velocity} km/s, {gravity} G, {diameter} km across{air}"


@action
def add(table: Table, command: c.Add) -> Outcome:
    """A place of that name gains the figures, so that a world is entered once."""
    world = table.exact(World, command.name) or table.add(World(name=command.name))
    for name, value in command.given(*_FIGURES).items():
        setattr(world, _FIGURES[name], value)
    if not world.is_body:
        raise Refusal("A new body needs velocity:, gravity: and diameter:.")
    if command.atmosphere:
        world.atmosphere = command.atmosphere.casefold()
    card = Card(f"{world.name} is set", [_figures(world)])
    return Outcome(card, {"name": world.name}, about=[table.save(world)])


@action
def remove(table: Table, command: c.Remove) -> Outcome:
    world = find_body(table, command.name)
    built_in = next((other for other in starter.worlds() if other.id == world.id), None)
    for name in (*_FIGURES.values(), "atmosphere"):
        setattr(world, name, getattr(built_in, name, None))
    if built_in or world.system:  # a place on the chart stays there
        table.save(world)
    else:
        table.remove(world)
    return Outcome(Card(f"{world.name} is {'reset' if built_in else 'removed'}"), {"name": world.name})


@look_up
def list_bodies(table: Table, command: c.List) -> Card:
    return paged("Bodies", bodies(table), lambda world: f"{bold(world.name)}: {_figures(world)}", command, "")
