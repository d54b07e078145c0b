"""Finding, making and removing systems, for every command that may."""

from collections.abc import Sequence

from bot.engine.table import Table
from bot.play.worlds import places_of
from data.models.astrogation import Wave, Window
from data.models.chart import MOST_PLACES, Course, System, World
from data.models.ship import Ship
from data.starter import is_starter
from rules import units
from rules.errors import Refusal
from rules.names import fold, valid_name


def find_or_make(
    table: Table, text: str, sector: str | None, made: list[System], *, hidden: bool = False
) -> System:
    """For a GM, names match exactly and a new one makes a system. A player's must be on the chart."""
    if not table.gm:
        return table.find(System, text)
    if system := table.exact(System, text):
        return system
    try:
        name = valid_name(text)
    except ValueError as error:
        raise Refusal(f"A system's name {error}.") from None
    made.append(table.add(System(name=name, sector=sector, hidden=hidden)))
    return made[-1]


def settle_distance(table: Table, origin: System, destination: System, typed: float | None) -> float:
    if origin.id == destination.id:
        raise Refusal(f"Both ends are {origin.name}. Within one system, use /transit or /microjump.")
    known = origin.distance_to(destination)
    if typed is None and known is None:
        raise Refusal(
            f"The chart does not say how far {destination.name} is from {origin.name}. Add distance: in parsecs."
        )
    if typed is not None and known not in (None, typed):
        table.require_gm(f"give a distance other than the chart's {units.pc(known or 0)}")
    return typed or known or 0


def in_use(table: Table) -> dict[str, str]:
    """The systems that cannot be removed, each with the reason."""
    reasons = {}
    for ship in table.all(Ship):
        for id in (ship.state.system, *ship.waypoints()):
            reasons[id or ""] = f"{ship.name} is there, or on its way. Move it first with /gm move"
    for item in table.pending():
        for ref in item.held.reads if item.held else ():
            if ref.startswith("system:"):
                reasons[ref.removeprefix("system:")] = "something in /gm queue depends on it"
    return reasons


def remove_systems(table: Table, systems: Sequence[System]) -> int:
    """Returns how many courses went with them."""
    ids = {system.id for system in systems}
    courses = [course for course in table.all(Course) if ids & set(course.ends)]
    windows = [window for window in table.all(Window) if ids & {window.system, window.toward}]
    waves = [wave for wave in table.all(Wave) if wave.system in ids]
    for document in (*courses, *windows, *waves, *systems):
        table.remove(document)
    for id in sorted(ids):
        for world in places_of(table, id, hidden_too=True):
            _unchart(table, world)
    if table.setting.home in ids:
        table.setting.home = None
        table.save(table.setting)
    return len(courses)


def put_place(table: Table, system: System, name: str, *, hidden: bool = False) -> World:
    """The system's place of exactly this name, ready to change. It is made if it is new."""
    with table.unnoted():
        places = places_of(table, system.id, hidden_too=True)
    known = next((world for world in places if world.key == fold(name)), None)
    return table.save(known) if known else add_place(table, system, name, places, hidden=hidden)


def add_place(
    table: Table, system: System, name: str, others: Sequence[World], *, hidden: bool = False
) -> World:
    """A body of that name which belongs to no system becomes the place, so that a world is entered once."""
    if len(others) >= MOST_PLACES:
        raise Refusal(f"A system may have {MOST_PLACES} places. Remove one with /chart remove place:.")
    loose = [world for world in table.documents.keyed(World, fold(name)) if world.system is None]
    world = table.save(loose[0]) if loose and not (hidden or system.hidden) else table.add(World(name=name))
    world.system, world.rank = system.id, max((other.rank + 1 for other in others), default=0)
    return world


def remove_place(table: Table, world: World) -> None:
    for ship in table.documents.everything(Ship):
        if world.port in ship.ports():
            raise Refusal(
                f"{world.name} cannot be removed: {ship.name} is there, or on its way. Move it first with /gm move."
            )
    _unchart(table, world)


def _unchart(table: Table, world: World) -> None:
    """A body outlives its place on the chart, unless it came of a profile, or that would give a secret away."""
    secret = table.documents.system_hidden(world.system or "")
    if world.is_body and (is_starter(world.id) or not (secret or world.uwp)):
        table.save(world).system = None
    else:
        table.remove(world)
