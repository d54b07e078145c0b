"""A function becomes a handler of the command that its second parameter is typed as. A catalog collects them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, get_type_hints

from bot.engine.cards import Card, Form, Live
from bot.engine.catalog import Handler
from bot.engine.context import CommandContext
from bot.engine.outcome import Outcome
from bot.engine.request import Reply, Request

Action = Callable[..., Outcome | Card | Form | Reply]


def parameter_type(function: Callable[..., object], position: int) -> Any:
    return list(get_type_hints(function).values())[position]


def action(function: Action) -> Handler:
    """An edit. An `Outcome` is logged; a `Card` or a `Form` is only shown."""
    return Handler(command=parameter_type(function, 1), act=function)


def look_up(function: Callable[..., Card]) -> Handler:
    """It changes nothing, and loads only what its reader may know."""
    return Handler(command=parameter_type(function, 1), look=function)


def panel(
    redraw: Callable[[CommandContext, str], Card | None],
) -> Callable[[Callable[..., Card | Live]], Handler]:
    """A look-up that may answer with `Live`. `redraw` draws that subject for the table, or None to close it."""
    return lambda function: Handler(command=parameter_type(function, 1), look=function, redraw=redraw)


def importer(reader: Callable[[Request, Any], object]) -> Callable[[Action], Handler]:
    """An action whose third argument is what `reader` made of the options. Both run in a slow lane."""
    return lambda function: replace(action(function), reader=reader)
