"""Buttons for what a craft can do next. They go on public cards, so they are judged on what the table knows."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import Any, TypeVar

from bot.engine.cards import Button, Card, Form, section
from bot.engine.catalog import Handler
from bot.engine.markup import italic, spare
from bot.engine.options import Options, fields_of, hint_of
from bot.engine.outcome import Outcome
from bot.engine.shortening import COLUMNS
from bot.engine.table import Table
from bot.play import books
from bot.play.books import Offer
from bot.play.holds import charges_fallen
from bot.play.positions import state_in_brief, state_lines
from bot.play.rights import waits_for
from bot.play.situations import situation_of
from bot.play.voyages import voyage_offers
from bot.play.worlds import arrival_note
from data.models.base import TABLE
from data.models.ship import Craft, Ship
from data.store.view import tag
from rules.errors import Refusal
from rules.space.moves import Move
from rules.space.parts import Adrift

C = TypeVar("C", bound=Craft)

MOST_BUTTONS = 10
STOCK_NOTE = "Stock ship: nothing moved. /ship add keeps track of one."
REFUEL, REPAIR = Offer("Refuel", "ship refuel"), Offer("Repair", "ship repair")
CALL_FOR_FUEL = Offer("Ask the GM for fuel", "ship refuel", {"rescue": True})
CALL_FOR_REPAIRS = Offer("Ask the GM for repairs", "ship repair", {"rescue": True})

Build = Callable[[Table, Any, Any], Move[Any, Any] | Outcome | Card | Form]


@dataclass(frozen=True, kw_only=True)
class Play(Handler):
    """The handler of a command that is a move."""

    pick: Callable[[Table, Any], Craft]
    build: Build


def open_buttons(table: Table, craft: Craft, offers: Iterable[Offer]) -> list[Button]:
    """The offers whose moves are legal, each label once."""
    if craft.stock or craft.retired or waits_for(table, craft):
        return []
    buttons: dict[str, Button] = {}
    for offer in offers:
        options = {craft.kind: tag(craft), **offer.options}
        if offer.label not in buttons and why_not(table, craft, offer._replace(options=options)) is None:
            buttons[offer.label] = Button(offer.label, offer.verb, options, craft.ref)
    return carry_skills(table, list(buttons.values())[:MOST_BUTTONS])


def why_not(table: Table, craft: Craft, offer: Offer) -> Refusal | None:
    """Asks the move itself. A missing skill is no reason, since the button can ask for it."""
    public, known = as_everyone(table, craft, offer.lent)
    handler = table.catalog.handlers[offer.verb]
    try:
        table.catalog.admit(public, handler.command)
        public.command = table.catalog.commands[offer.verb].read(offer.options)
        move = handler.build(public, public.command, known) if isinstance(handler, Play) else None
    except Refusal as refusal:
        return refusal
    return move.why_not(situation_of(public, known, public.command)) if isinstance(move, Move) else None


def as_everyone(table: Table, craft: C, lent: Sequence[str] = ()) -> tuple[Table, C]:
    """The table's own view, and its copy of a craft. A hidden craft's buttons are judged as if it were not."""
    public = table.seen_by(TABLE)
    public.granted, public.offering = {craft.ref, *lent}, True
    return public, public.need(type(craft), craft.id)


def next_steps(table: Table, ship: Ship) -> list[Button]:
    """A book's card offers its own steps, and the other books' only if it has none or the ship is stuck."""
    if ship.stock:
        return []
    public, known = as_everyone(table, ship)
    playing = table.command.rulebook if table.command else ""
    own = [
        offer for book in books.in_use(table) if book.key == playing for offer in book.offers(public, known)
    ]
    buttons = open_buttons(table, ship, [*rescues(known), *own])
    stuck = any(condition.blocked for condition in known.state.conditions)
    if stuck or not playing or not (buttons or known.state.in_port):
        others = (book.offers(public, known) for book in books.in_use(table) if book.key != playing)
        taken = {button.label for button in buttons}
        buttons += open_buttons(table, ship, (offer for offer in chain(*others) if offer.label not in taken))
    buttons = [*open_buttons(table, ship, voyage_offers(public, known)), *buttons]
    if buttons:
        buttons[0].style = "primary"
    return buttons[:MOST_BUTTONS]


def ways_out(table: Table, craft: Craft, refusal: str) -> list[Button]:
    """The open offers that a refusal names. If it names none and a condition is in the way, all of them."""
    if not isinstance(craft, Ship) or craft.stock:
        return []
    public, known = as_everyone(table, craft)
    offers = [
        *rescues(known),
        *(offer for book in books.in_use(table) for offer in book.offers(public, known)),
    ]
    named = [
        offer
        for offer in (*offers, *([REFUEL, CALL_FOR_FUEL] if known.state.tanks else []))
        if f"/{offer.verb}" in refusal
    ]
    stuck = any(condition.label in refusal for condition in known.state.conditions)
    return open_buttons(table, craft, named) or open_buttons(table, craft, offers if stuck else ())


def rescues(ship: Ship) -> Iterator[Offer]:
    state = ship.state
    if 0 in state.tanks.values() or (state.has(Adrift) and not state.stranded):
        yield from (REFUEL, CALL_FOR_FUEL)
    if any(condition.repairable for condition in state.conditions):
        yield from (REPAIR, CALL_FOR_REPAIRS)


def stranded_lines(buttons: Iterable[Button]) -> list[str]:
    """The way out for a ship that needs fuel or repairs, where these buttons show that no port will help."""
    ways = {
        CALL_FOR_FUEL.label: "For fuel, ask the GM, or a ship beside it",
        CALL_FOR_REPAIRS.label: "For repairs, ask the GM, or reach a yard",
    }
    return [ways[button.label] for button in buttons if button.label in ways]


def carry_skills(table: Table, buttons: list[Button]) -> list[Button]:
    """Skills that were just typed ride along on the buttons, so that nobody types them twice."""
    if table.command is None:
        return buttons
    typed, names = table.command.model_fields_set, _carried(type(table.command))
    for button in buttons:
        for key, name in _carried(table.catalog.commands[button.verb]).items():
            if key in names and names[key] in typed:
                button.options.setdefault(name, getattr(table.command, names[key]))
    return buttons


@cache
def _carried(command: type[Options]) -> dict[str, str]:
    hints = {name: hint_of(field) for name, field in fields_of(command).items()}
    return {
        hint.skill.key if hint.skill else name: name
        for name, hint in hints.items()
        if hint.skill or hint.carried
    }


def status(
    table: Table, ship: Ship, card: Card, since: float | None = None, *, arrived: bool = False
) -> Card:
    """End a card with where the ship is now, what has reached it since that date, and what it can do next."""
    if ship.stock:
        card.notes.append(STOCK_NOTE)
        card.ending.append(STOCK_NOTE.partition(" /")[0])
        return card
    news = (
        []
        if since is None
        else [line for book in books.in_use(table) for line in book.news(table, ship, since)]
    )
    taken = {button.label for button in card.buttons}
    card.buttons += [button for button in next_steps(table, ship) if button.label not in taken]
    charges = [] if since is None else charges_fallen(ship, ship.state.clock - since)
    ways = stranded_lines(card.buttons)
    notes = arrival_note(table, ship) if arrived else []
    told = [*news, *charges, *ways, *map(italic, notes)]
    card.fields.append(section(f"{ship.name} now", *state_lines(table, ship), *told))
    card.ending += [*state_in_brief(table, ship), *ways]
    card.ending += [spare("\n".join(news), "News waits in Details")] if news else []
    card.ending += [spare("\n".join(charges), "Charges fell due: see Details")] if charges else []
    card.ending += [
        spare(italic(note), italic(f"{note[: COLUMNS - 1]}…")) if len(note) > COLUMNS else italic(note)
        for note in notes
    ]
    return card
