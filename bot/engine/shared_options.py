"""Options that many commands take, declared once."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from pydantic import AfterValidator

from bot.engine.options import Options, flag, option
from bot.engine.suggest import names
from data.models.chart import Course, System
from data.models.crew import Character
from data.models.ship import Ship, craft_kinds
from rules.names import LONGEST_NAME, valid_name

if TYPE_CHECKING:
    from bot.engine.table import Table


def ship_name(description: str = "Which ship", **more: Any) -> Any:
    return option(description, suggest=names(Ship), **more)


def craft_name(description: str) -> Any:
    def suggest(table: "Table", text: str, filled: Mapping[str, Any]) -> list[tuple[str, str]]:
        return [choice for kind in craft_kinds() for choice in names(kind)(table, text, filled)]

    return option(description, suggest=suggest)


def system_name(description: str, **more: Any) -> Any:
    return option(description, suggest=names(System), **more)


def course_name(description: str = "Which course", **more: Any) -> Any:
    return option(description, suggest=names(Course), **more)


def character_name(description: str = "Which character", **more: Any) -> Any:
    return option(description, suggest=names(Character), **more)


def new_name(description: str, default: Any = ..., **more: Any) -> Any:
    field = option(description, longest=LONGEST_NAME, default=default, **more)
    field.metadata.append(AfterValidator(lambda text: text if text is None else valid_name(text)))
    return field


def plain_modifier(description: str = "Any other modifier") -> Any:
    return option(description, -100, 100, default=0)


class OnShip(Options):
    ship: str | None = ship_name("Which ship, if not your usual one")


class Previewable(Options):
    """Any command that rolls."""

    preview: bool = flag("Show the odds and roll nothing")
    secret: bool = flag("GM: keep the result to yourself")

    @property
    def entered(self) -> str | None:
        """Whatever was rolled at the table, as typed."""
        return None


class Rolling(Previewable):
    dice: str | None = option("Faces rolled at the table: 3 3 4", longest=600)

    @property
    def entered(self) -> str | None:
        return self.dice


class Shared(Options):
    """A look-up that a player's whole table sees. A GM's is private, since it holds secrets."""

    shared_by_default: ClassVar[bool] = True

    share: bool | None = option("Show the table its own view of this")


class Paged(Options):
    page: int = option("Which page", 1, 100_000, default=1)


class Confirmed(Options):
    """`confirm` is set by a button, and is no option of the slash command."""

    confirm: bool = False
