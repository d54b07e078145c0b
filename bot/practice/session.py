"""Run the practice table, in the terminal or in the browser."""

import asyncio
import sys
import threading
import webbrowser
from collections.abc import Sequence

from bot.practice import FIRST_JUMP, OPENING
from bot.practice.server import serve
from bot.practice.table import Table, open_table
from bot.practice.terminal import render


async def print_cards(lines: Sequence[str]) -> None:
    async with open_table() as table:
        await play_aloud(table, lines)
    print("Played on a temporary database: nothing was kept.", file=sys.stderr)


async def serve_table(lines: Sequence[str], *, port: int | None, browser: bool) -> None:
    """Print the cards of `lines`, then serve a ready campaign on loopback until cancelled."""
    if lines:  # at a table of their own, so that no mishap of theirs holds up the page's ship
        async with open_table() as table:
            await play_aloud(table, lines)
    async with open_table() as table:
        for line in OPENING:
            await table.play(line)
        async with serve(table, port) as url:
            print(f"The practice table is at {url}")
            print(f"Pick a place from “Go to…” there, or type {FIRST_JUMP} or /help.")
            print("Its database is temporary: nothing is kept. Press Ctrl+C to stop.")
            if browser:  # a text-mode browser would block the loop that serves it
                threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
            await asyncio.Event().wait()


async def play_aloud(table: Table, lines: Sequence[str]) -> None:
    for line in lines:
        print(line)
        print(render(table, await table.play(line)), end="\n\n")
