"""A sector file's worlds, put on the chart."""

from collections import Counter
from pathlib import PurePath

from bot.cogs.importing import commands as c
from bot.cogs.importing.places import Places
from bot.engine.markup import GM_ONLY
from bot.engine.outcome import Outcome
from bot.engine.table import Table
from bot.play.spreadsheets import Index, blamed, imported, in_column, require_new
from data.files.sector import (
    Mainworld,
    SectorFile,
)
from data.files.spreadsheet import (
    Faults,
)
from data.models.chart import System
from rules import units
from rules.names import LONGEST_NAME, fold, valid_name


class SectorNames:
    """One spelling for each sector, as hexes are only measured within one."""

    def __init__(self, systems: Index[System]) -> None:
        self._spellings = {fold(s.sector): s.sector for s in systems.by_id.values() if s.sector}

    def put(self, system: System, sector: str | None) -> None:
        if sector and sector != system.sector:
            system.sector = self._spellings.setdefault(fold(sector), sector)


def save_systems(table: Table, taken: list[System]) -> None:
    """The first that players can see is home, if there is none yet."""
    for system in taken:
        table.save(system)
    if table.setting.home is None and (home := next((system for system in taken if not system.hidden), None)):
        table.setting.home = home.id
        table.save(table.setting)


def import_sector(table: Table, command: c.ChartImport, file: SectorFile) -> Outcome:
    systems = Index(table, System)
    known = set(systems.by_id)
    taken = _take_sector(systems, Places(table), file.worlds, command)
    renamed = [
        system.name for system, world in zip(taken, file.worlds, strict=True) if system.name != world.name
    ]
    remark = f"Names that repeat have their hex added: {units.listing(renamed, 5)}." if renamed else ""
    save_systems(table, taken)
    added = [system for system in taken if system.id not in known]
    card = imported("system", added, len(taken) - len(added), [], remark)
    card.veils.append(GM_ONLY)
    return Outcome(card, {"rows": len(taken), "added": len(added)})


def _sector_from(filename: str) -> str:
    try:
        return valid_name(PurePath(filename).stem[:LONGEST_NAME])
    except ValueError:
        return "Imported"


def _take_sector(
    systems: Index[System], places: Places, worlds: list[Mainworld], command: c.ChartImport
) -> list[System]:
    """A world is known by its sector and hex, so importing again updates it."""
    mapped = {(fold(s.sector or ""), str(s.hex)): s for s in systems.by_id.values() if s.hex}
    repeats, sectors = Counter(fold(world.name) for world in worlds), SectorNames(systems)
    unnamed, faults, taken = _sector_from(command.file.filename), Faults({}), []
    seen: dict[str, int] = {}
    for world in worlds:
        sector = command.sector or world.sector or unnamed
        names = _names(world, sector, repeated=repeats[fold(world.name)] > 1)
        place = fold(sector), str(world.hex)
        with blamed(faults, world.row), in_column("Hex"):
            system = mapped.get(place) or _unplaced(systems, names[0])
            if system is None:
                system = systems.add(System(name=_unused(systems, names)))
            elif system.key not in map(fold, [world.name, *names]):
                places.rename_main(system, name := _unused(systems, names))
                systems.rename(system, name)
            require_new(seen, mapped.setdefault(place, system), world.row)
            sectors.put(system, sector)
            system.hex = world.hex
            system.zone = world.zone or system.zone
            if world.gas_giants is not None:
                system.gas_giants = world.gas_giants
            system.bases = world.bases or system.bases
            places.set_profile(system, world.uwp)
            taken.append(system)
    faults.refuse_if_any()
    return taken


def _names(world: Mainworld, sector: str, repeated: bool) -> list[str]:
    """What the world may be called, the plainest first."""
    with_hex = [f"{world.name[:40]} ({where})" for where in (world.hex, f"{sector[:30]} {world.hex}")]
    return with_hex if repeated else [world.name, *with_hex]


def _unused(systems: Index[System], names: list[str]) -> str:
    return next((name for name in names if not systems.namesakes(name)), names[-1])


def _unplaced(systems: Index[System], name: str) -> System | None:
    """A system that was known only by name."""
    namesakes = systems.namesakes(name)
    if len(namesakes) == 1 and not (namesakes[0].hex or namesakes[0].coordinates):
        return namesakes[0]
    return None
