"""A panel's buttons and menus. Each names what it means, and is worked out again when it is pressed."""

import re
from collections.abc import Iterator

from bot.cogs.bridge import commands as c
from bot.cogs.bridge.destinations import destinations
from bot.cogs.bridge.trials import Candidate, Trial, ship_moves
from bot.cogs.voyage.cards import panel_offers
from bot.engine.cards import Button, Menu
from bot.engine.table import Table
from bot.play import books
from bot.play.books import Offer
from bot.play.offers import MOST_BUTTONS, as_everyone, rescues, why_not
from bot.play.rights import waits_for
from data.models.ship import Ship
from data.store.view import tag

ELSEWHERE, TO = "elsewhere", "to "
_MOST_ENTRIES = 25
_LONGEST_CHOICE = 100


def offers(table: Table, ship: Ship) -> Iterator[tuple[str, Offer]]:
    """The likely steps, legal or not, each with the choice that names it."""
    public, known = as_everyone(table, ship)
    of_books = (offer for book in books.in_use(table) for offer in book.offers(public, known))
    for offer in (*panel_offers(public, known), *rescues(known), *of_books):
        yield (
            offer.label[:_LONGEST_CHOICE].strip(),
            offer._replace(options={"ship": tag(ship), **offer.options}),
        )


def legal_offers(table: Table, ship: Ship) -> dict[str, Offer]:
    legal: dict[str, Offer] = {}
    for choice, offer in offers(table, ship):
        if choice not in legal and why_not(table, ship, offer) is None:
            legal[choice] = offer
    return legal


def controls(table: Table, ship: Ship) -> tuple[list[Button], list[Menu]]:
    """Two rows of buttons at most, which leaves three for menus."""
    if waits_for(table, ship):
        return [], []
    pinned, legal = {"ship": tag(ship)}, legal_offers(table, ship)
    likely = [(offer.label, choice) for choice, offer in legal.items()]
    buttons = [
        Button(label, c.Act.verb, pinned | {"choice": choice}) for label, choice in likely[:MOST_BUTTONS]
    ]
    if buttons:
        buttons[0].style = "primary"
    plain = {offer.verb for offer in legal.values() if offer.options == pinned}
    rest = [*likely[MOST_BUTTONS:], *_other_moves(table, ship, plain)]
    menus = []
    if (names := destinations(table, ship, _MOST_ENTRIES - 1)) is not None:
        entries = [*((name, TO + name) for name in names), ("Elsewhere…", ELSEWHERE)]
        menus.append(Menu("Go to…", c.Head.verb, pinned, entries))
    if rest:
        menus.append(Menu("More actions", c.Act.verb, pinned, rest[:_MOST_ENTRIES]))
    if rest[_MOST_ENTRIES:]:  # two controls of one message cannot have the same id
        menus.append(Menu("Still more actions", c.Act.verb, pinned | {"choice": ""}, rest[_MOST_ENTRIES:]))
    return buttons, menus


def _other_moves(table: Table, ship: Ship, offered: set[str]) -> list[tuple[str, str]]:
    """Each is named by the start of its description, with an ellipsis if it opens a form."""
    entries, candidate = [], Candidate(table, ship)
    for verb, handler in ship_moves(table.catalog).items():
        if verb not in offered and (example := Trial(candidate, verb).example()) is not None:
            label = re.split(r"[.:] |, (?=with|which|for) ?", handler.command.__doc__ or verb)[0]
            entries.append((f"{label}…" if example else label, f"/{verb}"))
    return entries
