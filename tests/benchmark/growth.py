"""Whether a command's cost follows its answer, as one campaign grows to its quotas."""

import asyncio
from statistics import median

from data.models.chart import Course, System
from data.models.ship import Ship
from data.store.log import MOST_ENTRIES
from data.store.rows import Rows
from tests.benchmark import seeding
from tests.benchmark.stage import staged
from tests.benchmark.timing import PAUSE_SECONDS, median_seconds, ms, seconds_for
from tests.harness.remote import JUMP

PAGE = 8  # entries
ROOM = 300  # in the log, for the commands that are timed
CREW = "/crew add name:Iri ship:Tern astrogation:14 station:astrogator"


def _commands(entries):
    """Who types what, and some words of its answer."""
    last = entries // PAGE - 1
    return {
        "A jump, with `ship:`": ("ann", f"{JUMP} ship:Tern", "Tern"),
        "A jump, with no `ship:`": ("ann", JUMP, "Tern"),
        "A misspelt course": ("ann", '/jump course:"Lame 70" skill:14', "Lane 70"),
        "`/route` of two hops": ("ann", '/route from:"Star 0" to:"Star 2" skill:16', "Lane"),
        "`/log`, first page": ("ann", "/log", "Tern"),
        "`/log`, last page": ("ann", f"/log page:{last}", "Tern"),
        "`/log ship:`, last page": ("ann", f"/log ship:Tern page:{last}", "Tern"),
        "`/timeline`": ("ann", "/timeline", "Timeline"),
        "`/gm briefing`": ("gm", "/gm briefing", "riefing"),
        "`/log download:true`": ("gm", "/log download:true", "log"),
    }


async def _bridge_by_jump(table, samples):
    """Turn about, so that the machine's changes of speed fall on both. Each waits for the last panel's edit."""
    jumps, bridges = [], []
    for _ in range(2 * samples):
        for times, line in ((jumps, JUMP), (bridges, "/bridge")):
            await asyncio.sleep(4 * PAUSE_SECONDS)
            times.append(await seconds_for(table, line, "Tern"))
    return f"{ms(median(bridges))}, which is {median(bridges) / median(jumps):.1f} jumps"


async def _figures(shrink, samples):
    entries = MOST_ENTRIES // shrink - ROOM
    async with staged(1) as (bot, (table,)):
        await table.set_up()
        with seeding.seeding(bot) as conn:
            rows = Rows(conn, table.campaign)
            seeding.put_chart(rows, System.quota // shrink, Course.quota // shrink)
            seeding.copy_documents(rows, Ship.kind, Ship.quota // shrink)
        for line in (CREW, JUMP):
            await table.must("ann", line)
        await bot.stop()
        seeding.lengthen_log(table, entries)
        await bot.start()
        figures = {
            "Log entries": f"{entries:,}",
            "Systems, and courses": f"{System.quota // shrink:,}",
            "Ships": f"{Ship.quota // shrink:,}",
        }
        for name, (actor, line, expect) in _commands(entries).items():
            times = 3 if "download" in line else samples
            figures[name] = ms(await median_seconds([table] * times, line, expect, actor=actor))
        figures["`/bridge`, after each jump"] = await _bridge_by_jump(table, samples)
        return figures


async def measure(quick):
    sizes = [await _figures(shrink, 3 if quick else 16) for shrink in ((100,) if quick else (100, 10, 1))]
    for name in sizes[0]:
        yield name, " → ".join(figures[name] for figures in sizes)
