from bot.cogs.books.surface import options
from bot.cogs.books.surface.check import CHECK
from bot.cogs.books.surface.land import commands as land
from bot.cogs.books.surface.land.cards import airframe_field
from bot.cogs.books.surface.tables import BOOK
from bot.cogs.books.surface.topics import TOPICS
from bot.engine.cards import Button, button
from bot.engine.table import Table
from bot.play.books import Book, register
from bot.play.rights import obstacle
from data.models.ship import Ship
from data.store.view import tag
from rules.space.parts import Activity
from rules.surface.ship import (
    Approaching,
    Descending,
    Destroyed,
    GearFailure,
    Jolt,
    Landed,
    OutOfControl,
    Wear,
)


def _steps(table: Table, ship: Ship) -> list[Button]:
    if ship.has(Descending):
        return [button("Regain control", land.Regain(ship=tag(ship)), ship)]
    buttons = []
    if ship.has(Approaching) and not obstacle(ship, Activity.LAND):
        buttons.append(button("Touch down", land.Touchdown(ship=tag(ship)), ship))
    if not any(map(ship.has, (GearFailure, Destroyed, OutOfControl))):
        if ship.has(Landed):
            buttons.append(button("Take off", land.TakeOff(ship=tag(ship)), ship))
        elif ship.has(Approaching):
            buttons.append(button("Back to orbit", land.TakeOff(ship=tag(ship)), ship))
    return buttons


def _repair(ship: Ship) -> str | None:
    wear = ship.part(Wear)
    ship.drop(Wear, Jolt)
    return "Heat, Hull Damage and System Damage are cleared" if wear and wear != Wear() else None


register(
    Book(
        key=BOOK,
        title="Landings and vehicles",
        order=4,
        main_verb="land entry",
        guide=[
            ("/land entry atmosphere:standard skill:3 pilot:3", "get down to a planet"),
            ("/vehicle add name:Mule sample:rover", "something to drive there"),
        ],
        skills=[options.ASTROGATION, options.PILOT, options.REFLEXES, options.CRAFT],
        check=CHECK,
        section=lambda table, ship: [airframe_field(ship)],
        steps=_steps,
        repair=_repair,
        topics=TOPICS,
    )
)
