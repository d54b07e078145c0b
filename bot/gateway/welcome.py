"""The one message that the bot posts unasked."""

import discord

from bot.cogs.start.starting import welcome
from bot.engine.request import Post, Reply
from bot.gateway.replies import Sender

NEW_FOR_SECONDS = 3600


async def greet(guild: discord.Guild, sender: Sender, now: float) -> None:
    """Discord can announce a server again after an outage, so the date of joining decides whether it is new."""
    joined = guild.me.joined_at if guild.me else None
    if joined is None or abs(now - joined.timestamp()) > NEW_FOR_SECONDS:
        return
    if channel := _doorstep(guild):
        card = welcome()
        await sender.post(guild.id, Reply(card), Post(channel.id, card))


def _doorstep(guild: discord.Guild) -> discord.TextChannel | None:
    """The system channel, or else the first that the bot can write in."""
    for channel in filter(None, [guild.system_channel, *guild.text_channels]):
        held = channel.permissions_for(guild.me)
        if held.view_channel and held.send_messages and held.embed_links:
            return channel
    return None
