"""Driving, fighting and crashing, and their odds."""

from dataclasses import replace

from bot.cogs.books.surface.cards import injury, odds_card, small_print, surface_card, toll_lines
from bot.cogs.books.surface.ground.commands import Turn
from bot.cogs.books.surface.states import high_gravity_line, vehicle_field
from bot.cogs.books.surface.vehicle.cards import OVERRIDDEN
from bot.engine.cards import Card, Tone, button, marked
from bot.engine.context import CommandContext
from bot.engine.markup import spare
from bot.engine.shared_options import Previewable
from bot.play.playing import roll_again
from bot.play.showing import previews
from data.models.ship import Craft
from data.models.surface import Vehicle
from data.store.view import tag
from rules import units
from rules.space.situation import Situation
from rules.surface import driving, moves
from rules.surface.damage import crash_at
from rules.surface.design import HOT
from rules.surface.driving import Going, Gravity
from rules.surface.moves.crashes import Braced, Bracing, Crashed, LiftLost
from rules.surface.moves.driving import Driven, HoverSet
from rules.surface.moves.fighting import Pushed, Shot, TurnEnded
from rules.surface.moves.mending import RIGHTING_MINUTES, Righted

_CAUSES = {"power": "power fails", "ecm": "anti-hover ECM", "emitters": "emitters disabled"}


def _going_lines(vehicle: Vehicle, going: Going, speed: int, gravity_g: float) -> list[str]:
    parts = [
        f"{vehicle.name} at Speed {speed}",
        *marked(in_a_sharp_maneuver=going.sharp, in_a_collision=going.collision),
    ]
    if gravity_g != 1:
        parts.append(f"in {going.gravity} gravity ({units.figure(gravity_g)} g)")
    lines = [", ".join(parts)]
    if driving.off_the_scale(gravity_g):
        lines.append("That is outside 0.2 to 4.0 g, so the nearest band is used.")
    if going.gravity is Gravity.HIGH:
        lines.append(high_gravity_line(going.kind))
    return lines


@surface_card("drive")
def drive_card(ctx: CommandContext, vehicle: Vehicle, result: Driven) -> Card:
    going = _going_lines(vehicle, result.going, result.speed, result.gravity_g)
    outcome, lines = result.outcome, toll_lines(vehicle, result.toll)
    if outcome.rolled_over:
        title, tone = "Rolled over", Tone.BAD
    elif outcome.lift_lost:
        title, tone = "The field fails", Tone.BAD
    elif outcome.blown_down:
        title, tone = "Blown into a descent", Tone.BAD
    elif outcome.passed:
        title, tone = "In control", Tone.GOOD
    else:
        title, tone = "It falls short of the maneuver", Tone.POOR
        lines.append("The GM says what that costs.")
    return Card(title, [*going, *lines], tone=tone, brief=[*map(spare, going), *lines])


@previews
def drive_odds(ctx: CommandContext, vehicle: Vehicle, move: moves.DriveVehicle, situation: Situation) -> Card:
    odds, plan = move.odds(situation), move.plan(situation)
    rows = [
        ("to pass", odds.chance(lambda outcome: outcome.passed)),
        ("for a Calamity", odds.chance(lambda outcome: outcome.calamity)),
        ("to roll over", odds.chance(lambda outcome: outcome.rolled_over)),
        ("to lose lift", odds.chance(lambda outcome: outcome.lift_lost)),
        ("to be blown into a descent", odds.chance(lambda outcome: outcome.blown_down)),
    ]
    card = odds_card(ctx, vehicle, replace(plan, pools={"Pilot": plan.first}), rows)
    card.lines = _going_lines(vehicle, plan.going, plan.speed, plan.gravity_g)
    return card


@surface_card("hover")
def hover_card(ctx: CommandContext, vehicle: Vehicle, result: HoverSet) -> Card:
    return Card(f"Field {'on' if result.field_on else 'off'}", [OVERRIDDEN] if result.overridden else [])


@surface_card("shot")
def shot_card(ctx: CommandContext, vehicle: Vehicle, result: Shot) -> Card:
    lines = [f"Roll the attack with /check. Its damage is {result.mount.damage}."]
    if result.mount.heat >= HOT:
        lines.append("It must rest next round.")
    return Card(f"{result.mount.name} fires in round {result.round}", lines)


@surface_card("vehicle-turn")
def turn_card(ctx: CommandContext, vehicle: Vehicle, result: TurnEnded) -> Card:
    if result.toll.crash_speed is None:
        return Card(f"Round {result.round}", toll_lines(vehicle, result.toll))
    return Card(f"Round {result.round}: crashed", toll_lines(vehicle, result.toll), tone=Tone.BAD)


