"""From documents to the situation that a move is judged in."""

from collections.abc import Iterable
from functools import cache

from bot.engine.catalog import Catalog
from bot.engine.options import Options
from bot.engine.skills import skill_options
from bot.engine.table import Table
from bot.play.crew import best_at, clock_of, crew_of, member_of, played_by, seated
from bot.play.scales import Scales, levels_given
from bot.play.ships import stock_ship
from bot.play.worlds import KnownChart
from data.models.crew import Character
from data.models.ship import Craft, Ship
from rules.space.effects import Override
from rules.space.parts import Drive
from rules.space.situation import Situation


def situation_of(table: Table, craft: Craft, command: Options | None = None) -> Situation:
    """With the skills that the command gives. Any craft but a ship is crewed by the player's own best characters."""
    options = skill_options(type(command)) if command else {}
    given = levels_given(table, command) if command else {}
    if isinstance(craft, Ship):
        ship, crew = craft, {station: seated(table, craft, station) for station in craft.stations}
    else:
        crew = {skill.station: best_at(table, skill) for skill in options.values()}
        ship = _stock_ship_for(table, crew.values())
    return Situation(
        ship=ship.state,
        chart=KnownChart(table),
        skills=given,
        stations={station: member_of(table, character) for station, character in crew.items() if character},
        aboard=[member_of(table, character) for character in crew_of(table, craft)],
        scales=Scales(table),
        house_rules=table.setting.house_rules,
        drives=_drives(table.catalog),
        name=craft.name,
        ref=craft.ref,
        gm=table.gm,
        strict=table.strict,
        stock=ship.stock,
        any_skill=table.offering,
    )


@cache
def _drives(catalog: Catalog) -> list[type[Drive]]:
    return [kind for kind in catalog.schema.parts.values() if issubclass(kind, Drive)]


def _stock_ship_for(table: Table, crew: Iterable[Character | None]) -> Ship:
    """A craft with no clock goes by that of the player's character, so that what hinders them wears off."""
    ship = stock_ship(table)
    if driver := next(filter(None, crew), None) or next(iter(played_by(table, table.me)), None):
        ship.take([Override(clock=clock_of(table, driver))])
    return ship
