"""Which servers have the bot, where discord.py would not say."""

from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot.engine.request import Request
from data.store import servers
from data.store.store import Store
from rules.errors import Refusal


def notice_absences(client: discord.AutoShardedClient) -> None:
    """A new session lists its shard's servers, but discord.py keeps any that removed the bot during the gap."""
    parsers = client._connection.parsers
    parse_ready = parsers["READY"]

    def ready(data: Any) -> None:
        shard, listed = data["shard"][0], {int(guild["id"]) for guild in data["guilds"]}
        absent = [guild.id for guild in client.guilds if guild.shard_id == shard and guild.id not in listed]
        parse_ready(data)
        for server in absent:
            parsers["GUILD_DELETE"]({"id": server})

    parsers["READY"] = ready


async def note_use(client: discord.Client, store: Store, request: Request) -> None:
    """A server that removed the bot and plays on with only the commands is not to be erased."""
    if request.personal or client.get_guild(request.server):
        return
    with suppress(Refusal):  # its next command tries again
        if await store.read(partial(servers.has_left, server=request.server)):
            await store.write(partial(servers.keep, server=request.server))
