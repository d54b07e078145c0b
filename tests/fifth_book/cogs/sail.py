from bot.engine.cards import Card
from bot.engine.context import CommandContext
from bot.engine.markup import detail
from bot.engine.shared_options import Rolling
from bot.play.options import OnShip, skill_level
from bot.play.playing import play
from bot.play.showing import previews, shows
from bot.play.worlds import place_name, port_here
from data.models.ship import Ship
from rules import units
from rules.space.situation import Situation
from tests.fifth_book.rules import moves


class Sail(OnShip, Rolling):
    """Sail to a place"""

    verb = "sail"
    rulebook = "sailing"
    to: str | None = place_name("Where to; else what is left of the trip")
    skill: int | None = skill_level(moves.SAILING)


@play()
def sail(ctx: CommandContext, command: Sail, ship: Ship) -> moves.Sail:
    return moves.Sail(port_here(ctx, ship, command.to) if command.to else None)


@shows("sail")
def sailed_card(ctx: CommandContext, ship: Ship, result: moves.Sailed) -> Card:
    title = "The sail tears" if result.torn else "A fair passage"
    sails = f"{ship.name} sails {units.au(result.distance_au)}"
    return Card(title, [sails, detail(f"Rolled {result.face}")], summary=f"{sails}. {title}.")


@previews
def sail_odds(ctx: CommandContext, ship: Ship, move: moves.Sail, situation: Situation) -> Card:
    return Card(f"{units.percent(move.odds(situation).of(True))} to tear the sail")
