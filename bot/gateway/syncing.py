"""Registering the commands with Discord, only when they differ from what it has."""

import hashlib
import json
import logging
from collections.abc import Sequence
from functools import partial
from typing import Any

from discord import app_commands

from data.store import meta
from data.store.store import Store

log = logging.getLogger(__name__)


def _digest(tree: app_commands.CommandTree[Any], registered: Sequence[app_commands.AppCommand]) -> str:
    """Of both sides, so that a change here, or one made to Discord's copy by someone else, is noticed."""
    ours = [command.to_dict(tree) for command in tree.get_commands()]
    theirs = [command.to_dict() for command in sorted(registered, key=lambda command: command.name)]
    return hashlib.sha256(json.dumps([ours, theirs], sort_keys=True, default=str).encode()).hexdigest()


async def sync_if_changed(tree: app_commands.CommandTree[Any], store: Store) -> None:
    last = await store.read(lambda conn: meta.get(conn, "commands"))
    if last and last == _digest(tree, await tree.fetch_commands()):
        return
    digest = _digest(tree, await tree.sync())
    await store.write(partial(meta.put, name="commands", value=digest))
    log.info("Registered the commands with Discord")
