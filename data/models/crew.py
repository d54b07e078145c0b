"""Characters. Each book names its own skills, so that their numbers never mix."""

from typing import Annotated

from pydantic import Field

from data.models.base import HasParts, Named
from rules.space.worlds import Id

Level = Annotated[int, Field(ge=-20, le=200)]


class Character(Named, HasParts):
    kind = "character"
    listed_by = "/crew list"

    owner: Id | None = None  # None for an NPC, whom any GM runs
    skills: dict[str, Level] = Field(default_factory=dict)
