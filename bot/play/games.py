"""The games that a campaign can be started for, and the table's ship."""

from typing import Literal

from bot.engine.cards import Button
from bot.engine.table import Table
from bot.play import books
from bot.play.books import Book
from data.models.ship import Ship
from rules.space.crew import Skill

Game = Literal["gurps", "traveller", "percentile", "void-drifters", "all"]

EVERY_GAME = "all"
TITLES = {
    "gurps": "GURPS",
    "traveller": "Traveller",
    "percentile": "Percentile",
    "void-drifters": "Void Drifters",
    EVERY_GAME: "Every book",
}
START = Button("Start a campaign", "gm start", {}, style="primary")
JOIN = Button("Join", "join", {}, style="primary")


def suited(table: Table, game: str) -> list[Book]:
    return [book for book in books.every(table) if game == EVERY_GAME or game in book.games]


def join_skills(table: Table) -> list[Skill]:
    """Those of the game's own book, or else of the first in play."""
    in_use = [book for book in books.in_use(table) if book.join_skills]
    own = [book for book in in_use if table.setting.game in book.games[:1]]
    return next((list(book.join_skills) for book in (*own, *in_use)), [])


def tables_ship(table: Table) -> Ship | None:
    """The one that Join boards, while it is in service and known to all."""
    ship = table.documents.peek(f"ship:{table.setting.ship}") if table.setting.ship else None
    in_service = isinstance(ship, Ship) and not (ship.retired or ship.hidden)
    return table.need(Ship, table.setting.ship) if in_service else None
