"""How long one server waits for a jump while another undoes, trims and erases in a full log."""

from tests.benchmark import seeding
from tests.benchmark.stage import staged
from tests.benchmark.timing import beside
from tests.harness.remote import JUMP, succeeded

EARLY = (("bob", "/ship add name:Early"), ("bob", "/ship rename ship:Early name:Idle"))
CREW = ("/crew add name:Iri ship:Tern astrogation:14 station:astrogator", f"{JUMP} ship:Tern")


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
    entries, systems = (500, 100) if quick else (99_900, 12_500)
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
        await quiet.must("ann", JUMP)  # which waits for the writer to start
        figures, result = await beside(quiet, busy.ask("gm", "/gm undo ship:Idle"))
        succeeded(result)
        yield f"`/gm undo ship:`, {entries:,} entries back", figures
        for actor, line in (
            ("ann", "/campaign forget"),
            ("gm", f"/campaign trim keep:{entries // 2}"),
            ("gm", "/campaign erase"),
        ):
            figures, result = await beside(quiet, busy.click(actor, "Confirm", await busy.must(actor, line)))
            succeeded(result)
            yield f"`{line}`", figures
