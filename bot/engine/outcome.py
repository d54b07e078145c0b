"""What an action resolves to. The runner decides whether it is applied or held."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import wraps
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from pydantic import TypeAdapter

from bot.engine.cards import Card
from data.models.base import Document
from data.models.pending import Facts, Proposal
from data.models.ship import Craft

if TYPE_CHECKING:
    from bot.engine.table import Table

R = TypeVar("R")


class Post(NamedTuple):
    """An ordinary message, sent after the reply."""

    channel: int
    card: Card
    for_gm: bool = False  # never falls back to anywhere else
    ping_role: int | None = None
    ping_user: int | None = None


@dataclass(slots=True)
class Outcome:
    card: Card
    facts: Facts = field(default_factory=dict)
    story: str = ""  # one line for the log; the card's title if empty
    craft: Sequence[Craft] = ()  # those that acted: they are saved, and wait if the outcome is held
    about: Sequence[Document] = ()  # whoever cannot see one of these learns nothing
    involves: Sequence[Document] = ()  # further craft whose logs it belongs in
    notice: Card | None = None  # what the table sees in place of the card
    discreet: bool = False  # the typed options hold a secret, so the reply is private
    needs_approval: bool = False  # under strict trust
    waiting: Card | None = None  # set for a mishap: what the table sees until the GM rules
    proposal: Proposal | None = None  # filled in by `@mishap`
    # For the GM's desk:
    channel: int | None = None  # where the public card belongs, if not here
    ping_user: int | None = None  # with the public card
    posts: list[Post] = field(default_factory=list)
    closes: list[int] = field(default_factory=list)  # entries that are undone along with this one
    final: bool = False  # cannot be undone


class Ruling(NamedTuple):
    """What a GM decided in place of the dice. Anything left out is rolled."""

    kind: str | None = None
    where: str | None = None


class MishapStep(NamedTuple):
    settle: Callable[["Table", dict[str, Any], Ruling], Outcome]
    kinds: Sequence[str]
    where_hint: str


MISHAPS: dict[str, MishapStep] = {}
Settle = Callable[["Table", R, Ruling], Outcome]


def mishap(
    name: str, record: type[R], kinds: Sequence[str], where_hint: str
) -> Callable[[Settle[R]], Settle[R]]:
    """Mark the second half of an action, which a GM may run again with new dice or a ruling.

    The first half rolls the check and changes nothing. `record` is all that passes between them, and it
    is stored under `name`, so both are part of the data format.
    """

    def register(settle: Settle[R]) -> Settle[R]:
        adapter = TypeAdapter(record)

        @wraps(settle)
        def recording(table: "Table", value: R, ruling: Ruling) -> Outcome:
            start = len(table.dice.tape)
            outcome = settle(table, value, ruling)
            if outcome.waiting:
                stored = adapter.dump_python(value, mode="json", by_alias=True)
                outcome.proposal = Proposal(step=name, record=stored, tape=table.dice.tape[start:])
            return outcome

        def again(table: "Table", stored: dict[str, Any], ruling: Ruling) -> Outcome:
            return recording(table, adapter.validate_python(stored), ruling)

        MISHAPS[name] = MishapStep(again, kinds, where_hint)
        return recording

    return register
