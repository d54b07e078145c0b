"""Whatever a reader is given, it returns a result or refuses."""

import io
import json
import zipfile
from contextlib import suppress
from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.catalog import CATALOG
from data.files import restore
from data.files.gcs import read_gcs
from data.files.sector import read_sector
from data.files.sector_forms import is_sector
from data.files.spreadsheet import read_table
from data.files.text import text_of
from data.surface_tables import parse_tables
from rules.errors import Refusal
from tests.data.files.sheets import SECTOR, gcs, skill
from tests.data.files.test_spreadsheet import COLUMNS


def character(content):
    return read_gcs(content).alternatives(24)


def spreadsheet(content):
    return read_table(content, COLUMNS)


def sector(content):
    return is_sector(text := text_of(content, "")), read_sector(text)


def campaign(content):
    with restore.read([io.BytesIO(content)], CATALOG.schema, lambda document: None) as pieces:
        return list(pieces)


def tables(content):
    return parse_tables(content.decode(errors="replace"))


def zipped(content, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo("campaign.json"), content, method)
    return file.getvalue()


def attempt(reader, content):
    with suppress(ValueError if reader is tables else Refusal):
        reader(content)


SHEET = gcs({"children": [skill("Navigation", "@A@", replacements={"A": "Space"}, tech_level="9")]})
CAMPAIGN = json.dumps(
    {
        "format": 1,
        "documents": {
            "setting": [{"id": restore.ONLY}],
            "system": [{"id": "s1", "name": "Sol", "coordinates": [0, 0, 0]}],
        },
        "log": [],
    }
).encode()
SAMPLES = {
    "character": (character, SHEET),
    "spreadsheet": (spreadsheet, b'name;distance (ly);difficulty;hidden\n"A";1.412,5;-2;yes\nB;2e3;0;no\n'),
    "sector": (sector, SECTOR.encode()),
    "campaign": (campaign, CAMPAIGN),
    "zip": (campaign, zipped(CAMPAIGN)),
    "tables": (tables, files("data").joinpath("starter/surface.toml").read_bytes()),
}
READERS = [character, spreadsheet, sector, campaign, tables]
PIECES = st.binary(max_size=4) | st.sampled_from(
    [bytes([c]) for c in b'"\0\r\n\t,;.[{-e9'] + [b"nan", b"1e999"]
)
ODD_VALUES = [None, True, -1, 1e308, 2**63, "", "x", [], [[]], {}, {"a": {}}]


@pytest.mark.parametrize(("reader", "sample"), SAMPLES.values(), ids=SAMPLES)
def test_mutated_bytes(reader, sample):
    assert reader(sample)

    @given(
        st.lists(st.tuples(st.integers(0, len(sample)), st.integers(0, 4), PIECES), min_size=1, max_size=3)
    )
    def check(edits):
        content = sample
        for start, length, piece in edits:
            content = content[:start] + piece + content[start + length :]
        attempt(reader, content)

    check()


@given(st.binary() | st.text().map(str.encode))
def test_arbitrary_bytes(content):
    for reader in READERS:
        attempt(reader, content)


def swaps(value):
    """Copies of some JSON, each with one value replaced."""
    yield from ODD_VALUES
    if isinstance(value, dict):
        yield from (value | {key: new} for key in value for new in swaps(value[key]))
    elif isinstance(value, list):
        yield from ([*value[:i], new, *value[i + 1 :]] for i in range(len(value)) for new in swaps(value[i]))


@pytest.mark.parametrize(
    ("reader", "sample"), [(character, SHEET), (campaign, CAMPAIGN)], ids=["gcs", "export"]
)
def test_values_of_the_wrong_type(reader, sample):
    for changed in swaps(json.loads(sample)):
        attempt(reader, json.dumps(changed).encode())


@pytest.mark.parametrize("method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_a_damaged_zip(method):
    whole = zipped(CAMPAIGN, method)
    for place in range(len(whole)):
        attempt(campaign, whole[:place] + b"\xff" + whole[place + 1 :])


@pytest.mark.parametrize("reader", READERS)
def test_deep_nesting_and_oversized_files_are_refused(reader):
    for content in (
        b"[" * 50_000 + b"]" * 50_000,
        b"a = " + b"[" * 50_000 + b"]" * 50_000,
        b'{"profile": {}, "format": 1, "skills": ' + b'[{"children": ' * 500 + b"[]" + b"}]" * 500 + b"}",
        b"name\thex\tuwp\n" + b"9" * 9 * 2**20,
    ):
        with pytest.raises(ValueError if reader is tables else Refusal):
            reader(content)
