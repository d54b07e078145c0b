"""From driving and fighting commands to moves."""

from bot.cogs.books.surface.ground import commands as c
from bot.cogs.books.surface.options import difficulty_of, pool_fields, weather_of
from bot.cogs.books.surface.tables import band, row_name, tables_of
from bot.cogs.books.surface.vehicles import driven_vehicle, state_of
from bot.engine.cards import Card
from bot.engine.commands import look_up
from bot.engine.context import CommandContext
from bot.play.playing import play
from bot.play.rights import require_idle, require_owner
from data.models.surface import Vehicle
from rules import units
from rules.errors import Refusal
from rules.surface import driving, moves
from rules.surface.parts import Motion


@play(driven_vehicle)
def drive(ctx: CommandContext, command: c.Drive, vehicle: Vehicle) -> moves.DriveVehicle:
    return moves.DriveVehicle(
        **pool_fields(ctx, command),
        vehicle=state_of(ctx, vehicle),
        terrain=row_name("terrain", command.terrain, tables_of(ctx).terrain) if command.terrain else None,
        weather=weather_of(ctx, command.weather),
        gravity_g=command.gravity,
        sharp=command.sharp,
        collision=command.collision,
        difficulty=difficulty_of(ctx, command.difficulty),
    )


@play(driven_vehicle)
def climb(ctx: CommandContext, command: c.Climb, vehicle: Vehicle) -> moves.ClimbVehicle:
    tables = tables_of(ctx)
    return moves.ClimbVehicle(
        tables=tables, vehicle=state_of(ctx, vehicle), to=band(tables, command.to), airless=command.airless
    )


@play(driven_vehicle)
def change_range(ctx: CommandContext, command: c.ChangeRange, vehicle: Vehicle) -> moves.ChangeRange:
    tables = tables_of(ctx)
    return moves.ChangeRange(tables=tables, vehicle=state_of(ctx, vehicle), to=band(tables, command.to))


@play(driven_vehicle)
def hover(ctx: CommandContext, command: c.Hover, vehicle: Vehicle) -> moves.SetHover:
    if command.override is not None:
        require_owner(ctx, vehicle)
    return moves.SetHover(
        tables=tables_of(ctx),
        vehicle=state_of(ctx, vehicle),
        field_on=command.field,
        clearance_m=command.clearance,
        override=command.override,
    )


@play(driven_vehicle)
def shoot(ctx: CommandContext, command: c.Shoot, vehicle: Vehicle) -> moves.Shoot:
    weapon = row_name(
        f"weapon on {vehicle.name}", command.weapon, (mount.name for mount in vehicle.design.mounts)
    )
    return moves.Shoot(tables=tables_of(ctx), vehicle=state_of(ctx, vehicle), weapon=weapon)


@play(driven_vehicle)
def end_turn(ctx: CommandContext, command: c.Turn, vehicle: Vehicle) -> moves.EndTurn:
    return moves.EndTurn(tables=tables_of(ctx), vehicle=state_of(ctx, vehicle), stop=command.stop)


@play(driven_vehicle)
def push(ctx: CommandContext, command: c.Push, vehicle: Vehicle) -> moves.Push:
    require_idle(ctx, target := ctx.find(Vehicle, command.target))
    return moves.Push(
        **pool_fields(ctx, command),
        vehicle=state_of(ctx, vehicle),
        target=state_of(ctx, target),
        pin=command.pin,
    )


@play(driven_vehicle)
def lose_lift(ctx: CommandContext, command: c.LoseLift, vehicle: Vehicle) -> moves.LoseLift:
    return moves.LoseLift(**pool_fields(ctx, command), vehicle=state_of(ctx, vehicle), cause=command.cause)


@play(driven_vehicle)
def regain(ctx: CommandContext, command: c.Regain, vehicle: Vehicle) -> moves.RegainVehicle:
    return moves.RegainVehicle(**pool_fields(ctx, command), vehicle=state_of(ctx, vehicle))


@play(driven_vehicle)
def right(ctx: CommandContext, command: c.Right, vehicle: Vehicle) -> moves.RightVehicle:
    return moves.RightVehicle(
        **pool_fields(ctx, command), vehicle=state_of(ctx, vehicle), means=command.with_
    )


@look_up
def effective_range(ctx: CommandContext, command: c.Range) -> Card:
    if not (command.horizontal or command.target):
        raise Refusal("Give horizontal:, or a target: whose bands are tracked.")
    tables = tables_of(ctx)
    target = state_of(ctx, ctx.find(Vehicle, command.target)) if command.target else None
    motion = target.motion if target else Motion()
    horizontal = band(tables, command.horizontal) if command.horizontal else motion.range_band
    altitude = band(tables, command.altitude) if command.altitude else motion.altitude
    far, cited = tables.bands[driving.effective_band(horizontal, altitude)], ["bands"]
    lines = [
        f"The farther of {f'{target.name}’s' if target else 'the'} two bands counts: out to {units.figure(far.metres)} m."
    ]
    if command.cover:
        name = row_name("kind of cover", command.cover, tables.cover)
        clearance_m = target.height_m(tables) if target and not motion.altitude else 0
        banes = driving.cover_banes(
            tables.cover[name], tables.bands[altitude].metres if altitude else clearance_m
        )
        in_view = f"The target is above the {name} cover, and in plain view."
        lines.append(in_view if banes is None else f"{name.capitalize()} cover: {banes} Bane on the attack.")
        cited += ["cover", *(target.height_tables if target else ())]
    return Card(f"{far.name} range", lines, notes=tables.sources(*cited))
