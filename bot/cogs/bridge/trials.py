"""Finding out whether a command is open to a ship, by trying options on its move."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from copy import copy
from enum import Enum
from functools import cache
from itertools import islice, tee
from typing import Any, Literal, get_args, get_origin, get_type_hints

from pydantic.fields import FieldInfo

from bot.engine import suggest
from bot.engine.catalog import Catalog
from bot.engine.options import Hint, Options, Suggester, bare_type, fields_of, hint_of
from bot.engine.table import Table
from bot.play.books import Offer
from bot.play.judging import Judge, Play
from bot.play.ships import no_ship, owned_ship
from data.models.ship import Ship
from data.store.view import tag
from rules.errors import Refusal
from rules.space.moves import Move

_MOST_TRIES = 80
_ANY_TEXT = "Anything at all"
# An option that a refusal asks for is written "to:". One that follows a command's name belongs to that command.
_COMMAND_WITH_OPTIONS = re.compile(r"/[a-z]+(?: [a-z]+)?(?: [a-z_]+:\w*)+")
_OPTION = re.compile(r"\b([a-z_]+):")


@cache
def ship_moves(catalog: Catalog) -> dict[str, Play]:
    """The commands with which a ship acts. Refits, bare rolls and the GM's commands are not among them."""
    return {
        verb: handler
        for verb, handler in catalog.handlers.items()
        if isinstance(handler, Play)
        and handler.pick not in (owned_ship, no_ship)
        and issubclass(Ship, get_type_hints(handler.pick)["return"])
        and handler.command.slash
        and not handler.command.gm
    }


@cache
def _moves_built(catalog: Catalog, verb: str) -> list[type[Move[Any, Any]]]:
    built = get_type_hints(ship_moves(catalog)[verb].build)["return"]
    return [kind for kind in get_args(built) or [built] if issubclass(kind, Move)]


@cache
def _required(command: type[Options]) -> list[str]:
    return [name for name, field in fields_of(command).items() if field.is_required()]


class Candidate(Judge[Ship]):
    """A ship whose commands are being tried. They share its suggestions, which are read only as far as needed."""

    def __init__(self, table: Table, ship: Ship) -> None:
        super().__init__(table, ship)
        self._suggested: dict[Suggester, Iterator[tuple[str, str]]] = {}

    def suggested(self, suggester: Suggester) -> Iterator[tuple[str, str]]:
        if suggester not in self._suggested:
            (self._suggested[suggester],) = tee(_suggestions(self.table, self.craft, suggester), 1)
        return copy(self._suggested[suggester])


def _suggestions(table: Table, ship: Ship, suggester: Suggester) -> Iterator[tuple[str, str]]:
    with suppress(Refusal):
        yield from islice(suggester(table, "", {"ship": tag(ship)}), suggest.MOST)


class Trial:
    """One command, tried on one ship."""

    def __init__(self, candidate: Candidate, verb: str, *, figures_first: bool = False) -> None:
        """A figure is quicker to try than a name, but makes a worse example."""
        self._candidate, self._table, self._figures_first = candidate, candidate.table, figures_first
        self.verb, self.command = verb, self._table.catalog.commands[verb]
        self.fields, self.required = fields_of(self.command), _required(self.command)

    def example(self, given: Mapping[str, Any] = {}, spare: int = 1) -> dict[str, Any] | None:
        """Options with which it is legal, these among them. They are empty if it needs none."""
        if self.command.rulebook in self._table.setting.books_off or self._ruled_out():
            return None
        for options, legal in islice(self._tries(dict(given), spare), _MOST_TRIES):
            if legal:
                return options
        return None

    def asked_for(self, given: Mapping[str, Any]) -> list[str]:
        """The options that its refusal says to give."""
        return self._named_by(self._why_not(given), given)

    def choices(self, name: str) -> Iterable[tuple[str, Any]]:
        """An option's labels and values, as far as Discord would list them."""
        suggester = _hint(self.command, name).suggest
        return self._candidate.suggested(suggester) if suggester else _fixed_choices(self.command, name)

    def _ruled_out(self) -> bool:
        situation = self._candidate.situation
        return all(move.ruled_out(situation) for move in _moves_built(self._table.catalog, self.verb))

    def _tries(self, options: dict[str, Any], spare: int) -> Iterator[tuple[dict[str, Any], bool]]:
        """Fills in the required options, then up to `spare` of those that a refusal asks for."""
        wanted = [name for name in self.required if name not in options][:1]
        if not wanted:
            refusal = self._why_not(options)
            yield options, refusal is None
            wanted, spare = self._named_by(refusal, options) if spare else [], spare - 1
        if self._figures_first:
            wanted.sort(key=lambda name: _hint(self.command, name).suggest is not None)
        for name in wanted:
            for value in self._samples(name):
                yield from self._tries(options | {name: value}, spare)

    def _why_not(self, options: Mapping[str, Any]) -> Refusal | None:
        return self._candidate.why_not(Offer("", self.verb, options))

    def _named_by(self, refusal: Refusal | None, given: Mapping[str, Any]) -> list[str]:
        return [name for name in _options_named(self.command, str(refusal or "")) if name not in given]

    def _samples(self, name: str) -> Iterable[Any]:
        hint = _hint(self.command, name)
        if suggester := hint.likely or hint.suggest:
            return (value for _, value in self._candidate.suggested(suggester))
        return _fixed_samples(self.command, name)


def _options_named(command: type[Options], refusal: str) -> list[str]:
    if ":" not in refusal:
        return []
    fields, named = fields_of(command), _OPTION.findall(_COMMAND_WITH_OPTIONS.sub("", refusal))
    own = (name for name in dict.fromkeys(named) if name in fields and name != "ship")
    return [name for name in own if not _hint(command, name).skill]


@cache
def _hint(command: type[Options], name: str) -> Hint:
    return hint_of(fields_of(command)[name])


@cache
def _fixed_choices(command: type[Options], name: str) -> list[tuple[str, Any]]:
    field = fields_of(command)[name]
    hint, kind = hint_of(field), bare_type(field.annotation)
    if hint.choices:
        return list(hint.choices.items())
    if get_origin(kind) is Literal:
        return [(value, value) for value in get_args(kind)]
    if isinstance(kind, type) and issubclass(kind, Enum):
        return [(member.value, member.value) for member in kind]
    return [("yes", True), ("no", False)] if kind is bool else []


@cache
def _fixed_samples(command: type[Options], name: str) -> list[Any]:
    field = fields_of(command)[name]
    if choices := _fixed_choices(command, name):
        return [value for _, value in choices]
    return [_ANY_TEXT] if bare_type(field.annotation) is str else _numbers(field)


def _numbers(field: FieldInfo) -> list[float]:
    """A small one, the least and the greatest."""
    hint = hint_of(field)
    limits = [limit for limit in (hint.low, hint.high) if limit]
    return list(dict.fromkeys([max(1, hint.low or 0), *limits]))
