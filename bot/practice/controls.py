"""The buttons and menu entries on a message."""

from collections.abc import Iterator
from dataclasses import dataclass

import discord


@dataclass(frozen=True)
class Control:
    label: str
    custom_id: str | None
    disabled: bool
    menu_value: str | None = None


def controls(message: discord.Message) -> Iterator[Control]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    for item in (item for row in rows for item in row.children):
        if isinstance(item, discord.Button):
            yield Control(item.label or str(item.emoji), item.custom_id, item.disabled)
        elif isinstance(item, discord.SelectMenu):
            yield from (
                Control(entry.label, item.custom_id, item.disabled, entry.value) for entry in item.options
            )
