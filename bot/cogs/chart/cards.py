"""How systems and their ports are shown."""

from bot.engine.cards import Card, marked, section
from bot.engine.context import CommandContext
from bot.engine.markup import bold, detail
from bot.play.worlds import KnownChart, courses_from, first_place, places_of
from data.models.chart import System, World
from data.models.ship import Ship
from rules import units
from rules.space.hold import amount_text
from rules.space.ports import services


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


def _basics(system: System) -> list[str]:
    where = system.coordinates and f"At {', '.join(units.figure(part) for part in system.coordinates)} pc"
    if system.hex and system.sector_at:
        where = where or f"Its sector is at {system.sector_at[0]}, {system.sector_at[1]}"
    elif not system.hex:
        where = where or "No coordinates"
    star = system.status != "deep space" and f"Star's radius: {units.count(system.radius_suns, 'sun')}"
    return [line for line in (", ".join(_marks(system)), where, star) if line]


def summary(ctx: CommandContext, system: System, title: str) -> Card:
    places = units.listing(map(_place, places_of(ctx, system.id)), 30)
    return Card(title, [*_basics(system), detail(places and f"Places: {places}")])


def sheet(ctx: CommandContext, system: System) -> Card:
    card = Card(system.name, _basics(system))
    main = first_place(ctx, system)
    card.lines += [survey_text(system, main.uwp if main else None), *port_lines(ctx, system, main)]
    ends = [(ctx.get(System, id), distance) for id, distance in system.bearings.items()]
    ships = [s.name for s in ctx.all(Ship) if s.state.system == system.id and not s.retired]
    card.fields += [
        section("Places", units.listing(map(_place, places_of(ctx, system.id, hidden_too=True)), 30)),
        section("Distances", *(f"{units.pc(distance)} to {end.name}" for end, distance in ends if end)),
        section(
            "Courses",
            units.listing(dict.fromkeys(course.name for course in courses_from(ctx, system.id)), 20),
        ),
        section("Ships here", units.listing(ships, 10)),
    ]
    return card


def port_lines(ctx: CommandContext, system: System | None, world: World | None) -> list[str]:
    """The port's class, and what it sells."""
    port = services(KnownChart(ctx), system, world)
    if port.port_class in (None, "X"):
        return ["No port"] if port.port_class else []
    origin = ""
    if not (world and world.port_class):
        origin = " (invented)" if system and system.invented_port else " (assumed)"
    sells = "fuel and repairs" if port.repairs else "fuel only" if port.fuel else "no fuel or repairs"
    lines = [f"Class {port.port_class} port{origin}: {sells}"]
    if port.fuel and port.fuel_price:
        lines.append(f"Fuel: {amount_text(port.fuel_price)} credits a tank")
    if port.repairs and port.repair_price:
        lines.append(f"Repairs: {amount_text(port.repair_price)} credits a fault")
    return lines


def survey_text(system: System, uwp: str | None = None) -> str:
    """What a sector file tells of a system."""
    survey = [
        system.hex and f"Hex {system.hex}",
        uwp,
        system.zone and f"{system.zone} zone",
        system.bases and f"bases {system.bases}",
        system.gas_giants is not None and units.count(system.gas_giants, "gas giant"),
    ]
    return " · ".join(part for part in survey if isinstance(part, str))
