"""Odds, routes and maps, from the command to its answer."""

from tests.benchmark import seeding
from tests.benchmark.stage import staged
from tests.benchmark.timing import median_seconds, ms

FITTING = (
    "/ship add name:Raider at:Here",
    "/flightplan new name:Tour",
    *(f"/flightplan add plan:Tour kind:{kind}" for kind in ("gravity-assist", "incline", "lower")),
)
PREVIEWS = (
    "/jump course:Run skill:14 pilot:12 engineer:12",
    "/course plot name:New to:There distance:400 skill:16",
    "/transit distance:5 skill:12 pilot:12",
    "/maneuver kind:aerobrake body:Earth skill:70 pilot:50",
    "/flightplan fly plan:Tour skill:60",
    "/burn attack target:Raider thrust:1 skill:2 defender:1",
    "/burn jump parsecs:1 skill:1 pilot:1",
    "/burn gloc g:5 skill:1 minutes:12",
    "/land entry atmosphere:standard skill:4 pilot:4 weather:fog",
)


async def measure(quick):
    shrink, samples = (10, 2) if quick else (1, 10)
    async with staged(5) as (_, (table, *charts)):
        for each in (table, *charts):
            await each.set_up()
        for line in FITTING:
            await table.must("ann", line)
        times = {
            line: await median_seconds([table] * 2 * samples, f"{line} ship:Tern preview:true", expect="%")
            for line in PREVIEWS
        }
        slowest = max(times, key=times.get)
        yield f"The slowest of {len(times)} previews in all four books, `{slowest}`", ms(times[slowest])

        for courses in (5_000 // shrink, 50_000 // shrink):
            chart = charts.pop()
            line = f'/route from:"Star 0" to:"{seeding.chart(chart, courses // 2, courses)}" skill:16'
            yield (
                f"A route from corner to corner over {courses:,} courses",
                ms(await median_seconds([chart] * samples, line, expect="Lane")),
            )
        for systems in (500 // shrink, 5_000 // shrink):
            chart = charts.pop()
            seeding.chart(chart, systems, 2 * systems)
            yield (
                f"A map of {systems:,} systems and twice as many courses",
                ms(await median_seconds([chart] * samples, '/chart map around:"Star 0"', expect=".png")),
            )
