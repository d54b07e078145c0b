"""`/route`: which book finds the way, and what the ship must do before it can set out."""

from bot.cogs.navigation import commands as c
from bot.engine.cards import Card, button
from bot.engine.commands import look_up
from bot.engine.options import Options
from bot.engine.skills import skill_options
from bot.engine.table import Table
from bot.play import books
from bot.play.books import Book, Journey, Router
from bot.play.offers import ways_out
from bot.play.ships import pick_ship, pin
from bot.play.situations import situation_of
from bot.play.worlds import known_system
from data.matching import choose
from data.models.chart import System
from data.models.ship import Ship
from data.store.view import tag
from rules.errors import Refusal
from rules.space.parts import Activity


def _router_for(table: Table, ship: Ship, drive: str | None) -> tuple[Book, Router]:
    """That of the named drive, else of one that the ship has fitted, else of the first book in play."""
    every = {book.router.drive.key: (book, book.router) for book in books.every(table) if book.router}
    wanted = [choose("drive", drive, every)] if drive else list(every.values())
    playing = [(book, router) for book, router in wanted if book.key not in table.setting.books_off]
    if not playing:
        titles = " and ".join(book.title for book, _ in wanted)
        raise Refusal(f"This campaign has switched off {titles}. A GM can switch a book on with /gm book.")
    return next(((book, router) for book, router in playing if ship.state.has(router.drive)), playing[0])


def jump_range(table: Table, ship: Ship, drive: str | None = None) -> int:
    """In hexes, or 0 if the drive that it would be routed by has no such rating."""
    if not any(book.router for book in books.in_use(table)):
        return 0
    _, router = _router_for(table, ship, drive)
    return router.jump_range(table, ship) if router.jump_range else 0


def _own_options(command: c.Route | c.ChartMap, book: Book, router: Router) -> Options:
    """The options that this book adds to the command. Another book's are refused."""
    own = book.extends.get(command.verb, Options)
    shared = (c.Route if isinstance(command, c.Route) else c.ChartMap).model_fields
    given = command.given(*(name for name in type(command).model_fields if name not in shared))
    if idle := [f"{name}:" for name in given if name not in own.model_fields]:
        raise Refusal(
            f"This route is by {router.drive.key}, and has no use for {' '.join(idle)}. "
            "Leave that out, or give another drive:."
        )
    for name, skill in skill_options(own).items():
        if name in given and not skill.low <= given[name] <= skill.high:
            raise Refusal(
                f"This route is by {router.drive.key}, so {name}: is {skill.label}, from {skill.low} to {skill.high}."
            )
    return own.read(given)


def journey_to(table: Table, command: c.Route | c.ChartMap, to: str) -> tuple[Router, Journey]:
    ship = pick_ship(table, command.ship)
    book, router = _router_for(table, ship, command.drive)
    start = table.find(System, command.from_) if command.from_ else known_system(table, ship)
    goal = table.find(System, to)
    if start.id == goal.id:
        raise Refusal(f"The route would start and end at {goal.name}. Name another system with to:.")
    return router, Journey(ship, start, goal, _own_options(command, book, router))


@look_up
def route(table: Table, command: c.Route) -> Card:
    router, journey = journey_to(table, command, command.to)
    card, found = router.card(table, journey)
    if journey.starts_here:
        _first_things_first(table, journey.ship, card)
    if found:
        card.buttons.append(button("Map", _map_of(table, command, router, journey)))
    return card


def _first_things_first(table: Table, ship: Ship, card: Card) -> None:
    """If the ship cannot jump now, the card says why, and offers the way out in place of the jump."""
    try:
        situation_of(table, ship).require(Activity.JUMP)
    except Refusal as refusal:
        others = [condition for condition in ship.state.conditions if condition.blocks(Activity.JUMP)][1:]
        reasons = [str(refusal), *(f"It is also {other.label}. {other.remedy}" for other in others)]
        card.lines[:0] = reasons
        card.buttons = ways_out(table, ship, " ".join(reasons))


def _map_of(table: Table, command: c.Route, router: Router, journey: Journey) -> Options:
    book, _ = _router_for(table, journey.ship, router.drive.key)
    shaping = book.extends.get(c.ChartMap.verb, Options).model_fields
    options = {name: value for name, value in journey.options.given().items() if name in shaping}
    ends = {"ship": pin(journey.ship), "from": tag(journey.start), "to": tag(journey.goal)}
    return table.catalog.commands[c.ChartMap.verb].read(options | ends | command.given("drive"))
