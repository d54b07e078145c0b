"""Latency and memory when thousands of servers all play."""

from statistics import median, quantiles

from tests.benchmark.machine import peak_memory
from tests.benchmark.stage import staged
from tests.benchmark.timing import IN_FLIGHT, fly, in_flight, ms
from tests.harness.remote import Remote


async def measure(quick):
    servers, rounds = (200, 3) if quick else (2000, 4)
    async with staged(servers) as (bot, tables):
        await in_flight(tables, Remote.set_up)
        latencies = [seconds for _ in range(rounds) for seconds in (await fly(tables, servers))[1]]
        yield (
            f"A jump, {servers:,} servers, {IN_FLIGHT} in flight",
            f"p99 {ms(quantiles(latencies, n=100)[-1])}, median {ms(median(latencies))}",
        )
        yield "Peak memory", peak_memory(bot)
