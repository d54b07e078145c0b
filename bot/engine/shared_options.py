"""Options that many commands take, declared once."""

from typing import Any, ClassVar

from pydantic import AfterValidator

from bot.engine.options import Options, flag, option, takes_files
from rules.names import LONGEST_NAME, valid_name


def new_name(description: str, default: Any = ..., **more: Any) -> Any:
    field = option(description, longest=LONGEST_NAME, default=default, **more)
    field.metadata.append(AfterValidator(lambda text: text if text is None else valid_name(text)))
    return field


def plain_modifier(description: str = "Any other modifier") -> Any:
    return option(description, -100, 100, default=0)


class ForGM(Options):
    gm = True


class Previewable(Options):
    """The options of any command that rolls."""

    preview: bool = flag("Show the odds and roll nothing")
    secret: bool = flag("GM: keep the result to yourself")

    @property
    def entered(self) -> str | None:
        """The dice faces or pool symbols that were rolled at the table, as typed."""
        return getattr(self, "dice", None) or getattr(self, "result", None)


class Rolling(Previewable):
    dice: str | None = option("Faces rolled at the table: 3 3 4", longest=600)


class Shared(Options):
    """A look-up that a player's whole table sees. A GM's is private, since it shows secrets."""

    shared_by_default: ClassVar[bool] = True

    share: bool | None = option("Show the table its own view of this")

    def is_public(self, *, gm: bool) -> bool:
        return self.shared_by_default and not gm if self.share is None else self.share


class Paged(Options):
    page: int = option("Which page", 1, 100_000, default=1)


class Confirmed(Options):
    """These are set by a button, and are no options of the slash command."""

    confirm: bool = False
    terms: str | None = None  # a digest of what its question said, and of what was then at stake


class Saying(Options):
    """The catalog adds this to every command that `takes_say`."""

    say: str | None = option("A line in character", longest=200)


def takes_say(command: type[Options]) -> bool:
    """Whether the command gets `say:`. Every action that a player takes in the game does."""
    return (
        command.slash
        and command.in_play
        and not (command.gm or takes_files(command) or issubclass(command, Confirmed))
    )
