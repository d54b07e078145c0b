import io
import struct
import subprocess
import sys
import zipfile
from datetime import date, time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from data.files.spreadsheet import read_table
from data.files.workbook import MOST_SHEETS
from data.files.workbook_guard import MOST_UNPACKED
from rules.errors import Refusal
from tests.data.files.saving import text, xlsx
from tests.data.files.test_spreadsheet import COLUMNS

SHEET = "xl/worksheets/sheet1.xml"
PLAIN = xlsx(List=[["name", "distance"], ["Vane", 1.234]])


def read(content):
    return [row.values for row in read_table(content, COLUMNS).data_rows]


def altered(content, old, new):
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(file := io.BytesIO(), "w") as copy:
        assert old in source.read(SHEET)
        for name in source.namelist():
            body = source.read(name)
            copy.writestr(name, body.replace(old, new) if name == SHEET else body, zipfile.ZIP_DEFLATED)
    return file.getvalue()


ROWS = st.tuples(
    st.from_regex(r"[A-Z][a-zéÖ’,;|\"]{0,5}[0-9]", fullmatch=True),
    st.integers(0, 10**8).map(lambda hundredths: hundredths / 100),
    st.integers(-9, 9),
    st.booleans(),
)


@settings(max_examples=30)
@given(
    st.lists(ROWS, min_size=1, max_size=4),
    st.sampled_from([[], [["My list"], []], [[], ["", "Rim, 1105"]]]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(",;\t|"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(".,"),
)
def test_a_table_is_the_same_however_it_is_saved(rows, above, encoding, delimiter, ending, mark):
    header = ["name", "distance", "difficulty", "hidden"]
    grid, wanted = [*above, header, *rows], [dict(zip(header, row, strict=True)) for row in rows]
    assert read(text(grid, encoding, delimiter, ending, mark)) == wanted
    assert read(xlsx(List=grid)) == wanted


def test_the_first_sheet_with_a_known_header_is_read_and_named():
    sheet = read_table(
        xlsx(Notes=[["Read me"]], Rim=[[], ["name"], ["A;1,5"]], Core=[["name"], ["B"]]), COLUMNS
    )
    assert sheet.data_rows == [(3, {"name": "A;1,5"})] and "“Rim”" in sheet.notes[0]


def test_a_number_is_never_taken_for_thousands():
    assert read(xlsx(List=[["name", "distance"], [7, 1.234], ["B", "2,5"]]))[0] == {
        "name": "7",
        "distance": 1.234,
    }


def test_a_formula_gives_its_saved_value_or_is_refused():
    content = altered(PLAIN, b"<v>1.234</v>", b"<f>1+1</f><v>7</v>")
    assert read(content) == [{"name": "Vane", "distance": 7}]
    assert read(altered(content, b't="n"><f>1+1</f><v>7</v>', b't="str"><f>""</f><v></v>')) == [
        {"name": "Vane"}
    ]
    with pytest.raises(Refusal, match=r"Row 2, column distance: its formula was saved without a value"):
        read(xlsx(List=[["name", "distance"], ["Vane", "=1+1"]]))


def test_a_wrong_size_in_the_sheet_loses_no_row():
    assert read(altered(PLAIN, b'ref="A1:B2"', b'ref="A1:A1"')) == [{"name": "Vane", "distance": 1.234}]


def zipped(name):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(name, "name\nVane")
    return file.getvalue()


def understated():
    content = bytearray(altered(PLAIN, b"<sheetData>", b"<sheetData>" + b" " * MOST_UNPACKED))
    struct.pack_into("<I", content, content.rindex(SHEET.encode()) - 22, 100)
    return bytes(content)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: altered(PLAIN, b"<sheetData>", b"<sheetData>" + b" " * MOST_UNPACKED), "over 16 MiB"),
        (understated, "damaged"),
        (lambda: PLAIN[:-30], "damaged"),
        (lambda: altered(PLAIN, b"<worksheet", b'<!DOCTYPE w [<!ENTITY a "b">]><worksheet'), "damaged"),
        (lambda: xlsx(**{f"S{n}": [] for n in range(MOST_SHEETS + 1)}), "over 50 sheets"),
        (lambda: zipped("content.xml"), "not an .xlsx"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old .xls"),
        (lambda: xlsx(A=[["x"]], B=[["distance"], [1]]), "“B”.*columns: name. Row 1 has only distance"),
        (lambda: xlsx(A=[["name", "hazard"], ["Vane", "#REF!"]]), "Row 2, column hazard: .* broken formula"),
        (
            lambda: xlsx(A=[["name", "distance"], ["Vane", date(2020, 5, 1)]]),
            "Row 2, column distance: “2020-05-01",
        ),
        (lambda: xlsx(A=[["name", "distance"], ["Vane", time(6, 45)]]), "Row 2, column distance: “6:45"),
    ],
    ids=range(11),
)
def test_refusals_name_the_cause(make, cause):
    with pytest.raises(Refusal, match=f"(?s){cause}"):
        read(make())


def test_the_libraries_load_on_first_use():
    code = "import sys, data.files.spreadsheet; assert not {'openpyxl', 'charset_normalizer'} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", code], check=True)
