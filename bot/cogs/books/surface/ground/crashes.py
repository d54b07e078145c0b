"""Crashes, and which characters check Reflexes after one."""

from bot.cogs.books.surface.ground import commands as c
from bot.cogs.books.surface.options import pool_fields
from bot.cogs.books.surface.vehicles import driven_vehicle, state_of
from bot.engine.context import CommandContext
from bot.play.crew import best_at, crew_of, member_of, own_character, played_by
from bot.play.playing import play
from bot.play.rights import is_theirs, ready
from bot.play.ships import pick_ship
from bot.play.situations import situation_of
from data.models.crew import Character
from data.models.ship import Craft
from data.models.surface import Vehicle
from rules.errors import Refusal
from rules.space.crew import CrewMember
from rules.surface import moves
from rules.surface.parts import Jolt
from rules.surface.skills import REFLEXES


@play(driven_vehicle)
def crash(ctx: CommandContext, command: c.Crash, vehicle: Vehicle) -> moves.CrashVehicle:
    """The occupants roll at once if the command says anything of them, or the driver's sheet has Reflexes."""
    theirs = is_theirs(ctx, vehicle)
    told = command.given("reflexes", "occupants", "strapped", "character", "result", "boons", "banes")
    rolling = told or command.preview or (theirs and best_at(ctx, REFLEXES))
    return moves.CrashVehicle(
        **pool_fields(ctx, command),
        vehicle=state_of(ctx, vehicle),
        speed=command.speed,
        characters=_checking(ctx, command, _own_occupant(ctx) if theirs and rolling else []),
        occupants=command.occupants if rolling else 0,
        strapped=command.strapped,
    )


def _jolted_craft(ctx: CommandContext, command: c.Brace) -> Craft:
    """With neither named, a vehicle is meant if any has crashed."""
    if command.ship and command.vehicle:
        raise Refusal("Give either vehicle: or ship:, not both.")
    if command.vehicle or (not command.ship and any(vehicle.has(Jolt) for vehicle in ctx.all(Vehicle))):
        return driven_vehicle(ctx, command)
    return ready(ctx, pick_ship(ctx, command.ship))


@play(_jolted_craft)
def brace(ctx: CommandContext, command: c.Brace, craft: Craft) -> moves.Brace:
    """A ship's crew check one by one, the player's own first. After them come nameless occupants."""
    vehicle = state_of(ctx, craft) if isinstance(craft, Vehicle) else None
    jolt = (vehicle or situation_of(ctx, craft).ship).part(Jolt)
    crew = sorted(crew_of(ctx, craft), key=lambda character: character.owner != ctx.me)
    if ctx.restricted and not ctx.offering and crew:
        if not is_theirs(ctx, craft):
            ctx.require_trust("roll for the crew of another player's ship")
        crew = [character for character in crew if character.owner in (None, ctx.me)]
    aboard = crew or _own_occupant(ctx)
    waiting = [character for character in aboard if character.ref not in ((jolt and jolt.rolled) or ())]
    nameless = command.reflexes is not None or command.result
    return moves.Brace(
        **pool_fields(ctx, command),
        vehicle=vehicle,
        characters=_checking(ctx, command, waiting if waiting or nameless else aboard),
        occupants=command.occupants,
        strapped=command.strapped,
    )


def _own_occupant(ctx: CommandContext) -> list[Character]:
    """The player's best at Reflexes, or else their only character."""
    if best := best_at(ctx, REFLEXES):
        return [best]
    own = played_by(ctx, ctx.me)
    return own if len(own) == 1 else []


def _checking(ctx: CommandContext, command: c.Occupants, usual: list[Character]) -> tuple[CrewMember, ...]:
    if command.character:
        named = own_character(ctx, command.character)
        usual = [named, *(character for character in usual if character.id != named.id)]
    return tuple(member_of(ctx, character) for character in usual[: command.occupants])
