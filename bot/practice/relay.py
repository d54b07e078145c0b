"""Play commands that were typed or pasted whole into the page.

The page runs only what is picked from its menu, and posts any other line as chat.
"""

import asyncio
import contextlib

import discord
import simcord
from simcord.preview import Preview

from bot.practice import PracticeError
from bot.practice.table import Table

POLL_SECONDS = 0.25


async def relay_forever(table: Table, page: Preview) -> None:
    while True:
        await asyncio.sleep(POLL_SECONDS)
        with contextlib.suppress(simcord.SetupError):  # the page is in the middle of an action: look again
            if await relay(table):
                await page.refresh()


async def relay(table: Table) -> bool:
    """Replace the oldest command posted as chat with its reply. False if there is none."""
    chat = (message for message in table.channel.history() if not message.author.bot)
    message = next((message for message in chat if message.content.startswith("/")), None)
    if message is None:
        return False
    await table.people[message.author.name].delete(message)
    try:
        await table.play(f"{message.author.name}> {message.content}")
    except PracticeError as error:
        await message.channel.send(discord.utils.escape_markdown(f"{error}\n{message.content}")[:2000])
    return True
