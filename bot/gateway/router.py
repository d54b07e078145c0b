"""The one router for buttons, menus and forms: a component becomes a command and its options."""

from collections.abc import Iterator
from typing import Any

import discord
import orjson

from bot.engine import custom_ids
from bot.engine.options import Options
from bot.engine.request import Request
from data.store import stash
from data.store.store import Store
from rules.errors import Refusal

MENU_OPTION = "choice"
ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)


async def route(
    interaction: discord.Interaction, request: Request, store: Store
) -> tuple[type[Options], dict[str, Any]]:
    data: Any = interaction.data
    pressed = custom_ids.decode(data["custom_id"])
    if pressed is None or pressed.verb not in request.catalog.commands:
        raise Refusal("This bot does not know that button. Type the command instead.")
    request.epoch, request.turn, options = pressed.epoch, pressed.turn, pressed.options
    if key := pressed.stash_key:
        stashed = await store.read(lambda conn: stash.get(conn, request.server, key))
        if stashed is None:
            raise Refusal("That button has expired. Type the command again.")
        options = orjson.loads(stashed)
    if data.get("values"):
        return request.catalog.commands[pressed.verb], options | {MENU_OPTION: data["values"][0]}
    if interaction.message:  # a button acts once, however often it is pressed
        request.token = f"{interaction.message.id} {data['custom_id']}"
    request.submitted = interaction.type is discord.InteractionType.modal_submit
    return request.catalog.commands[pressed.verb], options | dict(_answers(data.get("components", [])))


def _answers(components: list[Any]) -> Iterator[tuple[str, str]]:
    for item in components:
        yield from _answers(item.get("components") or ([item["component"]] if "component" in item else []))
        value = (item.get("value") or next(iter(item.get("values") or []), "")).strip()
        if value:
            yield item["custom_id"], value.replace("−", "-")
