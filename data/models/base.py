"""What all documents share: an id, a name to be found by, and a say in who sees them."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Protocol, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from rules.names import Name, fold
from rules.space.parts import PARTS, Part

KINDS: dict[str, type["Document"]] = {}
Id = Annotated[str, Field(pattern=r"^[a-z0-9.]{0,24}$")]
P = TypeVar("P", bound=Part)


class Audience(NamedTuple):
    """Who will read the message: the table, one player, or the GM."""

    gm: bool = False
    person: str | None = None


TABLE = Audience()
GM = Audience(gm=True)


class Sight(Protocol):
    def system_hidden(self, system: str) -> bool: ...


class Record(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, extra="forbid")


class Document(Record):
    """One row of the table named `kind`. A field that may be None must default to None."""

    kind: ClassVar[str]
    quota: ClassVar[int] = 1_000
    listed_by: ClassVar[str] = ""  # the command that lists this kind
    exported: ClassVar[bool] = True

    version: Literal[1] = 1
    id: Id = ""

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if "kind" in vars(cls):
            KINDS[cls.kind] = cls

    @classmethod
    def plural(cls) -> str:
        return f"{cls.kind}s"

    @property
    def rationed(self) -> bool:
        """Whether making it is refused past the quota."""
        return True

    @property
    def ref(self) -> str:
        return f"{self.kind}:{self.id}"

    @property
    def key(self) -> str:
        """What the document is looked up by, besides its id."""
        return ""

    def visible_to(self, audience: Audience, sight: Sight) -> bool:
        """Whether it exists, as far as these players know. GMs are never asked about."""
        return True

    def discloses(self, aspect: str, sight: Sight) -> bool:
        """Whether players who see it also see one aspect of it, such as its `position`."""
        return True

    def redacted(self, sight: Sight) -> Self:
        """A copy without the values that players may not know."""
        return self

    def needs(self) -> Iterable[str]:
        """The refs of the documents that must exist for this one to make sense."""
        return ()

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
        """Among documents of one name, the lowest is the one meant."""
        return 0


class Hideable(Named):
    hidden: bool = False

    def visible_to(self, audience: Audience, sight: Sight) -> bool:
        return not self.hidden


class HasParts(Record):
    """Carries the books' parts, so that a new book changes no model here."""

    parts: dict[str, dict[str, Any]] = Field(default_factory=dict)

    def part(self, kind: type[P]) -> P | None:
        stored = self.parts.get(kind.key)
        return None if stored is None else kind.model_validate(stored)

    def has(self, kind: type[Part]) -> bool:
        return kind.key in self.parts

    def put(self, part: Part) -> None:
        self.parts[part.key] = part.model_dump(mode="json", exclude_none=True)

    def drop(self, *kinds: type[Part]) -> None:
        for kind in kinds:
            self.parts.pop(kind.key, None)

    def every(self, kind: type[P]) -> list[P]:
        """All parts of one family, such as all conditions, in a fixed order."""
        if not self.parts:
            return []
        found = [(PARTS[key], stored) for key, stored in sorted(self.parts.items())]
        return [part.model_validate(stored) for part, stored in found if issubclass(part, kind)]
