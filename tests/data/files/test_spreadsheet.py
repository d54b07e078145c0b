import csv
import io

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from data.files.sector import is_sector, read_sector
from data.files.spreadsheet import PARSECS, Column, read_sheet, sheet_text, write_sheet
from rules.errors import Refusal
from rules.names import clean
from rules.space.profiles import implied_by
from tests.data.files.sheets import SECTOR

COLUMNS = (
    Column("name", required=True, is_name=True),
    Column("distance", float, low=0, high=1e6, units=PARSECS),
    Column("difficulty", int, low=-9, high=9),
    Column("hidden", bool),
    Column("hazard"),
)


def read(text):
    return [row.values for row in read_sheet(sheet_text(text.encode()), COLUMNS).rows]


@pytest.mark.parametrize(
    "text",
    [
        "name,distance,difficulty\nOrée,1412.5,-2\n",
        "\ufeffMy list;;\r\n;;\r\nDifficulty ;NAME;Distance (pc)\r\n−2;Orée;1.412,5\r\n;;\r\n",
        'sep=,\nname,notes,distance in parsecs,difficulty\n"Orée","a,\nb","1,412.50",(2)',
        "name\tdistance\tdifficulty\thazard\rOrée\t1 412,5 pc\t-2.0\tn/a\r",
        "```\nname,distance,difficulty\n# a remark\nOrée,1.4125E+3,-2\n```\n",
        "name,distance,difficulty\nOrée,1412.5,-2\n" + ",,\n" * 300_000,
    ],
    ids=range(6),
)
def test_ordinary_files_read_like_a_clean_one(text):
    assert read(text) == [{"name": "Orée", "distance": 1412.5, "difficulty": -2}]


def test_a_header_names_a_unit_and_a_cell_overrides_it():
    rows = read("name,Distance (ly)\nA,32.6156\nB,5 pc")
    assert [row["distance"] for row in rows] == pytest.approx([10, 5], rel=1e-5)


def test_other_numbers_settle_an_ambiguous_one():
    assert read("name;distance\nA;1.234\nB;2,5")[0]["distance"] == 1234
    assert read("name;distance\nA;1.234\nB;2.5")[0]["distance"] == 1.234


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name;Distance\nA;1.234", "Row 2, column Distance: .* could be 1234 or 1.234"),
        ("name,distance (AU)\nA,1", "unit is not one of pc"),
        ("name,distance\nA,5 km", "not a number"),
        ("name,distance\nA,1e999", "outside"),
        ("name,difficulty\nA,1.5", "whole number"),
        ("name,hidden\nA,maybe", "neither yes nor no"),
        ("name,distance\nA,412,5", "Row 2: it has more cells"),
        ("name,distance\nA,1\nB,2\nTotal,3", "Row 4: .* totals"),
        ('name\nA\n"B\nC\n', "Row 3: a quotation mark is never closed"),
        ("name,distance,Distance (ly)\nA,1,2", "more than one column"),
        ("distance\n1", "these columns: name"),
        ("name\n", "no rows"),
        ("Title\n\nname,difficulty\nA,x\n,1", "(?s)Row 4, column difficulty.*Row 5, column name"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


def test_the_limit_on_rows():
    assert len(read("name\n" + "A\n" * 10_000)) == 10_000
    with pytest.raises(Refusal, match="over 10,000 rows"):
        read("name\n" + "A\n" * 10_001)


@given(st.text("=+-@＝'\";,#` a1", min_size=1, max_size=8).map(clean).filter(bool))
@example("A;=1+1")
@example('="12"')
@example("None")
@example("'none")
@example("Total")
def test_any_text_comes_back_and_is_never_a_formula(text):
    row = {"name": text, "hazard": text, "hidden": False}
    written = sheet_text(write_sheet(COLUMNS, [row]))
    assert read(written) == [row]
    for delimiter in ",;":
        for record in csv.reader(io.StringIO(written), delimiter=delimiter):
            assert not any(cell.startswith(tuple("=+-@＝")) for cell in record)


def test_a_sector_gives_hexes_names_and_sizes():
    assert is_sector(SECTOR)
    assert [
        (w.row, str(w.hex), w.name, implied_by(w.uwp).get("diameter_km")) for w in read_sector(SECTOR).worlds
    ] == [
        (5, "0101", "Orée", 11_200),
        (6, "0102", "Twin", 0),
        (7, "0201", "Twin", 16_000),
        (9, "0302", "1234", 6_400),
        (10, "0404", "0404", None),
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1\tA\tA788899-C", "Row 11, column Hex"),
        ("0101\tA\tA788899-C", "row 5 already has hex 0101"),
        ("0909\tA\tA78", "Row 11, column UWP"),
        ("0909\t#s1\tA788899-C", "Row 11, column Name"),
    ],
)
def test_a_sectors_faults(line, cause):
    with pytest.raises(Refusal, match=cause):
        read_sector(f"{SECTOR}Rim\tA\t{line}")


def test_only_the_header_makes_a_sector():
    assert not is_sector("name,sector\nHex,UWP\n")
    with pytest.raises(Refusal, match="tab-delimited"):
        is_sector("Hex  Name   UWP\n---- ------ ---------\n0101 Orée   A788899-C\n")
