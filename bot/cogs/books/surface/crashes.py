"""Crashes, lost lift and falls, and the Reflexes checks of those aboard."""

from dataclasses import replace

import rules
from bot.cogs.books.surface.cards import injury, odds_card, small_print, surface_card, toll_lines
from bot.cogs.books.surface.options import OnVehicle, Piloted, Pooled, pool_fields
from bot.cogs.books.surface.vehicles import driven_vehicle, state_of
from bot.engine.cards import Card, Tone
from bot.engine.context import CommandContext
from bot.engine.markup import detail
from bot.engine.options import flag, option
from bot.play.crew import best_at, crew_of, member_of, own_character, played_by
from bot.play.options import character_name, ship_name, skill_level
from bot.play.playing import play
from bot.play.rights import is_theirs, ready
from bot.play.ships import pick_ship
from bot.play.showing import previews
from bot.play.situations import situation_of
from data.models.crew import Character
from data.models.ship import Craft
from data.models.surface import Vehicle
from rules import units
from rules.errors import Refusal
from rules.space.crew import CrewMember
from rules.space.situation import Situation
from rules.surface.damage import crash_at
from rules.surface.moves.crashes import Braced, Bracing, Cause, Crashed, LiftLost
from rules.surface.parts import Jolt
from rules.surface.skills import REFLEXES

_CAUSES = {"power": "power fails", "ecm": "anti-hover ECM", "emitters": "emitters disabled"}


class Occupants(Pooled):
    reflexes: int | None = skill_level(REFLEXES, "Each occupant's Reflexes dice")
    occupants: int = option("How many of them check", 1, 10, default=1)
    strapped: bool = flag("They are strapped in")
    character: str | None = character_name("Who checks first, if not your own character")


def _own_occupant(ctx: CommandContext) -> list[Character]:
    """The player's character who is best at Reflexes, or else their only character."""
    if best := best_at(ctx, REFLEXES):
        return [best]
    own = played_by(ctx, ctx.me)
    return own if len(own) == 1 else []


def _checking(ctx: CommandContext, command: Occupants, usual: list[Character]) -> tuple[CrewMember, ...]:
    """The characters who roll: any that the command names, and then the usual ones."""
    if command.character:
        named = own_character(ctx, command.character)
        usual = [named, *(character for character in usual if character.id != named.id)]
    return tuple(member_of(ctx, character) for character in usual[: command.occupants])


def _bracing_lines(bracing: Bracing) -> list[str]:
    """How many occupants were hurt, then whose sheets record it."""
    if not bracing.hurt:
        return ["Nobody is hurt"]
    recorded = [detail(f"Recorded on {units.listing(bracing.injured)}.")] if bracing.injured else []
    return [f"{bracing.hurt} of {bracing.checked} hurt: {injury(bracing.jolt)} each", *recorded]


class Crash(OnVehicle, Occupants):
    """Crash a vehicle, with its occupants' checks"""

    verb = "ground crash"

    speed: int | None = option("Its Speed, if not its present one", 0, 100)


@play(driven_vehicle)
def crash(ctx: CommandContext, command: Crash, vehicle: Vehicle) -> rules.CrashVehicle:
    """The occupants roll at once if the command says anything of them, or the driver's sheet has Reflexes."""
    theirs = is_theirs(ctx, vehicle)
    told = command.given("reflexes", "occupants", "strapped", "character", "result", "boons", "banes")
    rolling = told or command.preview or (theirs and best_at(ctx, REFLEXES))
    return rules.CrashVehicle(
        **pool_fields(ctx, command),
        vehicle=state_of(ctx, vehicle),
        speed=command.speed,
        characters=_checking(ctx, command, _own_occupant(ctx) if theirs and rolling else []),
        occupants=command.occupants if rolling else 0,
        strapped=command.strapped,
    )


@surface_card("crash")
def crash_card(ctx: CommandContext, vehicle: Vehicle, result: Crashed) -> Card:
    impact, check, cost = toll_lines(result.toll)
    rolled = [detail(check), cost, *_bracing_lines(result.bracing)] if result.bracing else []
    return Card(impact, rolled, tone=Tone.BAD)


