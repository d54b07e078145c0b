import re
from collections import Counter
from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

from bot.cogs.importing import commands as c
from bot.cogs.importing.shared import Index, blamed, exported, imported, require_new
from bot.core import units
from bot.core.cards import Card
from bot.core.commands import importer, look_up
from bot.core.markup import GM_ONLY
from bot.core.outcome import Outcome
from bot.core.table import Table
from data.importing.sector import Mainworld, is_sector, read_hex, read_sector
from data.importing.spreadsheet import (
    PARSECS,
    Column,
    Faults,
    Sheet,
    join_list,
    read_sheet,
    sheet_text,
    split_list,
)
from data.models.chart import FARTHEST_PC, MOST_PLACES, Place, System, sky_coordinates
from data.names import LONGEST_NAME, fold

_DEGREES = dict.fromkeys(("deg", "degrees", "°"), 1.0)
COLUMNS = (
    Column("name", aliases=("system", "system name", "star", "star name"), required=True, is_name=True),
    Column("sector", is_name=True),
    *(Column(axis, float, low=-10 * FARTHEST_PC, high=10 * FARTHEST_PC, units=PARSECS) for axis in "xyz"),
    Column(
        "radius",
        float,
        ("star radius",),
        low=0,
        high=10_000,
        units=dict.fromkeys(("suns", "solar", "solarradii"), 1.0),
    ),
    Column("places", aliases=("planets",)),
    Column("hex"),
    Column("diameter", float, ("world diameter",), low=0, high=1e10, units={"km": 1.0}),
    Column("charted", bool),
    Column("hidden", bool),
)
# Another way to give x, y and z.
_SKY = (
    Column("ra", float, ("right ascension",), low=0, high=360, units=_DEGREES | {"h": 15.0, "hours": 15.0}),
    Column("dec", float, ("declination",), low=-90, high=90, units=_DEGREES),
    Column("distance", float, ("dist",), low=0, high=FARTHEST_PC, units=PARSECS),
)
_FIELDS = {"sector": "sector", "radius": "radius_suns", "diameter": "world_km", "hidden": "hidden"}
_PLACE = re.compile(r"(.*?)(?: ?\((?:([\d.e+-]+) ?AU)?,? ?(?:([\d.e+-]+) ?(?:deg|°))?\))?", re.IGNORECASE)


def _read(command: c.ChartImport) -> Sheet | list[Mainworld]:
    text = sheet_text(command.file.content)
    return read_sector(text) if is_sector(text) else read_sheet(text, COLUMNS + _SKY)


@importer(_read)
def import_chart(table: Table, command: c.ChartImport, parsed: Sheet | list[Mainworld]) -> Outcome:
    systems = Index(table, System)
    known = set(systems.by_id)
    if isinstance(parsed, Sheet):
        taken, ignored, remark = _take_rows(systems, parsed, command.sector), parsed.ignored, ""
    else:
        taken, ignored = _take_sector(systems, parsed, command), []
        renamed = [
            system.name for system, world in zip(taken, parsed, strict=True) if system.name != world.name
        ]
        remark = f"Names that repeat have their hex added: {units.listing(renamed, 5)}." * bool(renamed)
    for system in taken:
        table.save(system)
    if table.setting.home is None and (home := next((system for system in taken if not system.hidden), None)):
        table.setting.home = home.id
        table.save(table.setting)
    added = [system for system in taken if system.id not in known]
    card = imported("system", added, len(taken) - len(added), ignored, remark)
    card.veils.append(GM_ONLY)
    return Outcome(card, {"rows": len(taken), "added": len(added)})


