"""Finding out whether a command is open to a ship, by trying options on its move."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from copy import copy
from functools import cache
from itertools import islice, tee
from typing import Any, get_args, get_type_hints

from bot.cogs.bridge.samples import fixed_choices, fixed_samples, hint_for, options_named, required_options
from bot.engine import suggest
from bot.engine.catalog import Catalog
from bot.engine.context import CommandContext
from bot.engine.options import Suggester, fields_of
from bot.play.books import Offer
from bot.play.judging import Judge, Play
from bot.play.ships import no_ship, owned_ship
from data.models.ship import Ship
from data.store.view import tag
from rules.errors import Refusal
from rules.space.moves import Move

_MOST_TRIES = 80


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


class Candidate(Judge[Ship]):
    """A ship whose commands are being tried. They share its suggestions, which are read only as far as needed."""

    def __init__(self, ctx: CommandContext, ship: Ship) -> None:
        super().__init__(ctx, ship)
        self._suggested: dict[Suggester, Iterator[tuple[str, str]]] = {}

    def suggested(self, suggester: Suggester) -> Iterator[tuple[str, str]]:
        if suggester not in self._suggested:
            (self._suggested[suggester],) = tee(_suggestions(self.ctx, self.craft, suggester), 1)
        return copy(self._suggested[suggester])


def _suggestions(ctx: CommandContext, ship: Ship, suggester: Suggester) -> Iterator[tuple[str, str]]:
    with suppress(Refusal):
        yield from islice(suggester(ctx, "", {"ship": tag(ship)}), suggest.MOST)


class Trial:
    """One command, tried on one ship."""

    def __init__(self, candidate: Candidate, verb: str, *, figures_first: bool = False) -> None:
        """A figure is quicker to try than a name, but makes a worse example."""
        self._candidate, self._ctx, self._figures_first = candidate, candidate.ctx, figures_first
        self.verb, self.command = verb, self._ctx.catalog.commands[verb]
        self.fields, self.required = fields_of(self.command), required_options(self.command)

    def example(self, given: Mapping[str, Any] = {}, spare: int = 1) -> dict[str, Any] | None:
        """Options with which it is legal, these among them. They are empty if it needs none."""
        if self.command.rulebook in self._ctx.setting.books_off:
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
        suggester = hint_for(self.command, name).suggest
        return self._candidate.suggested(suggester) if suggester else fixed_choices(self.command, name)

    def _tries(self, options: dict[str, Any], spare: int) -> Iterator[tuple[dict[str, Any], bool]]:
        """Fills in the required options, then up to `spare` of those that a refusal asks for."""
        wanted = [name for name in self.required if name not in options][:1]
        if not wanted:
            refusal = self._why_not(options)
            yield options, refusal is None
            wanted, spare = self._named_by(refusal, options) if spare else [], spare - 1
        if self._figures_first:
            wanted.sort(key=lambda name: hint_for(self.command, name).suggest is not None)
        for name in wanted:
            for value in self._samples(name):
                yield from self._tries(options | {name: value}, spare)

    def _why_not(self, options: Mapping[str, Any]) -> Refusal | None:
        return self._candidate.why_not(Offer("", self.verb, options))

    def _named_by(self, refusal: Refusal | None, given: Mapping[str, Any]) -> list[str]:
        return [name for name in options_named(self.command, str(refusal or "")) if name not in given]

    def _samples(self, name: str) -> Iterable[Any]:
        hint = hint_for(self.command, name)
        if suggester := hint.likely or hint.suggest:
            return (value for _, value in self._candidate.suggested(suggester))
        return fixed_samples(self.command, name)