@previews
def crash_odds(ctx: CommandContext, vehicle: Vehicle, move: rules.CrashVehicle, situation: Situation) -> Card:
    escape = f"for an occupant to escape {injury(move.jolt)}", move.odds(situation).chance()
    card = odds_card(ctx, vehicle, move.plan(situation), escape)
    hull = crash_at(move.crash_speed, move.tables).hull
    card.lines.insert(0, f"At Speed {move.crash_speed}, {vehicle.name} would take {hull} Hull Damage.")
    return card


class Brace(OnVehicle, Occupants):
    """Occupants' Reflexes checks, after a crash or rollover"""

    verb = "ground brace"

    ship: str | None = ship_name("Or the ship that crashed")


def _jolted_craft(ctx: CommandContext, command: Brace) -> Craft:
    """The craft whose occupants roll. With none named, it is a vehicle if any has crashed."""
    if command.ship and command.vehicle:
        raise Refusal("Give either vehicle: or ship:, not both.")
    if command.vehicle or (not command.ship and any(vehicle.has(Jolt) for vehicle in ctx.all(Vehicle))):
        return driven_vehicle(ctx, command)
    return ready(ctx, pick_ship(ctx, command.ship))


@play(_jolted_craft)
def brace(ctx: CommandContext, command: Brace, craft: Craft) -> rules.Brace:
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
    return rules.Brace(
        **pool_fields(ctx, command),
        vehicle=vehicle,
        characters=_checking(ctx, command, waiting if waiting or nameless else aboard),
        occupants=command.occupants,
        strapped=command.strapped,
    )


@surface_card("brace")
def brace_card(ctx: CommandContext, craft: Craft, result: Braced) -> Card:
    title, *lines = _bracing_lines(result.bracing)
    return Card(title, lines, tone=Tone.BAD if result.bracing.hurt else Tone.GOOD)


@previews
def brace_odds(ctx: CommandContext, craft: Craft, move: rules.Brace, situation: Situation) -> Card:
    escape = f"to escape {injury(move.jolt(situation))}", move.odds(situation).chance()
    return odds_card(ctx, craft, move.plan(situation), escape)


class LoseLift(OnVehicle, Piloted):
    """A hover vehicle loses lift"""

    verb = "ground liftloss"

    cause: Cause = option("Why", default="power")


@play(driven_vehicle)
def lose_lift(ctx: CommandContext, command: LoseLift, vehicle: Vehicle) -> rules.LoseLift:
    return rules.LoseLift(**pool_fields(ctx, command), vehicle=state_of(ctx, vehicle), cause=command.cause)


@surface_card("lift-loss")
def lift_loss_card(ctx: CommandContext, vehicle: Vehicle, result: LiftLost) -> Card:
    return Card(f"Lift lost: {_CAUSES[result.cause]}", tone=Tone.POOR if result.toll.caught else Tone.BAD)


@previews
def lift_loss_odds(ctx: CommandContext, vehicle: Vehicle, move: rules.LoseLift, situation: Situation) -> Card:
    plan, dropped = move.plan(situation), move.changes()
    dropped.lose_lift(caught=False)
    toll = dropped.toll
    cost = "It falls, in Uncontrolled Descent." if toll.descending else f"It takes {toll.hull} Hull Damage."
    falls = [*toll_lines(toll), cost]
    if not plan.pools:
        return Card("100.0% to fall: no check can help", falls, notes=small_print(ctx, dropped.cited))
    caught = "to drop onto its wheels", move.odds(situation).chance()
    card = odds_card(ctx, vehicle, replace(plan, cited=tuple(dropped.cited)), caught)
    card.lines += ["If that fails:", *falls]
    return card


class Regain(OnVehicle, Piloted):
    """One round's try to pull out of Uncontrolled Descent"""

    verb = "ground regain"


@play(driven_vehicle)
def regain(ctx: CommandContext, command: Regain, vehicle: Vehicle) -> rules.RegainVehicle:
    return rules.RegainVehicle(**pool_fields(ctx, command), vehicle=state_of(ctx, vehicle))


@previews
def regain_odds(ctx: CommandContext, craft: Vehicle, move: rules.RegainVehicle, situation: Situation) -> Card:
    return odds_card(ctx, craft, move.plan(situation), ("to regain control", move.odds(situation).chance()))
