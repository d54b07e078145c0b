"""Traveller Map's tab-delimited sector files."""

import re
from typing import NamedTuple

from data.files.spreadsheet import Column, Faults, read_sheet
from rules.errors import Refusal
from rules.names import fold, valid_name
from rules.space.worlds import Hex

KM_PER_SIZE = 1600
_SIZES = "0123456789ABCDEFGHJKL"  # anything else, such as X or ?, is unknown
_COLUMNS = (
    Column("hex", required=True),
    Column("name"),
    Column("uwp", required=True),
    Column("sector", is_name=True),
)
_UWP = re.compile(r"[A-Z?][0-9A-Z?]{6}\W?[0-9A-Z?]")
_COMMENT = re.compile(r'(?:^|(?<=[\r\n]))[ "]*#[^\r\n]*')


class Mainworld(NamedTuple):
    row: int
    hex: Hex
    name: str
    sector: str | None
    diameter_km: int | None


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


def read_sector(text: str) -> list[Mainworld]:
    # Comments are blanked, not dropped, so that rows keep their numbers.
    sheet = read_sheet(_COMMENT.sub("", text), _COLUMNS)
    faults, worlds = Faults(sheet.headings), dict[tuple[str, int, int], Mainworld]()
    for number, values in sheet.rows:
        uwp, name, sector = values["uwp"].upper(), values.get("name", ""), values.get("sector")
        try:
            hex = read_hex(values["hex"])
        except ValueError as error:
            faults.add(number, "hex", str(error))
            continue
        try:
            name = valid_name(name) if fold(name) else str(hex)
        except ValueError as error:
            faults.add(number, "name", f"“{name[:40]}” {error}")
        if not _UWP.fullmatch(uwp):
            faults.add(number, "uwp", f"“{uwp[:20]}” is not a world profile such as A788899-C")
        elif earlier := worlds.get(key := (fold(sector or ""), hex.column, hex.row)):
            faults.add(number, "hex", f"row {earlier.row} already has hex {hex}")
        else:
            diameter = _SIZES.index(uwp[1]) * KM_PER_SIZE if uwp[1] in _SIZES else None
            worlds[key] = Mainworld(number, hex, name, sector, diameter)
    faults.refuse_if_any()
    return list(worlds.values())
