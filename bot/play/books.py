"""A rulebook registers here all that the shared commands need to know of it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.engine.cards import Button, Card, Field
from bot.engine.commands import COMMANDS
from bot.engine.options import Options, option
from bot.engine.outcome import Outcome
from bot.engine.suggest import among
from bot.engine.table import Table
from bot.play.bare_checks import Attempt
from bot.play.crew import Skill
from data.matching import choose
from data.models.crew import Character
from data.models.ship import Ship
from rules.errors import Refusal
from rules.house import HouseRules, TableRules
from rules.names import fold
from rules.space.parts import Adrift

Topic = Callable[[Table], list[str]]


def fixed(*lines: str) -> Topic:
    """A ruling that no house rule changes."""
    return lambda table: list(lines)


@dataclass(frozen=True)
class BareCheck:
    """The book's side of `/check`."""

    names: Sequence[str]  # what `book:` may call it; the first is suggested
    options: type[Options]  # what it adds to the command
    roll: Callable[[Table, Attempt, Any], Outcome]
    preview: Callable[[Table, Attempt, Any], Card]
    difficulties: Callable[[Table], Iterable[str]] = lambda table: ()  # for `Graded`


@dataclass(frozen=True)
class Book:
    key: str
    title: str
    order: int
    main_verb: str
    guide: Sequence[tuple[str, str]]  # for /help: a command to try, and what it does
    skills: Sequence[Skill]
    check: BareCheck
    section: Callable[[Table, Ship], list[Field]]  # of /ship show
    steps: Callable[[Table, Ship], list[Button]] = lambda table, ship: []
    sheet: Callable[[Table, Character], list[str]] = lambda table, character: []  # of /crew show
    # These two say what they changed, if anything. `refuel` sets the tanks to a share of full.
    refuel: Callable[[Ship, float], str | None] = lambda ship, share: None
    repair: Callable[[Ship], str | None] = lambda ship: None
    strands: Callable[[Ship], bool] = lambda ship: False  # whether its drive leaves an adrift ship so
    house_rules: type[HouseRules] = HouseRules
    topics: Mapping[str, Topic] = field(default_factory=dict)  # for /rules


_BOOKS: list[Book] = []


def register(book: Book) -> None:
    _BOOKS.append(book)
    _BOOKS.sort(key=lambda book: book.order)


def every() -> list[Book]:
    return _BOOKS


def in_use(table: Table) -> list[Book]:
    return [book for book in every() if book.key not in table.setting.books_off]


def find(text: str) -> Book:
    """By key, title or dice."""
    names = {name: book for book in every() for name in (book.check.names[0], book.key)}
    aliases = {fold(name): book for book in every() for name in (book.title, *book.check.names)}
    return aliases.get(fold(text)) or choose("book", text, names)


def skills(table: Table) -> dict[str, Skill]:
    return {skill.key: skill for book in in_use(table) for skill in book.skills}


def house_rules() -> dict[str, tuple[type[HouseRules], str]]:
    """Each house rule by its typed name, with the model and the field that define it."""
    models: list[type[HouseRules]] = [TableRules, *(book.house_rules for book in every())]
    return {name.replace("_", "-"): (model, name) for model in models for name in model.model_fields}


def require_in_use(table: Table, command: type[Options]) -> None:
    off = table.setting.books_off
    if command.rulebook not in off:
        return
    alike = [
        c.verb for c in COMMANDS.values() if command.does and c.does == command.does and c.rulebook not in off
    ]
    others = alike or [book.main_verb for book in in_use(table)]
    instead = f"Use {' or '.join(f'/{verb}' for verb in others)} instead. " if others else ""
    raise Refusal(
        f"This server has switched off {find(command.rulebook).title}. {instead}"
        "A GM can switch it on with /gm book."
    )


def review_drift(ship: Ship) -> None:
    """A moving ship that has lost a drive is adrift, and one that has them all back is not."""
    if not any(book.strands(ship) for book in every()):
        ship.drop(Adrift)
    elif ship.velocity_kms:
        ship.put(Adrift())


def _difficulties(table: Table, filled: Mapping[str, Any]) -> list[str]:
    chosen = [find(filled["book"])] if filled.get("book") else in_use(table)
    return list(dict.fromkeys(name for book in chosen for name in book.check.difficulties(table)))


class Graded(Options):
    """For the bare checks that have named difficulties."""

    difficulty: str | None = option("2d6 or a pool: how hard it is (average)", suggest=among(_difficulties))
