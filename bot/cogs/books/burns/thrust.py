"""`/burn thrust` and `/burn correct`."""

from bot.cogs.books.burns import commands as c
from bot.cogs.books.burns.cards import fuel_lines, high_g_buttons, stock_rocket_notes, tone
from bot.engine.cards import Card, banded, chances, faces, section
from bot.engine.context import CommandContext
from bot.engine.markup import bold, detail
from bot.play.playing import play
from bot.play.showing import previews, shows
from data.models.ship import Ship
from rules import units
from rules.burns.moves.thrust import Burned, Correct, Corrected, Thrust
from rules.space.situation import Situation


@play(label="Make single burns")
def thrust(ctx: CommandContext, command: c.Thrust, ship: Ship) -> Thrust:
    return Thrust(command.burns, command.direction == "brake", command.thrust, command.warned)


@play()
def correct(ctx: CommandContext, command: c.Correct, ship: Ship) -> Correct:
    return Correct()


@shows("burn-thrust")
def burn_card(ctx: CommandContext, ship: Ship, result: Burned) -> Card:
    title = f"{'Adrift' if result.gauges.adrift else 'Now'} at {_speed(result.gauges.velocity_kms)}"
    return _card(ctx, ship, result, title)


@shows("burn-correct")
def correction_card(ctx: CommandContext, ship: Ship, result: Corrected) -> Card:
    title = f"Still off course by {units.count(result.owed, 'burn')}" if result.owed else "Back on course"
    return _card(ctx, ship, result, title)


@previews
def burn_preview(ctx: CommandContext, ship: Ship, move: Thrust, situation: Situation) -> Card:
    plan = move.plan(situation)
    title = f"{ship.name} would be at {_speed(plan.gauges.velocity_kms)} after {units.duration(plan.hours)}"
    card = Card(title, fuel_lines(plan.gauges, plan.thrust))
    if plan.fall_dice:
        odds = chances(banded(move.chances(plan)))
        card.fields.append(section(f"No warning: {plan.fall_dice}D damage", odds))
    return card


def _card(ctx: CommandContext, ship: Ship, result: Burned, title: str) -> Card:
    gauges, thrust = result.gauges, result.thrust
    burning = f"{bold(ship.name)} burns for {units.duration(result.hours)} at Thrust {units.figure(thrust)}"
    lines = [burning, *fuel_lines(gauges, thrust)]
    if result.fall:
        lines += [
            f"No warning: {sum(result.fall)} damage to all aboard",
            detail(f"Dice {faces(result.fall)}"),
        ]
    return Card(
        title,
        lines,
        tone=tone(gauges.adrift, bool(result.fall) or not gauges.can_stop),
        buttons=high_g_buttons(ctx, ship, thrust, result.hours),
        notes=stock_rocket_notes(ship),
        summary=f"{burning}. {title}.",
    )


def _speed(velocity_kms: float) -> str:
    return f"{units.figure(velocity_kms)} km/s" if velocity_kms else "rest"
