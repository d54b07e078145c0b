from bot.cogs.body import commands as c
from bot.engine.cards import Card, paged
from bot.engine.commands import action, look_up
from bot.engine.markup import bold
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from bot.play.worlds import find_world, worlds
from data.models.bodies import World
from data.starter import is_starter
from rules.errors import Refusal
from rules.names import fold
from rules.units import figure


def _figures(world: World) -> str:
    velocity, gravity = figure(world.orbital_velocity_kms), figure(world.gravity_g)
    return f"{velocity} km/s, {gravity} G, {figure(world.diameter_km)} km across"


@action
def add(table: Table, command: c.Add) -> Outcome:
    known = next((world for world in worlds(table).values() if world.key == fold(command.name)), None)
    figures = {
        "orbital_velocity_kms": command.velocity,
        "gravity_g": command.gravity,
        "diameter_km": command.diameter,
    }
    given = {name: value for name, value in figures.items() if value is not None}
    if known:
        world = table.save(known.model_copy(update=given))
    elif given == figures:
        world = table.add(World.model_validate(given | {"name": command.name}))
    else:
        raise Refusal("A new body needs velocity:, gravity: and diameter:.")
    return Outcome(Card(f"{world.name} is set", [_figures(world)]), {"name": world.name})


@action
def remove(table: Table, command: c.Remove) -> Outcome:
    table.remove(world := find_world(table, command.name))
    return Outcome(
        Card(f"{world.name} is {'reset' if is_starter(world.id) else 'removed'}"), {"name": world.name}
    )


@look_up
def list_bodies(table: Table, command: c.List) -> Card:
    return paged(
        "Bodies", list(worlds(table).values()), lambda w: f"{bold(w.name)}: {_figures(w)}", command, ""
    )
