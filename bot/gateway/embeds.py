"""Cards and forms as Discord's messages, always within its limits."""

import io
from collections.abc import Callable
from typing import Any

import discord
from discord import ui

from bot.engine.cards import Button, Card, Form, Menu
from bot.engine.markup import to_markdown, to_plain
from bot.gateway.values import ROOM_TYPES, SERVER_MENUS

PICTURE = "picture.png"
CUT = "…\nThe whole text is attached."
_ROW, _BUTTON, _SELECT = 1, 2, 3
Identify = Callable[[Button | Menu], str]


class _Components(ui.View):
    """Only a layout. The router answers every press, so discord.py must not keep this in memory."""

    def __init__(self, rows: list[list[dict[str, Any]]]) -> None:
        self._rows = rows  # a view's own set-up is all for answering presses, so it is skipped

    def has_components_v2(self) -> bool:
        return False

    def to_components(self) -> list[dict[str, Any]]:
        return [{"type": _ROW, "components": row} for row in self._rows]

    def is_finished(self) -> bool:
        return True

    def is_dispatchable(self) -> bool:
        return False


def message(card: Card, identify: Identify, picture: bytes | None) -> dict[str, Any]:
    """The arguments for any of discord.py's ways to send."""
    embed, whole = _embed(card)
    files = [discord.File(io.BytesIO(content), name) for name, content in card.files]
    if picture and card.picture:
        files.append(
            discord.File(io.BytesIO(picture), PICTURE, description=to_plain(card.picture.alt)[:1024])
        )
        embed.set_image(url=f"attachment://{PICTURE}")
    if not whole:
        text = "\n".join([card.title, *card.lines, *(f"\n{name}\n{text}" for name, text in card.fields)])
        files.append(discord.File(io.BytesIO(to_plain(text).encode()), "card.txt"))
    arguments: dict[str, Any] = {"embed": embed}
    if files:
        arguments["files"] = files
    if card.buttons or card.menus:
        arguments["view"] = _view(card, identify)
    return arguments


def _embed(card: Card) -> tuple[discord.Embed, bool]:
    """The embed, and whether everything fitted."""
    title = _clip(to_markdown(card.title), 256, "…")
    footer = _clip(to_plain(" · ".join(card.notes)), 700, "…")
    text = to_markdown("\n".join(card.lines))
    description = _clip(text, 4096, CUT)
    embed = discord.Embed(title=title, description=description or None, colour=int(card.tone))
    room, whole = 6000 - len(title) - len(footer) - len(description) - len(CUT), description == text
    for number, field in enumerate(card.fields):
        name, text = _clip(to_markdown(field.name), 256, "…"), to_markdown(field.text)
        value = _clip(text, 1024, CUT)
        room -= len(name) + len(value)
        if room < 0 or number == 25:
            footer, whole = footer + CUT, False
            break
        whole &= value == text
        embed.add_field(name=name, value=value, inline=False)
    if footer:
        embed.set_footer(text=footer)
    return embed, whole


def _clip(text: str, limit: int, ending: str) -> str:
    return text if len(text) <= limit else text[: limit - len(ending)].rstrip("\\") + ending


def _view(card: Card, identify: Identify) -> ui.View:
    rows = [[_select(menu, identify(menu))] for menu in card.menus[: 5 - bool(card.buttons)]]
    buttons = [
        _button(button, id) for id, button in {identify(button): button for button in card.buttons}.items()
    ]
    return _Components([*rows, *(buttons[start : start + 5] for start in range(0, len(buttons), 5))][:5])


def _select(menu: Menu, custom_id: str) -> dict[str, Any]:
    if menu.lists:
        own = {"type": SERVER_MENUS[menu.lists], "custom_id": custom_id, "placeholder": menu.placeholder}
        return (
            own | {"channel_types": [kind.value for kind in ROOM_TYPES]} if menu.lists == "channel" else own
        )
    options = [{"label": label[:100], "value": value} for label, value in menu.choices[:25]]
    return {
        "type": _SELECT,
        "custom_id": custom_id,
        "placeholder": menu.placeholder[:150],
        "options": options,
    }


def _button(button: Button, custom_id: str) -> dict[str, Any]:
    label, style = _clip(to_plain(button.label), 80, "…"), discord.ButtonStyle[button.style].value
    return {"type": _BUTTON, "custom_id": custom_id, "label": label, "style": style}


def modal(form: Form, custom_id: str) -> ui.Modal:
    shown = ui.Modal(title=form.title[:45], custom_id=custom_id)
    for blank in form.blanks:
        box: ui.Item[Any]
        if blank.choices:
            options = [
                discord.SelectOption(label=label, value=value, default=value == blank.value)
                for label, value in blank.choices
            ]
            box = ui.Select(
                custom_id=blank.option, options=options, required=blank.required, placeholder=blank.hint
            )
        else:
            box = ui.TextInput(
                custom_id=blank.option,
                default=blank.value or None,
                placeholder=blank.hint[:100] or None,
                required=blank.required,
                max_length=blank.longest,
                style=discord.TextStyle.long if blank.longest > 100 else discord.TextStyle.short,
            )
        shown.add_item(ui.Label(text=blank.label[:45], component=box))
    shown.stop()  # as with `_Components`, the router takes the answer
    return shown
