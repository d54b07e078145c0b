from bot.cogs.body import commands as c
from bot.cogs.chart.figures import figures_text, world_fields
from bot.engine.cards import Card, paged
from bot.engine.commands import action, look_up
from bot.engine.context import CommandContext
from bot.engine.markup import bold
from bot.engine.outcome import Outcome
from bot.play.worlds import bodies, find_body
from data import starter
from data.models.chart import World
from rules.errors import Refusal


@action
def add(ctx: CommandContext, command: c.Add) -> Outcome:
    """A place of that name gains the figures, so that a world is entered once."""
    world = ctx.exact(World, command.name) or ctx.add(World(name=command.name))
    placed = command.velocity is not None or world.orbit_au is not None or world.is_body
    world.revise(**world_fields(command))
    if not (placed and world.is_body):
        raise Refusal("A new body needs velocity:, gravity: and diameter:.")
    card = Card(f"{world.name} is set", [figures_text(world)])
    return Outcome(card, {"name": world.name}, about=[ctx.save(world)])


@action
def remove(ctx: CommandContext, command: c.Remove) -> Outcome:
    world = find_body(ctx, command.name)
    built_in = next((other for other in starter.worlds() if other.id == world.id), None)
    for name in ("orbital_velocity_kms", "gravity_g", "diameter_km", "atmosphere"):
        setattr(world, name, getattr(built_in, name, None))
    if built_in or world.system:  # a place on the chart stays there
        ctx.save(world)
    else:
        ctx.remove(world)
    return Outcome(Card(f"{world.name} is {'reset' if built_in else 'removed'}"), {"name": world.name})


@look_up
def list_bodies(ctx: CommandContext, command: c.List) -> Card:
    return paged(
        "Bodies", bodies(ctx), lambda world: f"{bold(world.name)}: {figures_text(world)}", command, ""
    )
