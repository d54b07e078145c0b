"""Reading, undoing, trimming and erasing in a full log."""

import asyncio
import time

from tests.benchmark import seeding
from tests.benchmark.stage import staged
from tests.benchmark.timing import median_seconds, ms
from tests.harness.remote import JUMP, succeeded

PAGE = 8
EARLY = (("bob", "/ship add name:Early"), ("bob", "/ship rename ship:Early name:Idle"))
CREW = ("/crew add name:Iri ship:Tern astrogation:14 station:astrogator", f"{JUMP} ship:Tern")


async def _timed(table, actor, line):
    start = time.perf_counter()
    await table.must(actor, line)
    return time.perf_counter() - start


async def _beside(quiet, work):
    """How long it takes, and the longest that another server's jump takes meanwhile."""
    start, task, longest = time.perf_counter(), asyncio.create_task(work), 0
    while not task.done():
        longest = max(longest, await _timed(quiet, "ann", JUMP))
        await asyncio.sleep(0.02)
    succeeded(task.result())
    return f"{ms(time.perf_counter() - start)}; another server's longest jump, {ms(longest)}"


def _crowd_chart(table, worlds):
    """Make half of the courses ann's own, and copy a world until there are that many."""
    values = {"campaign": table.campaign, "worlds": worlds}
    values["ann"] = table.saved(
        "SELECT json_extract(doc, '$.owner') FROM character WHERE campaign = :campaign"
    )[0]
    with seeding.seeding(table.bot) as conn:
        conn.execute(
            """UPDATE course SET doc = json_set(doc, '$.owner', :ann)
            WHERE campaign = :campaign AND id LIKE 'c%' AND rowid % 2""",
            values,
        )
        conn.execute(
            """WITH RECURSIVE new(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM new WHERE n < :worlds)
            INSERT INTO world SELECT campaign, 'w' || n, key, json_set(doc, '$.id', 'w' || n, '$.system', 'g50')
            FROM new, (SELECT * FROM world WHERE campaign = :campaign LIMIT 1)""",
            values,
        )


async def measure(quick):
    entries, systems, samples = (500, 100, 3) if quick else (99_900, 12_500, 5)
    async with staged(2) as (bot, (busy, quiet)):
        for table in (busy, quiet):
            await table.set_up()
        for actor, line in (*EARLY, *(("ann", line) for line in CREW)):
            await busy.must(actor, line)
        await bot.stop()
        seeding.lengthen_log(busy, entries)
        seeding.chart(busy, systems, 2 * systems)
        _crowd_chart(busy, entries)
        await bot.start()
        yield "A jump", ms(await median_seconds([quiet] * 30, JUMP))
        for actor in ("gm", "bob"):
            for line in ("/log", "/log ship:Tern", "/log player:ann"):
                first, last = [
                    min([await _timed(busy, actor, f"{line} page:{page}") for _ in range(samples)])
                    for page in (1, entries // PAGE - 1)
                ]
                reader = "A GM's" if actor == "gm" else "A player's"
                yield (
                    f"{reader} `{line}`, first → last page of {entries:,} entries",
                    f"{ms(first)} → {ms(last)}",
                )
        for actor, line in (("gm", "/gm briefing"), ("bob", "/recap"), ("gm", "/log download:true")):
            yield f"`{line}`", ms(await _timed(busy, actor, line))
        line = "/gm undo ship:Idle"
        yield "`/gm undo ship:`, for the log's start", await _beside(quiet, busy.ask("gm", line))
        for actor, line in (
            ("ann", "/campaign forget"),
            ("gm", f"/campaign trim keep:{entries // 2}"),
            ("gm", "/campaign erase"),
        ):
            asked = await busy.must(actor, line)
            yield f"`{line}`", await _beside(quiet, busy.click(actor, "Confirm", asked))
