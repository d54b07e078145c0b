"""One server of a bot in another process. Unlike on a `Table`, steps are awaited, so they can overlap."""

import asyncio
import sqlite3
from contextlib import closing
from typing import Any

from tests.harness import composer
from tests.harness.process import HUNG_SECONDS, Bot, until
from tests.harness.result import Result
from tests.harness.standin import Violation
from tests.harness.standin.messages import BUTTON, Exchange
from tests.harness.standin.state import AUTOCOMPLETE, COMMAND, COMPONENT
from tests.harness.standin.world import Json, Server

SETUP = ("/course add name:Run from:Here to:There distance:400", "/ship add name:Tern at:Here")
JUMP = '/jump course:Run skill:14 dice:"3 3 4"'  # always arrives, so the ship shuttles to and fro
PLACEHOLDER = "the result follows"


async def outcome(exchange: Exchange, patience_seconds: float = HUNG_SECONDS) -> Result:
    """Wait for the answer, which follows a placeholder when it is late and public."""
    try:
        async with asyncio.timeout(patience_seconds):
            await exchange.answered.wait()
    except TimeoutError:
        raise Violation("the bot never answered") from None
    if exchange.original and PLACEHOLDER in exchange.original.payload["content"]:
        await until(lambda: exchange.replies[1:], "the result that was to follow")
    return Result(exchange.actor, exchange.where, exchange.replies)


class Remote:
    def __init__(self, bot: Bot, server: Server | None = None) -> None:
        self.bot, self.discord = bot, bot.discord
        self.server = server or self.discord.state.add_server()

    @classmethod
    async def with_ship(cls, bot: Bot) -> "Remote":
        """A new server of a running bot, ready for `JUMP`."""
        table = cls(bot)
        await bot.discord.add_bot(table.server)
        await table.set_up()
        return table

    async def set_up(self) -> None:
        for line in SETUP:
            await self.must("gm", line)

    def compose(self, line: str, **options: Any) -> Json:
        name, given = composer.parse(line)
        return composer.command_data(self.discord, self.server, name, given | options)

    def compose_partial(self, line: str) -> Json:
        """A line whose last option is still being typed."""
        name, given = composer.parse(line)
        return composer.command_data(self.discord, self.server, name, given, list(given)[-1])

    async def send(self, actor: str, data: Json, kind: int = COMMAND) -> Exchange:
        return await self.discord.send(actor, self.server, "table", kind, data)

    async def ask(self, actor: str, line: str, **options: Any) -> Result:
        return await outcome(await self.send(actor, self.compose(line, **options)))

    async def must(self, actor: str, line: str, **options: Any) -> Result:
        return succeeded(await self.ask(actor, line, **options))

    async def suggest(self, actor: str, line: str) -> list[str]:
        exchange = await self.send(actor, self.compose_partial(line), AUTOCOMPLETE)
        await outcome(exchange)
        return [choice["name"] for choice in exchange.choices]

    async def press(self, actor: str, label: str, on: Result) -> Exchange:
        """Press the button with these words in its label, and wait for nothing."""
        message, button = next((m, b) for m in on.messages for b in m.buttons if label in b["label"])
        data = {"custom_id": button["custom_id"], "component_type": BUTTON}
        return await self.discord.send(actor, self.server, "table", COMPONENT, data, message)

    async def click(self, actor: str, label: str, on: Result) -> Result:
        return await outcome(await self.press(actor, label, on))

    def saved(self, sql: str) -> list[Any]:
        """The first column of a query on the database itself, which may name this `:server` or its `:campaign`."""
        with closing(sqlite3.connect(f"{self.bot.database.as_uri()}?mode=ro", uri=True)) as conn:
            names = {"server": self.server.id, "campaign": self.campaign if ":campaign" in sql else None}
            return [row[0] for row in conn.execute(sql, names)]

    @property
    def campaign(self) -> int:
        return self.saved("SELECT id FROM campaign WHERE server = :server")[0]

    def saved_jumps(self) -> int:
        return self.saved(
            "SELECT json_extract(entry, '$.command') FROM log WHERE campaign = :campaign"
        ).count("jump")


def succeeded(result: Result) -> Result:
    if result.refused or "Something went wrong" in result:
        raise Violation(f"a command failed: {result!r}")
    return result
