import csv
import io

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from data.files.columns import PARSECS, Column
from data.files.sheet_writing import write_sheet
from data.files.spreadsheet import read_table
from rules.errors import Refusal
from rules.names import clean

COLUMNS = (
    Column("name", required=True, is_name=True),
    Column("distance", float, low=0, high=1e6, units=PARSECS),
    Column("difficulty", int, low=-9, high=9),
    Column("hidden", bool),
    Column("hazard"),
)


def read(text):
    return [row.values for row in read_table(text.encode(), COLUMNS).data_rows]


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
    written = write_sheet(COLUMNS, [row]).decode("utf-8-sig")
    assert read(written) == [row]
    for delimiter in ",;":
        for record in csv.reader(io.StringIO(written), delimiter=delimiter):
            assert not any(cell.startswith(tuple("=+-@＝")) for cell in record)
