from bot.cogs.chart.figures import survey_lines
from bot.engine.cards import Card, marked, section
from bot.engine.context import CommandContext
from bot.engine.markup import bold
from bot.play.worlds import courses_from, places_of
from data.models.chart import System, World
from data.models.ship import Ship
from rules import units


def _marks(system: System) -> list[str]:
    marks = [
        system.sector and f"{system.sector} sector",
        system.status != "charted" and system.status,
        system.hidden and "hidden",
    ]
    return [mark for mark in marks if mark]


def line(system: System) -> str:
    survey = [str(system.hex)] if system.hex else []
    if system.zone in ("amber", "red"):
        survey.append(system.zone)
    return " · ".join([bold(system.name), *_marks(system), *survey])


def _place(place: World) -> str:
    marks = [] if place.orbit_au is None else [f"{units.figure(place.orbit_au, 3)} AU"]
    marks += marked(hidden=place.hidden)
    return f"{place.name} ({', '.join(marks)})" if marks else place.name


def summary(ctx: CommandContext, system: System, title: str, *, hidden_too: bool = False) -> Card:
    where = system.coordinates and f"At {', '.join(units.figure(part) for part in system.coordinates)} pc"
    if system.hex and system.sector_at:
        where = where or f"Its sector is at {system.sector_at[0]}, {system.sector_at[1]}"
    elif not system.hex:
        where = where or "No coordinates"
    star = system.status != "deep space" and f"Star's radius: {units.count(system.radius_suns, 'sun')}"
    lines = [line for line in (", ".join(_marks(system)), where, star) if line]
    return Card(
        title,
        lines,
        [section("Places", units.listing(map(_place, places_of(ctx, system.id, hidden_too=hidden_too)), 30))],
    )


def sheet(ctx: CommandContext, system: System) -> Card:
    card = summary(ctx, system, system.name, hidden_too=True)
    card.lines += survey_lines(ctx, system)
    ends = [(ctx.get(System, id), distance) for id, distance in system.bearings.items()]
    ships = [s.name for s in ctx.all(Ship) if s.state.system == system.id and not s.retired]
    card.fields += [
        section("Distances", *(f"{units.pc(distance)} to {end.name}" for end, distance in ends if end)),
        section(
            "Courses",
            units.listing(dict.fromkeys(course.name for course in courses_from(ctx, system.id)), 20),
        ),
        section("Ships here", units.listing(ships, 10)),
    ]
    return card
