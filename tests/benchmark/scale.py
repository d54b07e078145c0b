"""Whether everyday commands cost the same with ten times the servers and ten times the log."""

import random

from tests.benchmark import seeding
from tests.benchmark.stage import staged
from tests.benchmark.timing import fly, median_seconds, ms
from tests.harness.remote import JUMP, SETUP
from tests.harness.standin.state import AUTOCOMPLETE, COMMAND

COMMANDS = {
    "A jump": (JUMP, COMMAND, "Tern"),
    "A suggestion": ("/jump course:Ru", AUTOCOMPLETE, "Run"),
    "`/log`": ("/log", COMMAND, "Tern"),
    "`/log ship:`": ("/log ship:Tern", COMMAND, "Tern"),
}


async def _figures(servers, entries, samples):
    async with staged(servers) as (bot, tables):
        await tables[0].set_up()
        await fly(tables[:1], entries - len(SETUP))
        await bot.stop()
        seeding.copy_server(bot, tables[0], tables[1:])
        figures = {"The database": f"{bot.database.stat().st_size / 2**20:,.0f} MiB"}
        await bot.start()
        for name, (line, kind, expect) in COMMANDS.items():
            chosen = random.Random(name).choices(tables, k=samples)
            figures[name] = ms(await median_seconds(chosen, line, expect, kind=kind))
        return figures


async def measure(quick):
    few, entries, samples = (20, 100, 30) if quick else (200, 500, 300)
    small, large = [await _figures(servers, entries, samples) for servers in (few, 10 * few)]
    yield "Servers", f"{few:,} → {10 * few:,}"
    yield "Log entries", f"{few * entries:,} → {10 * few * entries:,}"
    for name in small:
        yield f"{name}, median" if name in COMMANDS else name, f"{small[name]} → {large[name]}"
