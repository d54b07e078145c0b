"""The two ways to sit at the table: in the terminal and in the browser."""

import asyncio
import sys
import threading
import webbrowser
from collections.abc import Sequence

import simcord

from bot.practice import FIRST_JUMP, PracticeError
from bot.practice.relay import relay_forever
from bot.practice.table import Table, open_table
from bot.practice.terminal import render


async def print_cards(lines: Sequence[str]) -> None:
    async with open_table() as table:
        await play_aloud(table, lines)
    print("Played on a temporary database: nothing was kept.", file=sys.stderr)


async def serve_table(lines: Sequence[str], *, port: int | None, browser: bool) -> None:
    """Play `lines`, then serve the table on loopback until cancelled or ended from its page."""
    async with open_table() as table:
        await play_aloud(table, lines)
        viewers = list(table.people.values())
        try:
            async with table.env.preview(table.channel, viewers=viewers, layout="channel", port=port) as page:
                _invite(page.url, browser=browser)
                relay = asyncio.create_task(relay_forever(table, page))
                try:
                    await page.wait_closed()
                finally:
                    relay.cancel()
                    await asyncio.wait([relay])
        except simcord.SetupError as error:
            raise PracticeError(f"The practice table could not open: {error}.") from None


async def play_aloud(table: Table, lines: Sequence[str]) -> None:
    for line in lines:
        print(line)
        print(render(table, await table.play(line)), end="\n\n")


def _invite(url: str, *, browser: bool) -> None:
    print(
        f"The practice table is at {url}\n"
        f"Type {FIRST_JUMP} or /help there. “Viewing as” switches between gm, ann and bob.\n"
        "Its database is temporary: nothing is kept. Press Ctrl+C to stop."
    )
    if browser:  # a text-mode browser would block the loop that serves it
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
