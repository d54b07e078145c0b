import re

from bot.cogs.astrogation.blackbox import put_in_blackbox
from bot.cogs.chart.systems import settle_distance
from bot.cogs.importing import commands as c
from bot.cogs.importing.shared import Index, blamed, exported, imported, require_new
from bot.core import units
from bot.core.cards import Card
from bot.core.commands import importer, look_up
from bot.core.markup import GM_ONLY
from bot.core.outcome import Outcome
from bot.core.table import Table
from data.importing.spreadsheet import (
    PARSECS,
    Column,
    Faults,
    Row,
    Sheet,
    join_list,
    read_sheet,
    sheet_text,
    split_list,
)
from data.models.campaign import Person
from data.models.chart import FARTHEST_PC, MOST_WORMHOLES, Course, System, Wormhole
from data.models.crew import Character
from data.names import fold

COLUMNS = (
    Column("name", aliases=("course", "course name", "route", "route name"), required=True, is_name=True),
    Column("from", aliases=("origin", "start", "from system"), required=True, is_name=True),
    Column("to", aliases=("destination", "end", "to system"), required=True, is_name=True),
    Column("distance", float, ("dist", "length"), low=0.001, high=100 * FARTHEST_PC, units=PARSECS),
    Column("difficulty", int, ("diff", "modifier"), low=-100, high=100),
    Column("malf", int, ("malfunction", "malf number"), low=3, high=100),
    Column("sector", is_name=True),
    Column("hazard", is_name=True),
    Column("wormholes", aliases=("wormhole",)),
    Column("certified", bool),
    Column("untested", bool),
    Column("hidden", bool),
    Column("owner", aliases=("character", "blackbox"), is_name=True),
    Column("player"),
    Column("resale", bool),
)
_COPIED = ("difficulty", "malf", "hazard", "certified", "untested", "hidden", "resale")
_NPC = "an NPC"


def _wormholes(cell: str) -> list[Wormhole]:
    """ "Eye x3; Gate": the magnification is 2 unless given."""
    found = [re.fullmatch(r"(.*?)(?:\s+[x×]\s?(\d+(?:\.\d+)?))?", item) for item in split_list(cell)]
    if len(found) > MOST_WORMHOLES:
        raise ValueError(f"a course may pass through {MOST_WORMHOLES} wormholes")
    return [Wormhole(name=match[1], magnification=float(match[2] or 2)) for match in found if match]


class _Importer:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._systems, self._courses, self._crew = (
            Index(table, System),
            Index(table, Course),
            Index(table, Character),
        )
        self._players = {fold(person.name): person.id for person in table.all(Person)} | {
            fold(_NPC): Course.NPC
        }
        self.made: list[System] = []
        self.added: list[Course] = []

    def _end(self, row: Row, column: str) -> System:
        if system := self._systems.get(row.values[column]):
            return system
        new = System(
            name=row.values[column], sector=row.values.get("sector"), hidden=row.values.get("hidden", False)
        )
        self.made.append(self._systems.add(new))
        return new

    def take(self, row: Row) -> Course:
        values, course = row.values, self._courses.get(row.values["name"])
        origin, destination = self._end(row, "from"), self._end(row, "to")
        kept = course.distance_pc if course and {origin.id, destination.id} == set(course.ends) else None
        distance = settle_distance(self._table, origin, destination, values.get("distance", kept))
        if course is None:
            course = Course(
                name=values["name"], origin=origin.id, destination=destination.id, distance_pc=distance
            )
            self.added.append(self._courses.add(course))
        else:
            course.origin, course.destination, course.distance_pc = origin.id, destination.id, distance
        for name in values.keys() & _COPIED:
            setattr(course, name, values[name])
        self._give(course, values.get("owner"), values.get("player"))
        return self._table.save(course)

    def _give(self, course: Course, character: str | None, player: str | None) -> None:
        if character:
            if (holder := self._crew.get(character)) is None:
                raise ValueError(
                    f"there is no character called {character}. Add them first, or clear the owner"
                )
            put_in_blackbox(self._table, course, holder)
        elif player and fold(player) != fold(self._table.name_of(course.owner)):
            if fold(player) not in self._players:
                raise ValueError(
                    f"{player[:80]} has not played here. Clear the player, or name a character as the owner"
                )
            course.owner, course.character = self._players[fold(player)], None


@importer(lambda command: read_sheet(sheet_text(command.file.content), COLUMNS))
def import_courses(table: Table, command: c.CourseImport, sheet: Sheet) -> Outcome:
    faults, work, seen = Faults(sheet.headings), _Importer(table), dict[str, int]()
    for row in sheet.rows:
        course = None
        with blamed(faults, row.number):
            require_new(seen, course := work.take(row), row.number)
        if course and "wormholes" in row.values:
            with blamed(faults, row.number, "wormholes"):
                course.wormholes = _wormholes(row.values["wormholes"])
    faults.refuse_if_any()
    made = f"New on the chart: {units.listing(system.name for system in work.made)}." * bool(work.made)
    card = imported("course", work.added, len(seen) - len(work.added), sheet.ignored, made)
    card.veils.append(GM_ONLY)
    return Outcome(card, {"rows": len(seen), "added": len(work.added), "systems": len(work.made)})


@look_up
def export_courses(table: Table, command: c.CourseExport) -> Card:
    systems, courses, crew = Index(table, System), Index(table, Course), Index(table, Character)

    def row(course: Course) -> dict[str, object]:
        origin, destination = (systems.by_id[end] for end in course.ends)
        holder, known = crew.by_id.get(course.character or ""), table.sees(course, "numbers")
        player = _NPC if course.owner == Course.NPC else table.name_of(course.owner)
        return {name: getattr(course, name) for name in (_COPIED if known else _COPIED[3:])} | {
            "name": courses.label(course),
            "from": systems.label(origin),
            "to": systems.label(destination),
            "distance": course.distance_pc,
            "sector": origin.sector if origin.sector == destination.sector else None,
            "wormholes": join_list(
                f"{hole.name} x{hole.magnification!r}".removesuffix(".0") for hole in course.wormholes
            ),
            "owner": crew.label(holder) if holder else None,
            "player": player if course.owner and not holder else None,
        }

    return exported(command, "course", COLUMNS, map(row, courses.by_id.values()))
