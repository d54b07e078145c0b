"""How long one server waits for a jump while another does the heaviest things that it may."""

import asyncio
import re
import time

from data.models.chart import Course, System
from data.store.log import MOST_ENTRIES
from tests.benchmark import seeding
from tests.benchmark.machine import peak_memory
from tests.benchmark.stage import staged
from tests.benchmark.timing import ms
from tests.harness.process import until
from tests.harness.remote import JUMP, outcome, succeeded
from tests.harness.standin import Violation

PAUSE_SECONDS = 0.05


async def _beside(neighbour, work):
    """The neighbour jumps for as long as the work lasts. Returns the figures, and the work's result."""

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
    return f"{ms(slowest)} (the work took {seconds:.1f} s)", result


def _expect(text, result):
    if text not in f"{result.text[:5000]} {list(result.files)}":
        raise Violation(f"expected {text!r} in {result!r:.2000}")


async def _export(table):
    result = await outcome(await table.send("gm", table.compose("/campaign export")))
    said = re.search(r"(\d+) parts", str(result.messages[0].embeds))
    if not result.files:
        raise Violation(f"the export failed: {result!r}")
    await until(lambda: len(result.files) == (int(said[1]) if said else 1), "every part of the export")
    return sorted(result.files.items())


async def _restore(table, parts):
    files = dict(zip(("file", "part2", "part3", "part4"), parts, strict=False))
    question = await table.must("gm", "/campaign import", **files)
    return await table.click("gm", "Confirm", question)


async def _fill(table, shrink):
    await table.must("ann", JUMP)
    seeding.lengthen_log(table, MOST_ENTRIES // shrink)
    room = [
        kind.quota // shrink - table.saved(f"SELECT count(*) FROM {kind.kind} WHERE campaign = :campaign")[0]
        for kind in (System, Course)
    ]
    seeding.chart(table, *room)


async def measure(quick):
    shrink = 10 if quick else 1
    courses, stars = 10_000 // shrink, 5_000 // shrink
    async with staged(4) as (bot, tables):
        neighbour, importer, veteran, mapper = tables
        for table in tables:
            await table.set_up()
        await _fill(veteran, shrink)
        seeding.chart(mapper, stars, 2 * stars)
        wait = "A neighbour's slowest jump during"

        sheet = "name,from,to,distance\n" + "".join(f"Way {n},A{n},B{n},100\n" for n in range(courses))
        work = importer.ask("gm", "/course import", file=("courses.csv", sheet.encode()))
        figures, result = await _beside(neighbour, work)
        _expect(f"{courses:,} courses imported", result)
        yield f"{wait} an import of {courses:,} courses and {2 * courses:,} systems", figures

        figures, result = await _beside(neighbour, importer.ask("gm", "/gm undo"))
        _expect(f"{courses:,} courses imported", succeeded(result))
        yield f"{wait} its undoing", figures

        figures, parts = await _beside(neighbour, _export(veteran))
        sizes = f"{MOST_ENTRIES // shrink:,} entries, {System.quota // shrink:,} systems and as many courses"
        yield f"{wait} an export of {sizes} ({sum(len(part) for _, part in parts) / 2**20:.1f} MiB)", figures

        figures, result = await _beside(neighbour, _restore(veteran, parts))
        _expect(f"{MOST_ENTRIES // shrink:,} log entries", succeeded(result))
        yield f"{wait} the import of that export", figures

        figures, result = await _beside(neighbour, mapper.ask("ann", '/chart map around:"Star 0"'))
        _expect(".png", result)
        yield f"{wait} a map of {stars:,} systems", figures
        yield "Peak memory through all of these", peak_memory(bot)
