"""From documents to the situation that a move is judged in."""

from bot.engine.options import Options
from bot.engine.skills import skill_options
from bot.engine.table import Table
from bot.play.crew import best_at, member_of, seated
from bot.play.ships import stock_ship
from bot.play.worlds import KnownChart
from data.models.ship import Craft, Ship
from rules.space.situation import Situation


def situation_of(table: Table, craft: Craft, command: Options | None = None) -> Situation:
    """With the skills that the command gives. Any craft but a ship is crewed by the player's own best characters."""
    options = skill_options(type(command)) if command else {}
    given = {
        skill.key: level for name, skill in options.items() if (level := getattr(command, name)) is not None
    }
    if isinstance(craft, Ship):
        ship, crew = craft, {station: seated(table, craft, station) for station in craft.stations}
    else:
        ship, crew = stock_ship(table), {skill.station: best_at(table, skill) for skill in options.values()}
    return Situation(
        ship=ship.state,
        chart=KnownChart(table),
        skills=given,
        stations={station: member_of(table, character) for station, character in crew.items() if character},
        house_rules=table.setting.house_rules,
        name=craft.name,
        ref=craft.ref,
        gm=table.gm,
        strict=table.strict,
        stock=ship.stock,
        any_skill=table.offering,
    )
