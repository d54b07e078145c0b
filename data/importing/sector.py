"""Traveller Map's tab-delimited sector files."""

import re
from typing import NamedTuple

from data.importing.spreadsheet import Column, Faults, read_sheet
from data.models.chart import Hex
from data.names import LONGEST_NAME, fold

KM_PER_SIZE = 1600
_SIZES = "0123456789ABCDEFGHJKL"  # anything else, such as X or ?, is unknown
_COLUMNS = (
    Column("hex", required=True),
    Column("name"),
    Column("uwp", required=True),
    Column("sector", is_name=True),
)
_HEADER = re.compile(r"^(?!#)(?=.*\bhex\b)(?=.*\buwp\b)", re.IGNORECASE | re.MULTILINE)


class Mainworld(NamedTuple):
    row: int
    hex: Hex
    name: str
    sector: str | None
    diameter_km: int | None


def is_sector(text: str) -> bool:
    return any(_HEADER.match(line[:1000]) for line in text[:100_000].splitlines())


def read_hex(text: str) -> Hex:
    """Raises ValueError. A spreadsheet may have dropped the leading zero."""
    if not re.fullmatch(r"[0-9]{3,4}", text):
        raise ValueError(f"“{text[:20]}” is not a hex such as 0101")
    return Hex(column=int(text[:-2]), row=int(text[-2:]))


def read_sector(text: str) -> list[Mainworld]:
    # Comments are blanked, not dropped, so that rows keep their numbers.
    sheet = read_sheet(re.sub(r"(?:^|(?<=[\r\n]))[ \"]*#[^\r\n]*", "", text), _COLUMNS)
    faults, worlds = Faults(sheet.headings), dict[tuple[str, int, int], Mainworld]()
    for number, values in sheet.rows:
        uwp, name, sector = values["uwp"].upper(), values.get("name", ""), values.get("sector")
        try:
            hex = read_hex(values["hex"])
        except ValueError as error:
            faults.add(number, "hex", str(error))
            continue
        if not re.fullmatch(r"[A-Z?][0-9A-Z?]{6}\W?[0-9A-Z?]", uwp):
            faults.add(number, "uwp", f"“{uwp[:20]}” is not a world profile such as A788899-C")
        elif len(name) > LONGEST_NAME:
            faults.add(number, "name", f"a name may have {LONGEST_NAME} characters")
        elif earlier := worlds.get(key := (fold(sector or ""), hex.column, hex.row)):
            faults.add(number, "hex", f"row {earlier.row} already has hex {hex}")
        else:
            diameter = _SIZES.index(uwp[1]) * KM_PER_SIZE if uwp[1] in _SIZES else None
            worlds[key] = Mainworld(number, hex, name if fold(name) else str(hex), sector, diameter)
    faults.refuse_if_any()
    return list(worlds.values())
