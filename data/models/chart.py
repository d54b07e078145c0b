"""Systems, their worlds, and the courses between them."""

from collections.abc import Iterable
from typing import Any

from pydantic import Field

from data.models.base import Audience, Hideable
from rules.astrogation.courses import KeptCourse
from rules.space import worlds
from rules.space.profiles import with_implications

MOST_PLACES = 100


class System(Hideable, worlds.System):
    kind = "system"
    quota = 25_000
    listed_by = "/chart list"

    @property
    def rationed(self) -> bool:
        return self.status == "charted"  # a full chart must not cancel a misjump


class World(Hideable, worlds.World):
    """A planet, moon or station. It is one document, whether it is met as a place, a body or a main world."""

    kind = "world"
    quota = 100_000
    listed_by = "/world list"

    gm_note: str | None = Field(default=None, max_length=worlds.LONGEST_NOTE)

    def revise(self, **given: Any) -> None:
        """Set these fields, and any that follow from them."""
        for name, value in with_implications(self, given).items():
            setattr(self, name, value)

    @property
    def holds_name(self) -> bool:
        return False  # many systems have a Highport

    def precedence(self, audience: Audience) -> int:
        return 0 if self.is_body else 1

    def needs(self) -> Iterable[str]:
        return [f"system:{self.system}"] if self.system else []


class Course(Hideable, KeptCourse):
    kind = "course"
    quota = 25_000
    listed_by = "/course list"

    def precedence(self, audience: Audience) -> int:
        return 1 if self.owner is None else 0 if self.owner == audience.person else 2

    def needs(self) -> Iterable[str]:
        return [f"system:{end}" for end in self.ends]
