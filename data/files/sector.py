"""Traveller Map's tab-delimited sector files."""

import re
from typing import NamedTuple, get_args

from data.files.spreadsheet import Column, Faults, read_sheet
from rules.errors import Refusal
from rules.names import fold, valid_name
from rules.space.profiles import DIGITS, read_uwp
from rules.space.worlds import Hex, PortClass, Zone

_COLUMNS = (
    Column("hex", required=True),
    Column("name"),
    Column("uwp", required=True),
    Column("sector", is_name=True),
    Column("zone"),
    Column("pbg"),
    Column("bases"),
)
_PORTS: dict[str, PortClass] = {port: port for port in get_args(PortClass)}
# By first letter. Traveller Map also has Forbidden and Unabsorbed.
_ZONES: dict[str, Zone] = {"G": "green", "A": "amber", "U": "amber", "R": "red", "F": "red"}
_COMMENT = re.compile(r'(?:^|(?<=[\r\n]))[ "]*#[^\r\n]*')


class Mainworld(NamedTuple):
    row: int
    hex: Hex
    name: str
    sector: str | None
    uwp: str
    zone: Zone | None
    gas_giants: int | None
    bases: str | None


class SectorFile(NamedTuple):
    worlds: list[Mainworld]


def is_sector(text: str) -> bool:
    """Whether the header has Hex and UWP."""
    for line in _COMMENT.sub("", text[:100_000]).lower().splitlines():
        headings = {cell.strip(' "') for cell in re.split(r"[,;\t|]", line)}
        if {"hex", "uwp"} <= {re.sub(r"\W", "", heading) for heading in headings}:
            return True
        if "name" in headings:
            return False
        if line.split()[:1] == ["hex"] and "uwp" in line.split():
            raise Refusal("That sector's columns are lined up with spaces. Download it as tab-delimited.")
    return False


def read_hex(text: str) -> Hex:
    """Raises ValueError. A spreadsheet may have dropped the leading zero."""
    if not re.fullmatch(r"[0-9]{3,4}", text):
        raise ValueError(f"“{text[:20]}” is not a hex such as 0101")
    return Hex(column=int(text[:-2]), row=int(text[-2:]))


def read_port(text: str) -> PortClass:
    """Raises ValueError."""
    if text.upper() not in _PORTS:
        raise ValueError(f"“{text[:20]}” is not a starport class: A to E, or X")
    return _PORTS[text.upper()]


def read_zone(text: str) -> Zone:
    """Raises ValueError."""
    for letter, zone in _ZONES.items():
        if text.upper() == letter or text.lower() == zone:
            return zone
    raise ValueError(f"“{text[:20]}” is not green, amber or red")


def _gas_giants(pbg: str) -> int | None:
    """The last digit, so it does not matter if a spreadsheet has dropped leading zeros."""
    digit = pbg[-1:].upper()
    return DIGITS.index(digit) if digit and digit in DIGITS else None


def read_bases(text: str) -> str | None:
    """Their letters. A dash is none."""
    return "".join(re.findall("[A-Z]", text.upper()))[:26] or None


def read_sector(text: str) -> SectorFile:
    # Comments are blanked, not dropped, so that rows keep their numbers.
    sheet = read_sheet(_COMMENT.sub("", text), _COLUMNS)
    faults, worlds = Faults(sheet.headings), dict[tuple[str, int, int], Mainworld]()
    for number, values in sheet.rows:
        name, sector = values.get("name", ""), values.get("sector")
        try:
            hex = read_hex(values["hex"])
        except ValueError as error:
            faults.add(number, "hex", str(error))
            continue
        try:
            name = valid_name(name) if fold(name) else str(hex)
        except ValueError as error:
            faults.add(number, "name", f"“{name[:40]}” {error}")
        try:
            uwp = read_uwp(values["uwp"])
        except ValueError as error:
            faults.add(number, "uwp", str(error))
            continue
        if earlier := worlds.get(key := (fold(sector or ""), hex.column, hex.row)):
            faults.add(number, "hex", f"row {earlier.row} already has hex {hex}")
        else:
            zone = _ZONES.get(values.get("zone", "G")[0].upper()) if "zone" in sheet.headings else None
            giants = _gas_giants(values.get("pbg", ""))
            bases = read_bases(values.get("bases", ""))
            worlds[key] = Mainworld(number, hex, name, sector, uwp, zone, giants, bases)
    faults.refuse_if_any()
    return SectorFile(list(worlds.values()))
