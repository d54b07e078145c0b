"""Saved jumps a second, as a share of what a bare discord.py bot answers. The two take turns."""

import os
from statistics import median

from tests.benchmark.machine import cpu_seconds
from tests.benchmark.stage import staged
from tests.benchmark.timing import IN_FLIGHT, fly, in_flight
from tests.harness.remote import Remote
from tests.harness.standin import Violation

WARM_UP = 200


async def _round(bot, tables, jumps):
    """The jumps a second, then the µs of CPU that one took in each of the bot's processes and in the stand-in."""
    before = {pid: cpu_seconds(pid) for pid in (*bot.pids(), os.getpid())}
    rate, _ = await fly(tables, jumps)
    return rate, *((cpu_seconds(pid) - then) / jumps * 1e6 for pid, then in before.items())


async def measure(quick):
    servers, rounds, jumps = (50, 3, 300) if quick else (200, 7, 2000)
    async with (
        staged(servers) as (bot, tables),
        staged(servers, LAUNCH_MODULE="tests.benchmark.bare") as (bare_bot, bare_tables),
    ):
        await in_flight(tables, Remote.set_up)
        await fly(tables, WARM_UP)
        await fly(bare_tables, WARM_UP)
        ours, bare = [], []
        for _ in range(rounds):
            bare.append(await _round(bare_bot, bare_tables, jumps))
            ours.append(await _round(bot, tables, jumps))
        if (saved := sum(table.saved_jumps() for table in tables)) != WARM_UP + rounds * jumps:
            raise Violation(f"{WARM_UP + rounds * jumps} jumps were answered, and {saved} saved")
    shares = [a[0] / b[0] for a, b in zip(ours, bare, strict=True)]
    for name, measured, processes in (
        (f"Saved jumps, {servers} servers, {IN_FLIGHT} in flight", ours, "bot, its two children"),
        ("A bare discord.py bot, saving nothing", bare, "bot"),
    ):
        rate, *cpu = (f"{median(figures):,.0f}" for figures in zip(*measured, strict=True))
        yield name, f"{rate} a second, each {' + '.join(cpu)} µs of CPU in the {processes} and the stand-in"
    yield (
        f"Share of the bare bot, median of {rounds} rounds",
        f"{median(shares):.2f} ({min(shares):.2f} to {max(shares):.2f})",
    )
