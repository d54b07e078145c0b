"""Named modifiers, so that a roll can explain itself."""

from collections.abc import Iterable
from typing import NamedTuple


class Modifier(NamedTuple):
    """A bonus or a penalty, with the words that a card shows for it."""

    name: str
    value: int


def applying(*modifiers: tuple[str, int | None]) -> tuple[Modifier, ...]:
    """The modifiers that make a difference."""
    return tuple([Modifier(name, value) for name, value in modifiers if value])


def total(modifiers: Iterable[Modifier]) -> int:
    """The sum of their values."""
    return sum(modifier.value for modifier in modifiers)
