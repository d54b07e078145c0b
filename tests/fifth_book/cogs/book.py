from bot.engine.catalog import parts_of
from bot.play.books import BareCheck, Book, Offer
from tests.fifth_book.cogs import sail
from tests.fifth_book.rules import moves

BOOK = Book(
    key="sailing",
    title="Light sails",
    main_verb="sail",
    guide=[("/sail to:Mars skill:6", "a slow way there")],
    modules=[sail],
    parts=parts_of(moves),
    skills=[moves.SAILING],
    check=BareCheck(("d8",), lambda ctx, attempt, command: moves.SailingCheck(attempt)),
    offers=lambda ctx, ship: [Offer("Sail on", "sail")],
)
