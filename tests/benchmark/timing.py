"""Sending commands against the clock."""

import asyncio
import itertools
import statistics
import time

from tests.harness.remote import JUMP, outcome, succeeded
from tests.harness.standin import Violation
from tests.harness.standin.state import AUTOCOMPLETE, COMMAND

IN_FLIGHT = 32
PAUSE_SECONDS = 0.02


def ms(seconds):
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f} ms"


async def in_flight(tables, work):
    """Await `work(table)` for each, `IN_FLIGHT` at a time."""
    queue = iter(tables)

    async def player():
        for table in queue:
            await work(table)

    await asyncio.gather(*(player() for _ in range(IN_FLIGHT)))


async def fly(tables, jumps):
    """Jump on each server in turn. Returns the jumps a second, and the seconds that each took."""
    data, latencies = tables[0].compose(JUMP), []

    async def jump(table):
        start = time.perf_counter()
        result = await outcome(await table.send("ann", data))
        latencies.append(time.perf_counter() - start)
        if not result.public:
            raise Violation(f"a jump was not answered in public: {result!r}")

    began = time.perf_counter()
    await in_flight(itertools.islice(itertools.cycle(tables), jumps), jump)
    rate = jumps / (time.perf_counter() - began)
    tables[0].discord.state.forget()
    return rate, latencies


async def beside(neighbour, work):
    """The neighbour jumps for as long as the work lasts. Returns its slowest jump in words, and the work's result."""

    async def timed():
        began = time.perf_counter()
        return await work, time.perf_counter() - began

    data, slowest, task = neighbour.compose(JUMP), 0, asyncio.create_task(timed())
    while not task.done():
        start = time.perf_counter()
        result = await outcome(await neighbour.send("ann", data))
        slowest = max(slowest, time.perf_counter() - start)
        succeeded(result)
        await asyncio.wait([task], timeout=PAUSE_SECONDS)
    result, seconds = task.result()
    return f"a neighbour waited {ms(slowest)}; it took {seconds:.1f} s", result


async def seconds_for(table, line, expect, *, kind=COMMAND, actor="ann"):
    data = (table.compose_partial if kind == AUTOCOMPLETE else table.compose)(line)
    start = time.perf_counter()
    exchange = await table.send(actor, data, kind)
    result = await outcome(exchange)
    seconds = time.perf_counter() - start
    said = str(exchange.choices) if kind == AUTOCOMPLETE else f"{result.text[:5000]} {list(result.files)}"
    if expect not in said:
        raise Violation(f"{line} did not give {expect!r}: {said}")
    return seconds


async def median_seconds(tables, line, expect, **how):
    """Send the line to each server, one at a time. The first only warms the bot up."""
    times = [await seconds_for(table, line, expect, **how) for table in tables]
    return statistics.median(times[1:])
