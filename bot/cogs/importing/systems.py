from collections.abc import Mapping
from typing import Any

from bot.cogs.importing import commands as c
from bot.cogs.importing.places import Places
from bot.cogs.importing.sectors import import_sector, require_within_sector, save_systems, sectors_of
from bot.engine.cards import Card
from bot.engine.commands import importer, look_up
from bot.engine.markup import GM_ONLY
from bot.engine.outcome import Outcome
from bot.engine.request import Request
from bot.engine.table import Table
from bot.play.spreadsheets import Index, blamed, exported, imported, in_column, require_new, set_hidden
from data.files.sector import SectorFile, read_bases, read_hex, read_port, read_sector, read_zone
from data.files.sector_forms import is_sector
from data.files.spreadsheet import (
    PARSECS,
    Column,
    Faults,
    Sheet,
    read_sheet,
    sheet_text,
)
from data.models.chart import System
from rules.space.hexes import FARTHEST_SECTOR
from rules.space.profiles import read_uwp
from rules.space.worlds import FARTHEST_PC, sky_coordinates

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
    Column("profile", aliases=("world profile", "uwp")),  # a file with Hex and UWP is read as a sector
    Column("starport", aliases=("port",)),
    Column("zone"),
    Column("bases"),
    Column("gas giants", int, low=0, high=99),
    *(Column(f"sector {axis}", int, low=-FARTHEST_SECTOR, high=FARTHEST_SECTOR) for axis in "xy"),
)
# Another way to give x, y and z.
_SKY = (
    Column("ra", float, ("right ascension",), low=0, high=360, units=_DEGREES | {"h": 15.0, "hours": 15.0}),
    Column("dec", float, ("declination",), low=-90, high=90, units=_DEGREES),
    Column("distance", float, ("dist",), low=0, high=FARTHEST_PC, units=PARSECS),
)
_FIELDS = {"radius": "radius_suns", "hidden": "hidden", "gas giants": "gas_giants"}


def _read(request: Request, command: c.ChartImport) -> Sheet | SectorFile:
    text = sheet_text(command.file.content)
    return read_sector(text) if is_sector(text, command.file.filename) else read_sheet(text, COLUMNS + _SKY)


@importer(_read)
def import_chart(table: Table, command: c.ChartImport, parsed: Sheet | SectorFile) -> Outcome:
    if not isinstance(parsed, Sheet):
        return import_sector(table, command, parsed)
    systems = Index(table, System)
    known = set(systems.by_id)
    taken = _take_rows(table, systems, parsed, command)
    save_systems(table, taken)
    added = [system for system in taken if system.id not in known]
    card = imported("system", added, len(taken) - len(added), parsed.ignored)
    card.veils.append(GM_ONLY)
    return Outcome(card, {"rows": len(taken), "added": len(added)})


def _update(system: System, places: Places, values: Mapping[str, Any]) -> None:
    for column in values.keys() & _FIELDS:
        setattr(system, _FIELDS[column], values[column])
    system.coordinates = _coordinates(values) or system.coordinates
    if "charted" in values and values["charted"] != (system.status == "charted"):
        system.status = "charted" if values["charted"] else "uncharted"
    if "hex" in values:
        with in_column("hex"):
            system.hex = read_hex(values["hex"])
            require_within_sector(system)
    if "places" in values:
        with in_column("places"):
            places.set_places(system, values["places"])
    if "profile" in values:
        with in_column("profile"):
            places.set_profile(system, read_uwp(values["profile"]))
    if "diameter" in values:
        places.main_world(system).diameter_km = values["diameter"]
    if "bases" in values:
        system.bases = read_bases(values["bases"])
    if "starport" in values:
        with in_column("starport"):
            places.main_world(system).port_class = read_port(values["starport"])
    if "zone" in values:
        with in_column("zone"):
            system.zone = read_zone(values["zone"])


def _take_rows(table: Table, systems: Index[System], sheet: Sheet, command: c.ChartImport) -> list[System]:
    faults, sectors, seen = (
        Faults(sheet.headings),
        sectors_of(table, systems, sheet, command),
        dict[str, int](),
    )
    places = Places(table)
    for number, values in sheet.rows:
        with blamed(faults, number):
            system = systems.get(values["name"]) or systems.add(System(name=values["name"]))
            require_new(seen, system, number)
            sectors.put(system, command.sector or values.get("sector"))
            set_hidden(table, system, values.get("hidden", system.hidden))
            _update(system, places, values)
    faults.refuse_if_any()
    return [systems.by_id[id] for id in seen]


def _require_all(values: Mapping[str, Any], columns: tuple[str, ...], why: str) -> None:
    for column in columns:
        if column not in values:
            with in_column(column):
                raise ValueError(why)


def _coordinates(values: Mapping[str, Any]) -> tuple[float, float, float] | None:
    if values.keys() & set("xyz"):
        _require_all(values, ("x", "y"), "coordinates need both x and y")
        return values["x"], values["y"], values.get("z", 0)
    if values.keys() & {"ra", "dec", "distance"}:
        _require_all(values, ("ra", "dec", "distance"), "a position on the sky needs ra, dec and distance")
        return sky_coordinates(values["ra"], values["dec"], values["distance"])
    return None


@look_up
def export_chart(table: Table, command: c.ChartExport) -> Card:
    systems, places = Index(table, System), Places(table)
    rows = (
        {column: getattr(system, name) for column, name in _FIELDS.items()}
        | dict(zip("xyz", system.coordinates or (), strict=False))
        | dict(zip(("sector x", "sector y"), system.sector_at or (), strict=False))
        | places.cells(system)
        | {
            "name": systems.label(system),
            "sector": system.sector,
            "hex": str(system.hex or ""),
            "zone": system.zone,
            "bases": system.bases,
            "charted": system.status == "charted",
        }
        for system in systems.by_id.values()
    )
    return exported(command, "system", COLUMNS, rows)
