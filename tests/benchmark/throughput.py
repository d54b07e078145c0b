"""Saved jumps a second, as a share of what a bare discord.py bot answers. The two take turns."""

from statistics import median

from tests.benchmark.stage import staged
from tests.benchmark.timing import IN_FLIGHT, fly, in_flight
from tests.harness.remote import Remote
from tests.harness.standin import Violation

WARM_UP = 200


async def measure(quick):
    servers, rounds, jumps = (50, 3, 300) if quick else (200, 7, 2000)
    async with (
        staged(servers) as (_, tables),
        staged(servers, LAUNCH_MODULE="tests.benchmark.bare") as (_, bare_tables),
    ):
        await in_flight(tables, Remote.set_up)
        await fly(tables, WARM_UP)
        await fly(bare_tables, WARM_UP)
        ours, bare = [], []
        for _ in range(rounds):
            bare.append((await fly(bare_tables, jumps))[0])
            ours.append((await fly(tables, jumps))[0])
        if (saved := sum(table.saved_jumps() for table in tables)) != WARM_UP + rounds * jumps:
            raise Violation(f"{WARM_UP + rounds * jumps} jumps were answered, and {saved} saved")
    shares = [a / b for a, b in zip(ours, bare, strict=True)]
    yield f"Saved jumps, {servers} servers, {IN_FLIGHT} in flight", f"{median(ours):,.0f} a second"
    yield "A bare discord.py bot, saving nothing", f"{median(bare):,.0f} a second"
    yield (
        f"Share of the bare bot, median of {rounds} rounds",
        f"{median(shares):.2f} ({min(shares):.2f} to {max(shares):.2f})",
    )
