"""Finding out whether a command is open to a ship, by trying options on its move."""

import re
from collections.abc import Iterator, Mapping
from enum import Enum
from functools import cache
from itertools import islice
from typing import Any, Literal, get_args, get_origin, get_type_hints

from pydantic.fields import FieldInfo

from bot.engine import suggest
from bot.engine.catalog import Catalog
from bot.engine.options import Options, Suggester, bare_type, fields_of, hint_of
from bot.engine.table import Table
from bot.play.books import Offer
from bot.play.offers import Play, as_everyone, why_not
from bot.play.ships import no_ship, owned_ship
from bot.play.situations import situation_of
from data.models.ship import Ship
from data.store.view import tag
from rules.errors import Refusal
from rules.space.moves import Move
from rules.space.parts import Activity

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
def _activities(handler: Play) -> list[object]:
    built = get_type_hints(handler.build).get("return")
    kinds = get_args(built) or [built]
    return [kind.activity for kind in kinds if isinstance(kind, type) and issubclass(kind, Move)]


@cache
def _required(command: type[Options]) -> list[str]:
    return [name for name, field in fields_of(command).items() if field.is_required()]


class Candidate:
    """A ship as the whole table knows it, with what the trials of its commands can share."""

    def __init__(self, table: Table, ship: Ship) -> None:
        self.table, self.ship = as_everyone(table, ship)
        self.situation = situation_of(self.table, self.ship)
        self.suggested = cache(self._suggested)

    def _suggested(self, suggester: Suggester) -> list[tuple[str, str]]:
        try:
            return list(islice(suggester(self.table, "", {"ship": tag(self.ship)}), suggest.MOST))
        except Refusal:
            return []


class Trial:
    """One command, tried on one ship."""

    def __init__(self, candidate: Candidate, verb: str) -> None:
        self._candidate, self._table, self._ship = candidate, candidate.table, candidate.ship
        self.verb, self.command = verb, self._table.catalog.commands[verb]
        self.fields, self.required = fields_of(self.command), _required(self.command)

    def example(self, given: Mapping[str, Any] = {}, spare: int = 1) -> dict[str, Any] | None:
        """Options with which it is legal, these among them. They are empty if it needs none."""
        if self.command.rulebook in self._table.setting.books_off or self._blocked():
            return None
        tries = islice(self._tries(dict(given), spare), _MOST_TRIES)
        return next((options for options, legal in tries if legal), None)

    def asked_for(self, given: Mapping[str, Any]) -> list[str]:
        """The options that its refusal says to give."""
        return self._named_by(self._why_not(given), given)

    def choices(self, name: str) -> list[tuple[str, Any]]:
        """An option's labels and values, as far as Discord would list them."""
        field = self.fields[name]
        hint, kind = hint_of(field), bare_type(field.annotation)
        if hint.choices:
            return list(hint.choices.items())
        if get_origin(kind) is Literal:
            return [(value, value) for value in get_args(kind)]
        if isinstance(kind, type) and issubclass(kind, Enum):
            return [(member.value, member.value) for member in kind]
        if kind is bool:
            return [("yes", True), ("no", False)]
        return self._candidate.suggested(hint.suggest) if hint.suggest else []

    def _blocked(self) -> bool:
        """A quick no, which spares trying every option."""
        activities = _activities(ship_moves(self._table.catalog)[self.verb])
        if len(activities) != 1 or not isinstance(activities[0], Activity):
            return False
        try:
            self._candidate.situation.require(activities[0])
        except Refusal:
            return True
        return False

    def _tries(self, options: dict[str, Any], spare: int) -> Iterator[tuple[dict[str, Any], bool]]:
        """Fills in the required options, then up to `spare` of those that a refusal asks for."""
        wanted = [name for name in self.required if name not in options][:1]
        if not wanted:
            refusal = self._why_not(options)
            yield options, refusal is None
            wanted, spare = self._named_by(refusal, options) if spare else [], spare - 1
        for name in wanted:
            for value in self._samples(name):
                yield from self._tries(options | {name: value}, spare)

    def _why_not(self, options: Mapping[str, Any]) -> Refusal | None:
        return why_not(self._table, self._ship, Offer("", self.verb, {"ship": tag(self._ship), **options}))

    def _named_by(self, refusal: Refusal | None, given: Mapping[str, Any]) -> list[str]:
        named = _OPTION.findall(_COMMAND_WITH_OPTIONS.sub("", str(refusal or "")))
        own = (name for name in dict.fromkeys(named) if name in self.fields and name != "ship")
        return [name for name in own if name not in given and not hint_of(self.fields[name]).skill]

    def _samples(self, name: str) -> list[Any]:
        field = self.fields[name]
        if (choices := self.choices(name)) or hint_of(field).suggest:
            return [value for _, value in choices]
        return [_ANY_TEXT] if bare_type(field.annotation) is str else _numbers(field)


def _numbers(field: FieldInfo) -> list[float]:
    """A small one, the least and the greatest."""
    hint = hint_of(field)
    limits = [limit for limit in (hint.low, hint.high) if limit]
    return list(dict.fromkeys([max(1, hint.low or 0), *limits]))
