"""`/burn thrust` and `/burn correct`."""

from bot.cogs.books.burns import commands as c
from bot.cogs.books.burns.cards import high_g_buttons, tank_brief, tank_field, tone
from bot.engine.cards import Card, banded, chances, faces, section
from bot.engine.context import CommandContext
from bot.engine.markup import bold
from bot.play.fittings import stock_notes
from bot.play.playing import play
from bot.play.showing import previews, shows
from data.models.ship import Ship
from rules import units
from rules.burns.moves.thrust import Burned, Correct, Corrected, Thrust
from rules.burns.ship import Rocket
from rules.space.situation import Situation


@play()
def thrust(ctx: CommandContext, command: c.Thrust, ship: Ship) -> Thrust:
    return Thrust(command.burns, command.direction == "brake", command.thrust, command.warned)


@play()
def correct(ctx: CommandContext, command: c.Correct, ship: Ship) -> Correct:
    return Correct()


def _story(ctx: CommandContext, ship: Ship, result: Burned) -> str:
    return f"{_summary(ship, result)}. {_title(result)}."


@shows("burn-thrust", story=_story)
def burn_card(ctx: CommandContext, ship: Ship, result: Burned) -> Card:
    return _card(ctx, ship, result)


@shows("burn-correct", story=_story)
def correction_card(ctx: CommandContext, ship: Ship, result: Corrected) -> Card:
    return _card(ctx, ship, result)


@previews
def burn_preview(ctx: CommandContext, ship: Ship, move: Thrust, situation: Situation) -> Card:
    plan = move.plan(situation)
    gauges = plan.gauges
    card = Card(
        f"At {_speed(gauges.velocity_kms)} after {units.duration(plan.hours)}",
        [f"{bold(ship.name)} would have {units.count(gauges.rocket.burns(gauges.points), 'burn')} left."],
        [tank_field(gauges, plan.thrust)],
    )
    if plan.fall_dice:
        card.fields.append(
            section(f"No warning: {plan.fall_dice}D damage", chances(banded(move.chances(plan))))
        )
    return card


def _card(ctx: CommandContext, ship: Ship, result: Burned) -> Card:
    gauges, fields = result.gauges, [tank_field(result.gauges, result.thrust)]
    if result.fall:
        fields.append(
            section(
                f"No warning: {sum(result.fall)} damage", f"Rolled {faces(result.fall)}, for everyone aboard"
            )
        )
    colour = tone(gauges.adrift, bool(result.fall) or not gauges.can_stop)
    card = Card(_title(result), [_summary(ship, result)], fields, colour, notes=stock_notes(ship, Rocket))
    card.brief = [*card.lines, *tank_brief(gauges, result.thrust), *(field.name for field in fields[1:])]
    card.buttons = high_g_buttons(ctx, ship, result.thrust, result.hours)
    return card


def _title(result: Burned) -> str:
    if isinstance(result, Corrected):
        return f"Still off course by {units.count(result.owed, 'burn')}" if result.owed else "Back on course"
    return f"{'Adrift' if result.gauges.adrift else 'Now'} at {_speed(result.gauges.velocity_kms)}"


def _summary(ship: Ship, result: Burned) -> str:
    return (
        f"{bold(ship.name)} burns for {units.duration(result.hours)} at Thrust {units.figure(result.thrust)}"
    )


def _speed(velocity_kms: float) -> str:
    return f"{units.figure(velocity_kms)} km/s" if velocity_kms else "rest"
