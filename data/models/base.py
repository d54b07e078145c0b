"""What all documents share: an id, and a name to be found by."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict

from rules.names import Name, fold
from rules.space.effects import Drop, Effect, Put, apply
from rules.space.parts import Carrier, Part
from rules.space.worlds import Id

T = TypeVar("T")


class Audience(NamedTuple):
    """Who will read the message: the table, one player, or the GM."""

    gm: bool = False
    person: str | None = None

    @property
    def key(self) -> str:
        """What this audience's own version of a card or a log line is stored under."""
        return "gm" if self.gm else self.person or "table"

    def pick(self, versions: Mapping[str, T]) -> T | None:
        """This audience's own version, or else the table's."""
        return versions.get(self.key) or versions.get("table")


PUBLIC = Audience()
GM = Audience(gm=True)


class Record(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, extra="forbid")


class Document(Record):
    """One row of the table named `kind`. A field that may be None must default to None."""

    kind: ClassVar[str]
    quota: ClassVar[int] = 1_000
    listed_by: ClassVar[str] = ""  # the command that lists this kind
    by_effects: ClassVar[str] = ""  # a field that only effects may change, so that no patch holds it

    version: Literal[1] = 1
    id: Id = ""

    @classmethod
    def plural(cls) -> str:
        return f"{cls.kind}s"

    @property
    def rationed(self) -> bool:
        """Whether this document counts toward its kind's quota."""
        return True

    @property
    def ref(self) -> str:
        return f"{self.kind}:{self.id}"

    @property
    def key(self) -> str:
        """What the document is looked up by, besides its id."""
        return ""

    @property
    def game_time(self) -> float | None:
        """The game date to give a log entry that is about this document."""
        return None

    def needs(self) -> Iterable[str]:
        """The refs of the documents that must exist for this one to make sense."""
        return ()

    def take(self, effects: Iterable[Effect]) -> None:
        raise TypeError(f"a {self.kind} takes no effects")

    def dump(self) -> str:
        return self.model_dump_json(exclude_none=True)


class Named(Document):
    name: Name

    @property
    def key(self) -> str:
        return fold(self.name)

    @property
    def holds_name(self) -> bool:
        """Whether it stops a new document from taking its name."""
        return True

    def precedence(self, audience: Audience) -> int:
        """The rank of this document among its namesakes. The lowest is the one that a typed name means."""
        return 0


class Hideable(Named):
    hidden: bool = False


class HasParts(Carrier, Document):
    """Carries the books' parts, so that a new book changes no model here."""

    def take(self, effects: Iterable[Effect]) -> None:
        self.parts = apply(Carrier(parts=self.parts), effects).parts

    def put(self, part: Part) -> None:
        self.take([Put(part)])

    def drop(self, *kinds: type[Part]) -> None:
        self.take(Drop(kind.key) for kind in kinds)
