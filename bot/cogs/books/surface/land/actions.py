"""From `/land` commands to moves."""

from collections.abc import Iterator

from bot.cogs.books.surface.land import commands as c
from bot.cogs.books.surface.options import pool_fields, weather_of
from bot.cogs.books.surface.tables import band, row_name, tables_of
from bot.cogs.books.surface.vehicles import BRACE
from bot.engine.cards import Form, FormField
from bot.engine.context import CommandContext
from bot.play.books import Offer
from bot.play.playing import play
from bot.play.rights import is_theirs
from bot.play.ships import owned_ship, serviced_ship
from bot.play.situations import situation_of
from data.models.ship import Ship
from rules.errors import Refusal
from rules.space.hull import Airframe, Descending
from rules.space.parts import Activity
from rules.space.service import Refit
from rules.space.state import InAir, Landed
from rules.surface import moves
from rules.surface.parts import Jolt


@play(owned_ship)
def fit_airframe(ctx: CommandContext, command: c.FitAirframe, ship: Ship) -> Refit:
    return Refit(Airframe, command.given(*Airframe.model_fields))


@play()
def enter(ctx: CommandContext, command: c.Entry, ship: Ship) -> moves.Enter:
    known = tables_of(ctx).entry.atmospheres
    return moves.Enter(
        **pool_fields(ctx, command),
        atmosphere=row_name("atmosphere", command.atmosphere, known) if command.atmosphere else None,
        charted=command.charted,
        weather=weather_of(ctx, command.weather),
    )


@play()
def regain(ctx: CommandContext, command: c.Regain, ship: Ship) -> moves.RegainControl:
    return moves.RegainControl(**pool_fields(ctx, command))


@play()
def hazard(ctx: CommandContext, command: c.Hazard, ship: Ship) -> moves.FlyHazard:
    return moves.FlyHazard(**pool_fields(ctx, command), weather=weather_of(ctx, command.weather))


@play()
def climb(ctx: CommandContext, command: c.Climb, ship: Ship) -> moves.ChangeAltitude:
    tables = tables_of(ctx)
    return moves.ChangeAltitude(tables=tables, to=band(tables, command.to))


@play(serviced_ship)
def damage(ctx: CommandContext, command: c.Damage, ship: Ship) -> moves.MarkDamage:
    if not is_theirs(ctx, ship):
        ctx.require_trust("mark damage on another player's ship")
    return moves.MarkDamage(
        tables=tables_of(ctx), hull=command.hull, system=command.system, critical=command.critical
    )


@play()
def touch_down(ctx: CommandContext, command: c.Touchdown, ship: Ship) -> moves.TouchDown | Form:
    surfaces, scale = tables_of(ctx).landing.surfaces, ship.state.fitted(Airframe).scale
    bearing = [name for name, surface in surfaces.items() if scale <= surface.scale] or list(surfaces)
    if command.surface:
        surface = row_name("landing surface", command.surface, surfaces)
    elif ctx.offering or ship.state.obstacle(Activity.LAND):  # the move says what is in the way
        surface = bearing[0]
    elif ctx.can_ask:
        return _surface_form(bearing, command.pilot)
    else:
        raise Refusal(f"Say what it lands on with surface:. Choose from {', '.join(bearing)}.")
    return moves.TouchDown(
        **pool_fields(ctx, command), surface=surface, weather=weather_of(ctx, command.weather)
    )


def _surface_form(surfaces: list[str], pilot: int | None) -> Form:
    choices = [(name, name) for name in surfaces[:25]]
    surface = FormField("surface", "Surface", hint="Choose one", required=True, choices=choices)
    hint = "For unprepared ground, if not the crew's"
    return Form("Touch down", [surface, FormField("pilot", "Pilot dice", str(pilot or ""), hint, longest=2)])


@play()
def take_off(ctx: CommandContext, command: c.TakeOff, ship: Ship) -> moves.LiftOff:
    return moves.LiftOff(tables=tables_of(ctx))


@play(serviced_ship)
def end_scene(ctx: CommandContext, command: c.EndScene, ship: Ship) -> moves.EndScene:
    return moves.EndScene()


def offers(ctx: CommandContext, ship: Ship) -> Iterator[Offer]:
    state = ship.state
    if state.has(Descending):
        yield Offer("Regain control", "land regain")
    if (jolt := state.part(Jolt)) and jolt.owed(situation_of(ctx, ship).crew):
        yield BRACE
    if isinstance(state.place, InAir):
        yield Offer("Touch down", "land touchdown")
        yield Offer("Back to orbit", "land takeoff")
    if isinstance(state.place, Landed):
        yield Offer("Take off", "land takeoff")
