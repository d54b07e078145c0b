"""A panel's buttons and menus. Each carries only a choice, whose command is worked out when it is pressed."""

from collections.abc import Iterator
from typing import cast

from pydantic import ConfigDict

from bot.cogs.bridge.destinations import destinations
from bot.engine.cards import Button, Menu
from bot.engine.context import CommandContext
from bot.engine.options import Options
from bot.play.books import Offer
from bot.play.candidates import legal_options, moves_of
from bot.play.judging import Judge, Play
from bot.play.offers import MOST_BUTTONS, every_offer
from bot.play.rights import waits_for
from bot.play.voyages import voyage_offers
from data.models.ship import Ship
from data.store.view import tag

ELSEWHERE, TO = "elsewhere", "to "
_MOST_ENTRIES = 25
_LONGEST_CHOICE = 100


class Control(Options):
    """One of a panel's buttons or menu entries. A form's answers are further options, for the command that it runs."""

    model_config = ConfigDict(extra="allow")
    slash = False
    ship: str
    choice: str


class Act(Control):
    verb = "bridge act"


class Head(Control):
    verb = "bridge go"


def offers(judge: Judge[Ship]) -> Iterator[tuple[str, Offer]]:
    """The ship's next steps, legal or not, each with the choice that names it."""
    for offer in (*voyage_offers(judge.ctx, judge.craft), *every_offer(judge)):
        yield offer.label[:_LONGEST_CHOICE].strip(), offer


def legal_offers(judge: Judge[Ship]) -> dict[str, Offer]:
    """The first legal offer for each choice."""
    legal: dict[str, Offer] = {}
    for choice, offer in offers(judge):
        if choice not in legal and judge.why_not(offer) is None:
            legal[choice] = offer
    return legal


def controls(ctx: CommandContext, ship: Ship) -> tuple[list[Button], list[Menu], list[Offer]]:
    """Two rows of buttons at most, three of menus, and the offers that the buttons stand for."""
    if waits_for(ctx, ship):
        return [], [], []
    judge = Judge(ctx, ship)
    pinned, legal = {"ship": tag(ship)}, legal_offers(judge)
    steps = [(offer.label, choice) for choice, offer in legal.items()]
    buttons = [Button(label, Act.verb, pinned | {"choice": choice}) for label, choice in steps[:MOST_BUTTONS]]
    if buttons:
        buttons[0].style = "primary"
    plain = {offer.verb for offer in legal.values() if not offer.options}
    rest = [*steps[MOST_BUTTONS:], *_other_moves(judge, plain)]
    menus = []
    if (names := destinations(ctx, ship, _MOST_ENTRIES - 1)) is not None:
        entries = [*((name, TO + name) for name in names), ("Elsewhere…", ELSEWHERE)]
        menus.append(Menu("Go to…", Head.verb, pinned, entries))
    if rest:
        menus.append(Menu("More actions", Act.verb, pinned, rest[:_MOST_ENTRIES]))
    if rest[_MOST_ENTRIES:]:  # two controls of one message cannot have the same id
        menus.append(Menu("Still more actions", Act.verb, pinned | {"choice": ""}, rest[_MOST_ENTRIES:]))
    return buttons, menus, list(legal.values())


def _other_moves(judge: Judge[Ship], offered: set[str]) -> Iterator[tuple[str, str]]:
    """A menu entry for each legal move that no button offers. One that opens a form ends in an ellipsis."""
    catalog = judge.ctx.catalog
    for verb in moves_of(catalog, Ship):
        if verb not in offered and (options := next(legal_options(judge, verb), None)) is not None:
            play = cast("Play", catalog.handlers[verb])
            yield f"{play.label or play.command.__doc__}{'…' if options else ''}", f"/{verb}"
