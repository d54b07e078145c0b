"""What the page may send."""

from typing import Literal

from pydantic import Base64Bytes, BaseModel, Field

from bot.practice import PracticeError


class Asked(BaseModel):
    who: Literal["gm", "ann", "bob"]


class Typed(Asked):
    channel: Literal["table", "gm-only"]
    text: str = Field(max_length=8000)
    files: dict[str, Base64Bytes] = {}

    def read_file(self, name: str) -> tuple[str, bytes]:
        """A page gets only the files that were picked in it, and never names one on the disk."""
        if name not in self.files:
            raise PracticeError(f"{name} is not attached. Type the option again, and press Choose a file.")
        return name, self.files[name]


class Chosen(BaseModel):
    """A menu's entries: values or, for a menu of the server's own things, their names."""

    kind: Literal["string", "user", "role", "mentionable", "channel"]
    values: list[str]


class Pressed(Asked):
    message: str
    custom_id: str
    chosen: Chosen | None = None


class Filled(BaseModel):
    form: str
    answers: dict[str, str | Chosen]
