"""How long one server waits for a jump while another does the heaviest things that it may."""

import asyncio
import re

from data.models.chart import Course, System
from data.store.log import MOST_ENTRIES
from tests.benchmark import seeding
from tests.benchmark.machine import peak_memory
from tests.benchmark.stage import staged
from tests.benchmark.timing import beside
from tests.harness.process import until
from tests.harness.remote import JUMP, outcome, succeeded
from tests.harness.standin import Violation

TOKEN_SECONDS = 15 * 60  # how long Discord lets an answer take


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
    sent = await table.send("gm", table.compose("/campaign import", **files))
    return await table.click("gm", "Confirm", succeeded(await outcome(sent, TOKEN_SECONDS)))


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
    async with staged(7) as (bot, tables):
        neighbour, importer, veteran, mapper, *heirs = tables
        for table in tables:
            await table.set_up()
        await _fill(veteran, shrink)
        seeding.chart(mapper, stars, 2 * stars)

        lines = (f"Way {n},A{n},A{(n + 1) % courses},100\n" for n in range(courses))
        sheet = "name,from,to,distance\n" + "".join(lines)
        work = importer.ask("gm", "/course import", file=("courses.csv", sheet.encode()))
        figures, result = await beside(neighbour, work)
        _expect(f"{courses:,} courses imported", result)
        yield f"An import of {courses:,} courses and as many systems", figures

        figures, result = await beside(neighbour, importer.ask("gm", "/gm undo"))
        _expect(f"{courses:,} courses imported", succeeded(result))
        yield "Its undoing", figures

        figures, parts = await beside(neighbour, _export(veteran))
        sizes = f"{MOST_ENTRIES // shrink:,} entries, {System.quota // shrink:,} systems and as many courses"
        yield f"An export of {sizes} ({sum(len(part) for _, part in parts) / 2**20:.1f} MiB)", figures

        figures, result = await beside(neighbour, mapper.ask("ann", '/map around:"Star 0"'))
        _expect(".png", result)
        yield f"A map of {stars:,} systems", figures
        yield "Peak memory through all of these", peak_memory(bot)

        await bot.stop()
        await bot.start()
        await neighbour.must("ann", JUMP)  # which waits for the writer to start
        figures, result = await beside(neighbour, _restore(veteran, parts))
        _expect(f"{MOST_ENTRIES // shrink:,} log entries", succeeded(result))
        yield "The import of that export", figures

        work = asyncio.gather(*(_restore(table, parts) for table in heirs))
        figures, results = await beside(neighbour, work)
        for result in results:
            _expect(f"{MOST_ENTRIES // shrink:,} log entries", succeeded(result))
        yield f"That import on {len(heirs)} servers at once", figures
        yield "Peak memory through those imports, from a fresh start", peak_memory(bot)
