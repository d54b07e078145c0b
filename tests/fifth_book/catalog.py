from bot.catalog import BOOKS, FEATURES, KINDS
from bot.play.books import GameCatalog
from tests.fifth_book.cogs.book import BOOK

CATALOG = GameCatalog("tests.fifth_book.catalog:CATALOG", [*BOOKS, BOOK], FEATURES, KINDS)
