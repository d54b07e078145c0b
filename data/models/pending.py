"""Anything that waits for someone: a held roll, a mishap, an approval, a request or a prompt."""

from typing import Any, Literal

from pydantic import Field

from data.models.base import Audience, Document, Id, Record, Sight
from data.models.campaign import Snowflake

Facts = dict[str, bool | int | float | str]


class Change(Record):
    ref: str
    patch: dict[str, Any] | None = None  # a JSON merge patch, or None to remove the document
    new: bool = False


class Proposal(Record):
    """What it takes to roll a mishap again, or to rework it on the same dice."""

    step: str
    record: dict[str, Any]
    tape: list[int]
    verb: str = ""  # the command that was typed
    options: dict[str, Any] = Field(default_factory=dict)


class Held(Record):
    """An outcome that is resolved and not yet applied."""

    changes: list[Change]
    reads: list[str]
    facts: Facts
    story: str
    card: dict[str, Any]
    proposal: Proposal | None = None


class Question(Record):
    """A command that runs once the right person answers."""

    verb: str
    options: dict[str, Any]
    answers: dict[str, dict[str, Any]]  # a button's label, and the options that it adds
    person: Id | None = None  # who may answer: this person,
    craft: str | None = None  # or whoever speaks for this ship
    as_gm: bool = False  # whether a GM asked
    secret: bool = False
    hidden_modifier: int | None = None


class Pending(Document):
    kind = "pending"
    quota = 200

    sort: Literal["secret", "mishap", "approval", "request", "prompt"]
    entries: list[int] = Field(min_length=1)  # the log entry that began it, then any that reworked it
    story: str
    blocks: list[str] = Field(default_factory=list)  # refs of the craft that wait for it
    veils: list[str] = Field(default_factory=list)  # what a reader must see to know of it
    person: Id | None = None
    channel: Snowflake
    due: float | None = None  # when it stands by itself, in Unix seconds
    held: Held | None = None
    question: Question | None = None

    @classmethod
    def plural(cls) -> str:
        return "items in /gm queue"

    def visible_to(self, audience: Audience, sight: Sight) -> bool:
        return False
