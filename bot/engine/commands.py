"""The register of commands. A function is bound to the command that its second parameter is typed as."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar, get_type_hints

from bot.engine.cards import Card, Form
from bot.engine.options import Options
from bot.engine.outcome import Outcome
from bot.engine.request import Request
from data.store.store import Store

COMMANDS: dict[str, type[Options]] = {}
GROUPS: dict[str, str] = {}
ACTIONS: dict[str, Callable[..., Outcome | Card | Form]] = {}
LOOK_UPS: dict[str, Callable[..., Card]] = {}
READERS: dict[str, Callable[[Any], object]] = {}
Stager = Callable[[Store, Request, Any], Awaitable[object]]
STAGERS: dict[str, Stager] = {}

Action = TypeVar("Action", bound=Callable[..., Outcome | Card | Form])
LookUp = TypeVar("LookUp", bound=Callable[..., Card])


def _verb(function: Callable[..., object]) -> str:
    command: type[Options] = list(get_type_hints(function).values())[1]
    COMMANDS[command.verb] = command
    return command.verb


def group(name: str, description: str) -> None:
    GROUPS[name] = description


def action(function: Action) -> Action:
    """Runs in the writer. An `Outcome` is logged; a `Card` or a `Form` is only shown."""
    ACTIONS[_verb(function)] = function
    return function


def importer(reader: Callable[[Any], object], stage: Stager | None = None) -> Callable[[Action], Action]:
    """An action whose third argument is what `reader` made of the options, outside the writer.

    `stage` may first save the bulk of that where nobody sees it, and return the rest.
    """

    def register(function: Action) -> Action:
        READERS[_verb(function)] = reader
        if stage:
            STAGERS[_verb(function)] = stage
        return action(function)

    return register


def look_up(function: LookUp) -> LookUp:
    """Runs on a read-only connection. For a command that rolls, this is its `preview:true`."""
    LOOK_UPS[_verb(function)] = function
    return function


def only_reads(command: Options) -> bool:
    return command.verb not in ACTIONS or bool(getattr(command, "preview", False))
