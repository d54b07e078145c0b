"""The one router for buttons, menus and forms: a component becomes a command and its options."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import discord
import orjson

from bot.engine import custom_ids
from bot.engine.cards import Button, Form
from bot.engine.options import Options
from bot.engine.request import Reply, Request
from bot.gateway.values import picked
from data.store import stash
from data.store.store import Store
from rules.errors import Refusal

MENU_OPTION = "choice"
ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)


_DRAFT = "_draft"  # on the button that opens a refused form again


class Routed(NamedTuple):
    command: type[Options]
    options: dict[str, Any]  # the component's own
    answers: dict[str, Any]  # from a form or a menu
    picked: Button | None = None  # a menu's entry, as a button


async def route(interaction: discord.Interaction, request: Request, store: Store) -> Routed:
    data: Any = interaction.data
    pressed = custom_ids.decode(data["custom_id"])
    if pressed is None or pressed.verb not in request.catalog.commands:
        raise Refusal("This bot does not know that button. Type the command instead.")
    request.epoch, request.turn, options = pressed.epoch, pressed.turn, pressed.options
    if key := pressed.stash_key:
        stashed = await store.read(lambda conn: stash.get(conn, request.where, key))
        if stashed is None:
            raise Refusal("That button has expired, or is from another campaign. Type the command again.")
        options = orjson.loads(stashed)
    own = dict(options)
    command, request.draft = request.catalog.commands[pressed.verb], options.pop(_DRAFT, {})
    on_panel = options.pop(custom_ids.EDITION, None) is not None
    if data.get("values"):
        if own_option := picked(interaction, data.get("component_type"), data["values"][0]):
            return Routed(command, options, own_option)
        choice = {MENU_OPTION: data["values"][0]}
        if on_panel and interaction.message:  # its entries are as good as buttons
            request.token = f"{interaction.message.id} {data['custom_id']} {data['values'][0]}"
        return Routed(command, options, choice, Button("", pressed.verb, own | choice))
    if interaction.message and not command.reusable:  # a button acts once, however often it is pressed
        request.token = f"{interaction.message.id} {data['custom_id']}"
    request.submitted = interaction.type is discord.InteractionType.modal_submit
    return Routed(command, options, dict(_answers(data.get("components", []))))


def with_draft(reply: Reply, request: Request, routed: Routed) -> Reply:
    """A form cannot answer a form, so a refused one gets a button that opens it again, filled in."""
    if isinstance(form := reply.card, Form):
        blanks = [blank._replace(value=request.draft.get(blank.option, blank.value)) for blank in form.blanks]
        return replace(
            reply, card=form._replace(blanks=blanks, submit=routed.picked), epoch=request.epoch or 0
        )
    if not (reply.refused and request.submitted and routed.answers):
        return reply
    again = Button(
        "Try again", routed.command.verb, routed.options | {_DRAFT: routed.answers}, style="primary"
    )
    return replace(reply, card=replace(form, buttons=[again, *form.buttons]), epoch=request.epoch or 0)


def _answers(components: list[Any]) -> Iterator[tuple[str, str]]:
    for item in components:
        yield from _answers(item.get("components") or ([item["component"]] if "component" in item else []))
        value = (item.get("value") or next(iter(item.get("values") or []), "")).strip()
        if value:
            yield item["custom_id"], value.replace("−", "-")
