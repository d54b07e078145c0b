"""How long one server waits for a jump while another, at its quotas, sends many commands at once."""

import asyncio

from data.models.chart import Course, System
from tests.benchmark import seeding
from tests.benchmark.stage import staged
from tests.benchmark.timing import beside
from tests.harness.remote import JUMP, outcome
from tests.harness.standin import Violation


def _hide_half_the_courses(table):
    with seeding.seeding(table.bot) as conn:
        conn.execute(
            """UPDATE course SET doc = json_set(doc, '$.hidden', json('true'))
            WHERE campaign = ? AND id LIKE 'c%' AND rowid % 2""",
            (table.campaign,),
        )


async def _flood(table, jumps):
    """Returns how many were flown. The rest must have been refused for the rate."""
    data = table.compose(JUMP)
    results = [await outcome(sent) for sent in [await table.send("ann", data) for _ in range(jumps)]]
    if failed := [result for result in results if not result.public and "Wait a moment" not in result]:
        raise Violation(f"a jump failed: {failed[0]!r}")
    return sum(result.public for result in results)


async def measure(quick):
    shrink = 10 if quick else 1
    async with staged(2) as (_, (busy, neighbour)):
        for table in (busy, neighbour):
            await table.set_up()
        seeding.chart(busy, System.quota // shrink, Course.quota // shrink)
        _hide_half_the_courses(busy)
        bursts = {
            "10 × `/course list`": [busy.must("ann", "/course list") for _ in range(10)],
            "8 keystrokes of suggestions, with half of the courses hidden": [
                busy.suggest("ann", f'/jump course:"{"Lane 777"[:typed]}"') for typed in range(1, 9)
            ],
            "8 × `/chart clear`": [busy.must("gm", "/chart clear") for _ in range(8)],
        }
        for name, commands in bursts.items():
            yield name, (await beside(neighbour, asyncio.gather(*commands)))[0]
        figures, flown = await beside(neighbour, _flood(busy, 3000 // shrink))
        yield f"{3000 // shrink:,} jumps at once, of which {flown:,} were let in", figures
