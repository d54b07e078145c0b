"""Finding, making and removing systems, for every command that may."""

from collections.abc import Sequence

from bot.engine.table import Table
from data.models.astrogation import Window
from data.models.chart import Course, System
from data.models.ship import Ship
from rules import units
from rules.errors import Refusal
from rules.names import valid_name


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
        for id in (ship.position.system, *ship.waypoints()):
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
    for document in (*courses, *windows, *systems):
        table.remove(document)
    if table.setting.home in ids:
        table.setting.home = None
        table.save(table.setting)
    return len(courses)
