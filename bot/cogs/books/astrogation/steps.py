"""The buttons for what a ship can do next. They go on public cards, so they use only what the table knows."""

from bot.cogs.books.astrogation.blackbox import courses_from
from bot.cogs.books.astrogation.course.commands import Plot
from bot.cogs.books.astrogation.jump.commands import BlindJump, Jump, Recover
from bot.cogs.books.astrogation.mishap.commands import Cloud, Evade
from bot.cogs.books.astrogation.transit.commands import FindWindow, FlyIn
from bot.engine.cards import Button
from bot.engine.options import Options
from bot.engine.table import Table
from bot.play.fittings import fitted
from bot.play.rights import obstacle
from data.models.base import TABLE
from data.models.chart import Course, System
from data.models.ship import Ship
from data.store.view import View, tag
from rules.astrogation.house import AstrogationRules
from rules.astrogation.ship import Diverted, InCloud, InDanger, Stardrive
from rules.names import LONGEST_NAME
from rules.space.parts import Activity

MOST_JUMPS = 4
Step = tuple[str, type[Options], dict[str, object]]


def steps(table: Table, ship: Ship) -> list[Button]:
    found = (
        [("Evade", Evade, {})] if ship.has(InDanger) else _out_of_trouble(table, ship) or _onward(table, ship)
    )
    return [
        Button(label, command.verb, {"ship": tag(ship), **options}, ship.ref)
        for label, command, options in found
    ]


def _out_of_trouble(table: Table, ship: Ship) -> list[Step]:
    found: list[Step] = []
    diverted, located = ship.part(Diverted), table.sees(ship, "position", TABLE)
    if diverted and located and not obstacle(ship, Activity.RECOVER):
        found += [("Jump", Jump, {"course": f"#{diverted.plotted}"})] if diverted.plotted else []
        found.append(("Recover", Recover, {}))
    if ship.has(InCloud):
        found += [("Wait a day", Cloud, {}), ("Push on", Cloud, {"moving": True})]
        if diverted and located:
            found.append(("Blind escape", BlindJump, _blind_way_on(table, diverted)))
    return found


def _blind_way_on(table: Table, diverted: Diverted) -> dict[str, object]:
    """Along the course if everyone knows it, so that its Malf and its wormholes count."""
    course = View(table.documents, TABLE, redact=True).get(Course, diverted.course)
    along = course is not None and set(course.ends) == set(diverted.systems())
    return {"to": f"#{diverted.ahead}"} | ({"course": f"#{diverted.course}"} if along else {})


def _onward(table: Table, ship: Ship) -> list[Step]:
    position, public = ship.position, View(table.documents, TABLE, redact=True)
    if not public.sees(ship, "position") or obstacle(ship, Activity.TRAVEL):
        return []
    here = public.get(System, position.system)
    found: list[Step] = []
    if position.remaining_au:
        found.append(("Fly to the window" if position.window else "Fly in", FlyIn, {}))
    confined = obstacle(ship, Activity.JUMP) or fitted(ship, Stardrive).microjump_only
    if here is None or confined or (found and here.status == "charted"):
        return found
    leading = {course.other_end(here.id): course for course in reversed(courses_from(public, here))}
    if position.window in leading:
        return [*found, ("Jump", Jump, {"course": tag(leading[position.window])})]
    tracked = table.rules(AstrogationRules).track_windows
    for end, course in sorted(leading.items(), key=lambda pair: (pair[1].distance_pc, pair[1].key))[
        :MOST_JUMPS
    ]:
        name = public.need(System, end).name
        found.append(
            (f"Window for {name}", FindWindow, {"to": f"#{end}"})
            if tracked
            else (f"Jump to {name}", Jump, {"course": tag(course)})
        )
    for goal in filter(None, (public.get(System, end) for end in here.bearings if not leading)):
        found.append(
            (
                f"Plot to {goal.name}",
                Plot,
                {"name": f"{here.name}-{goal.name}"[:LONGEST_NAME], "to": tag(goal)},
            )
        )
    return found