def _take_rows(systems: Index[System], sheet: Sheet, sector: str | None) -> list[System]:
    faults, seen = Faults(sheet.headings), dict[str, int]()
    for number, values in sheet.rows:
        with blamed(faults, number):
            system = systems.get(values["name"]) or systems.add(System(name=values["name"]))
            require_new(seen, system, number)
            for column in values.keys() & _FIELDS:
                setattr(system, _FIELDS[column], values[column])
            system.sector, system.coordinates = (
                sector or system.sector,
                _coordinates(values) or system.coordinates,
            )
            if values.get("charted", system.status == "charted") != (system.status == "charted"):
                system.status = "charted" if values["charted"] else "uncharted"
            system.hex = read_hex(values["hex"]) if "hex" in values else system.hex
            system.places = _places(values["places"]) if "places" in values else system.places
    faults.refuse_if_any()
    return [systems.by_id[id] for id in seen]


def _coordinates(values: Mapping[str, Any]) -> tuple[float, float, float] | None:
    if values.keys() & set("xyz"):
        if not {"x", "y"} <= values.keys():
            raise ValueError("coordinates need both x and y")
        return values["x"], values["y"], values.get("z", 0)
    if given := values.keys() & {"ra", "dec", "distance"}:
        if len(given) < len(_SKY):
            raise ValueError("a position on the sky needs all of ra, dec and distance")
        return sky_coordinates(values["ra"], values["dec"], values["distance"])
    return None


def _places(cell: str) -> list[Place]:
    """ "Haven (1.2 AU, 40 deg); High Port"."""
    items = split_list(cell)
    if len(items) > MOST_PLACES or any(len(item) > 200 for item in items):
        raise ValueError(f"a system may have {MOST_PLACES} places, split by semicolons")
    found = filter(None, map(_PLACE.fullmatch, items))
    places = (
        Place.model_validate({"name": match[1], "orbit_au": match[2], "angle_deg": match[3]})
        for match in found
    )
    return list({fold(place.name): place for place in places}.values())


def _take_sector(systems: Index[System], worlds: list[Mainworld], command: c.ChartImport) -> list[System]:
    """A world is known by its sector and hex, so importing again updates it."""
    stem = PurePath(command.file.filename).stem[:LONGEST_NAME]
    mapped = {(fold(s.sector or ""), str(s.hex)): s for s in systems.by_id.values() if s.hex}
    repeats, taken = Counter(fold(world.name) for world in worlds), []
    for world in worlds:
        sector = command.sector or world.sector or (stem if fold(stem) else "Imported")
        system = mapped.get((fold(sector), str(world.hex))) or _new_world(
            systems, world, sector, repeats[fold(world.name)] > 1
        )
        system.sector, system.hex, system.world_km = (
            system.sector if system.hex else sector,
            world.hex,
            world.diameter_km,
        )
        taken.append(system)
    return taken


def _new_world(systems: Index[System], world: Mainworld, sector: str, repeated: bool) -> System:
    namesakes = systems.namesakes(world.name)
    if not repeated and len(namesakes) == 1 and not (namesakes[0].hex or namesakes[0].coordinates):
        return namesakes[0]  # it was known only by name, and now has a place
    names = [world.name] * (not repeated) + [
        f"{world.name[:40]} ({where})" for where in (world.hex, f"{sector[:30]} {world.hex}")
    ]
    return systems.add(System(name=next((name for name in names if not systems.namesakes(name)), names[-1])))


def _written_place(place: Place) -> str:
    figures = [
        f"{value!r}".removesuffix(".0") + unit
        for value, unit in ((place.orbit_au, " AU"), (place.angle_deg, " deg"))
        if value is not None
    ]
    return place.name + f" ({', '.join(figures)})" * bool(figures)


@look_up
def export_chart(table: Table, command: c.ChartExport) -> Card:
    systems = Index(table, System)
    rows = (
        {column: getattr(system, name) for column, name in _FIELDS.items()}
        | dict(zip("xyz", system.coordinates or (), strict=False))
        | {
            "name": systems.label(system),
            "places": join_list(map(_written_place, system.places)),
            "hex": str(system.hex or ""),
            "charted": system.status == "charted",
        }
        for system in systems.by_id.values()
    )
    return exported(command, "system", COLUMNS, rows)