@surface_card("push")
def push_card(ctx: CommandContext, vehicle: Vehicle, result: Pushed) -> Card:
    target = ctx.get(Vehicle, result.target.partition(":")[2])
    name, fields = (target.name, [vehicle_field(ctx, target)]) if target else ("The target", [])
    if not result.pushed:
        return Card(f"{name} holds its ground", ["Neither is damaged."], fields, Tone.POOR)
    fate = "is pinned" if result.pinned else "is shoved back a band"
    buttons = [button("End the target's turn", Turn(vehicle=tag(target)), target)] if target else []
    return Card(f"{name} {fate}", ["Neither is damaged. It loses its next move."], fields, Tone.GOOD, buttons)


@previews
def push_odds(ctx: CommandContext, vehicle: Vehicle, move: moves.Push, situation: Situation) -> Card:
    card = odds_card(
        ctx, vehicle, move.plan(situation), [(f"to push {move.target.name}", move.odds(situation).chance())]
    )
    assert isinstance(ctx.command, Previewable)
    card.buttons.append(
        roll_again(
            ctx, ctx.command, vehicle, target=tag(ctx.need(Vehicle, move.target.ref.partition(":")[2]))
        )
    )
    return card


def _hurt(bracing: Bracing) -> str:
    if not bracing.hurt:
        return "Nobody is hurt"
    return f"{bracing.hurt} of {bracing.checked} hurt, taking {injury(bracing.jolt)} each"


def _recorded(bracing: Bracing) -> list[str]:
    return [f"Recorded on {units.listing(bracing.injured)}."] if bracing.injured else []


@surface_card("crash")
def crash_card(ctx: CommandContext, vehicle: Vehicle, result: Crashed) -> Card:
    lines = toll_lines(vehicle, result.toll)
    card = Card("Crashed", lines, tone=Tone.BAD)
    if result.bracing:
        hurt = f"{_hurt(result.bracing)}."
        card.lines += [hurt, *_recorded(result.bracing)]
        card.brief = [*toll_lines(vehicle, replace(result.toll, jolt=None)), hurt]
    return card


@previews
def crash_odds(ctx: CommandContext, vehicle: Vehicle, move: moves.CrashVehicle, situation: Situation) -> Card:
    rows = [(f"for an occupant to escape {injury(move.jolt)}", move.odds(situation).chance())]
    card = odds_card(ctx, vehicle, move.plan(situation), rows)
    hull = crash_at(move.crash_speed, move.tables).hull
    card.lines.append(f"At Speed {move.crash_speed}, {vehicle.name} would take {hull} Hull Damage.")
    return card


@surface_card("brace")
def brace_card(ctx: CommandContext, craft: Craft, result: Braced) -> Card:
    return Card(
        _hurt(result.bracing), _recorded(result.bracing), tone=Tone.BAD if result.bracing.hurt else Tone.GOOD
    )


@previews
def brace_odds(ctx: CommandContext, craft: Craft, move: moves.Brace, situation: Situation) -> Card:
    rows = [(f"to escape {injury(move.jolt(situation))}", move.odds(situation).chance())]
    return odds_card(ctx, craft, move.plan(situation), rows)


@surface_card("lift-loss")
def lift_loss_card(ctx: CommandContext, vehicle: Vehicle, result: LiftLost) -> Card:
    tone = Tone.POOR if result.toll.caught else Tone.BAD
    return Card(f"Lift lost: {_CAUSES[result.cause]}", toll_lines(vehicle, result.toll), tone=tone)


@previews
def lift_loss_odds(ctx: CommandContext, vehicle: Vehicle, move: moves.LoseLift, situation: Situation) -> Card:
    plan, dropped = move.plan(situation), move.changes()
    dropped.lose_lift(caught=False)
    falls = toll_lines(vehicle, dropped.toll)
    if not plan.pools:
        return Card("100.0% to fall: no check can help", falls, notes=small_print(ctx, dropped.cited))
    rows = [("to drop onto its wheels", move.odds(situation).chance())]
    card = odds_card(ctx, vehicle, replace(plan, cited=tuple(dropped.cited)), rows)
    card.lines = ["Otherwise:", *falls]
    return card


@previews
def regain_odds(
    ctx: CommandContext, vehicle: Vehicle, move: moves.RegainVehicle, situation: Situation
) -> Card:
    return odds_card(
        ctx, vehicle, move.plan(situation), [("to regain control", move.odds(situation).chance())]
    )


@surface_card("righting")
def righting_card(ctx: CommandContext, vehicle: Vehicle, result: Righted) -> Card:
    lines = [f"It takes {RIGHTING_MINUTES[result.means]} minutes, with a {result.means}."]
    return (
        Card("Righted", lines, tone=Tone.GOOD)
        if result.righted
        else Card("Still on its side", lines, tone=Tone.POOR)
    )


@previews
def righting_odds(
    ctx: CommandContext, vehicle: Vehicle, move: moves.RightVehicle, situation: Situation
) -> Card:
    return odds_card(ctx, vehicle, move.plan(situation), [("to right it", move.odds(situation).chance())])
