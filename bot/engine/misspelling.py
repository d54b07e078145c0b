"""A name that is not there is compared with every other, which the writer leaves to a reader."""

from collections.abc import Callable
from typing import Any

from rules.errors import Refusal

Wording = Callable[..., Refusal]  # given a table first. It must pickle, so it is a function of a module


class Misspelt(Refusal):
    """An action may catch it like any refusal. Only one that asks for its words pays for them."""

    def __init__(self, ctx: Any, wording: Wording, *arguments: object) -> None:
        self._ctx, self.unworded = ctx, Unworded(wording, *arguments)

    def __str__(self) -> str:
        return str(self.unworded.worded(self._ctx))


class Unworded(Exception):
    """The same, once it has left the writer."""

    def worded(self, ctx: Any) -> Refusal:
        wording: Wording = self.args[0]
        return wording(ctx, *self.args[1:])
