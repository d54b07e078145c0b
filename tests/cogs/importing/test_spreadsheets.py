import csv
import io
import re

import pytest

from tests.cogs.gm.common import STRICT, documents, ship
from tests.data.files.sheets import SECTOR

NOUNS = ("chart", "course", "ship")
AWKWARD = ["=1+1", '@Orée, the "Far"', "'Tis;-so", "007", "None", "Total", "# Hex UWP", "s1", "星" * 80]


def bring(person, noun, content, filename="list.csv"):
    return person(
        f"/{noun} import", file=(filename, content.encode() if isinstance(content, str) else content)
    )


def export(person, noun, options=""):
    (content,) = person(f"/{noun} export {options}").files.values()
    return content


def rows(person, noun):
    return {row["name"]: row for row in csv.DictReader(io.StringIO(export(person, noun).decode("utf-8-sig")))}


def sheet(header, records):
    csv.writer(file := io.StringIO()).writerows([header.split(","), *records])
    return file.getvalue()


def test_each_export_imports_again_here_and_elsewhere(table, new_table):
    places = '"A; B (1.5 AU, 40 deg)"; Gate (3 AU) (); 7 ()'
    files = {
        "chart": sheet("name,x,y,hex,places", [(name, -1.234, 1e-5, "0101", places) for name in AWKWARD]),
        "course": sheet(
            "name,from,to,ly,difficulty,wormholes,untested",
            [(name, name, "Sol", 10, -2, "=Eye x2.5; Box x3 x2", "yes") for name in AWKWARD],
        ),
        "ship": sheet(
            "name,at,locked,reach,make,atmospheric,jump,accel,maneuver",
            [(name, name, "yes", 1.125, name, "None", 1, 0.5, -1) for name in AWKWARD],
        ),
    }
    for noun in NOUNS:
        assert "9 " in (r := bring(table.gm, noun, files[noun])) and not r.refused, r
    before, other = documents(table), new_table(read_log=False)
    assert set(AWKWARD) <= {system["name"] for system in before["system"]}
    assert rows(table.gm, "ship")["007"]["airframe atmospheric"] == "none"
    assert rows(table.gm, "chart")["007"]["places"] == places
    assert float(rows(table.gm, "course")["007"]["distance (pc)"]) == pytest.approx(3.066, abs=1e-3)
    for noun in NOUNS:
        content = export(table.gm, noun)
        for gm in (table.gm, other.gm):
            assert not (r := bring(gm, noun, content)).refused, r
        here, there = (
            [row | {"astrogator id": ""} for row in rows(t.gm, noun).values()] for t in (table, other)
        )
        assert there == here
        for row in rows(table.gm, noun).values():
            suspects = [cell for cell in row.values() if cell.startswith(tuple("=+-@"))]
            assert all(re.fullmatch(r"-[\d.]+", cell) for cell in suspects)
    assert documents(table) == before


@pytest.mark.parametrize(("noun", "row"), [("chart", "Vane"), ("course", "Vane,Sol,Far,9"), ("ship", "Vane")])
def test_a_template_is_filled_in_imported_and_undone(table, noun, row):
    table.gm("/ship add name:Kestrel")
    before, template = documents(table), export(table.gm, noun, "template:true")
    assert "no rows" in bring(table.gm, noun, template)
    bring(table.gm, noun, template + row.encode())
    assert "Vane" in rows(table.ann, noun)
    table.gm("/gm undo")
    assert documents(table) == before


@pytest.mark.parametrize(
    ("noun", "text", "columns"),
    [
        (
            "course",
            "Name,From,To,Distance,Wormholes,Owner\nGood,A,B,5\nC,A,A,5\nD,A,Z\nE,A,B,5,2\nF,A,B,5,,Nobody\ngood,A,B,5",
            ["To", "Distance", "Wormholes", "Owner", "Name"],
        ),
        (
            "chart",
            "Name,X,Y,Hex,Planets\nGood,1,2\nA,1\nB,,,12\nC,,,,8\nD,,,,Port; port\nGOOD",
            ["Y", "Hex", "Planets", "Planets", "Name"],
        ),
        (
            "ship",
            "Name,At,Atmospheric\nGood,Sol\nA,Nowhere\nB,Sol,often\nGood",
            ["At", "Atmospheric", "Name"],
        ),
    ],
    ids=["course", "chart", "ship"],
)
def test_all_rows_or_none(table, noun, text, columns):
    table.gm("/ship add name:Kestrel")
    before, r = documents(table), bring(table.gm, noun, text)
    assert r.refused and documents(table) == before
    for number, column in enumerate(columns, 3):
        assert f"Row {number}, column {column}:" in r


def test_a_players_exports_hold_no_secret(table):
    courses = "name,from,to,pc,malf,hazard,hidden,untested,player\n"
    courses += "Secret Run,Sol,Secret Base,5,,,yes\nTrial,Sol,Vane,5,11,Secret reef,,yes\nSecret Box,Sol,Vane,5,,,,,an NPC"
    bring(table.gm, "course", courses)
    r = bring(table.gm, "ship", "name,at,hidden\nSecret Ship,Sol,yes\nLost,Secret Base,no")
    assert "Secret" not in r.seen_by("ann")
    for noun in NOUNS:
        assert b"Secret" in export(table.gm, noun) and b"Secret" not in export(table.ann, noun)
        assert table.gm(f"/{noun} export").private
    assert rows(table.ann, "course")["Trial"]["malf"] == ""
    assert rows(table.ann, "ship")["Lost"]["at"] == ""


def test_a_new_system_is_hidden_only_if_all_its_courses_are(table):
    bring(table.gm, "course", "name,from,to,pc,hidden\nBack way,Sol,Vane,5,yes\nFront way,Sol,Vane,6,no")
    assert "Front way" in rows(table.ann, "course")


def test_namesakes_come_back_as_they_were_and_cannot_both_be_revealed(table):
    bring(table.gm, "ship", "name,hidden\nKestrel,yes")
    table.ann("/ship add name:Kestrel")
    before = documents(table)
    assert "2 ships" in bring(table.gm, "ship", export(table.gm, "ship"))
    assert documents(table) == before
    assert "more than one ship" in bring(table.gm, "ship", "name\nKestrel")
    secret = next(name for name, row in rows(table.gm, "ship").items() if row["hidden"] == "yes")
    assert "Players already know" in bring(table.gm, "ship", f"name,hidden\n{secret},no")


def test_a_retired_ship_gives_up_its_name(table):
    table.ann("/ship add name:Kestrel")
    table.ann("/ship retire")
    assert "New: Kestrel" in bring(table.ann, "ship", "name,reach\nKestrel,5")
    assert list(rows(table.ann, "ship")) == ["Kestrel"]


def test_permissions_are_those_of_typing(table):
    assert bring(table.ann, "chart", "name\nVane").refused
    assert bring(table.ann, "course", "name,from,to,pc\nRun,Sol,Vane,5").refused
    assert bring(table.ann, "ship", "name,reach\nKestrel,5").public
    assert "belongs to" in bring(table.bob, "ship", "name,reach\nKestrel,6")
    assert "column locked" in bring(table.bob, "ship", "name,locked\nKestrel,yes")
    assert "column at" in bring(table.ann, "ship", "name,at\nKestrel,Tau Ceti")
    assert "column hidden" in bring(table.ann, "ship", "name,hidden\nGhost,yes")
    assert not bring(table.bob, "ship", export(table.bob, "ship")).refused


def test_strict_trust_holds_a_players_ships(table):
    table.gm(STRICT)
    assert "approval" in bring(table.ann, "ship", "name,reach\nKestrel,5")
    assert documents(table)["ship"] == []
    table.gm("/gm queue")
    table.gm.click("Accept")
    assert ship(table)["owner"] and rows(table.ann, "ship")["Kestrel"]["stardrive reach (pc)"] == "5"


@pytest.mark.parametrize("noun", NOUNS)
def test_the_limits(table, noun):
    assert "over 10,000 rows" in bring(table.gm, noun, "name,from,to\n" + "A,B,C\n" * 10_001)
    assert "limit is 8 MiB" in bring(table.gm, noun, b" " * (8 * 2**20 + 1))


def test_a_sector_gives_jumps_and_trips_their_distances(new_table):
    table = new_table()
    assert "Twin (0102)" in bring(table.gm, "chart", SECTOR, "rim.tab")
    table.ann("/ship add name:Kestrel at:Oree")
    assert "1,120,000 km" in table.ann("/burn trip preview:true")
    table.ann("/ship rocket jump:6")
    for name, hexes in (("Twin (0102)", 1), ("Twin (0201)", 1), ("1234", 2), ("0404", 5)):
        assert f"jump of {hexes} parsec" in table.ann("/burn jump skill:1 preview:true", to=name)


def test_a_sector_imported_again_is_updated(table):
    bring(table.gm, "chart", SECTOR)
    before = documents(table)
    bring(table.gm, "chart", SECTOR)
    bring(table.gm, "chart", export(table.gm, "chart"))
    assert documents(table) == before
    bring(table.gm, "chart", "Hex\tName\tUWP\n0404\tFound\tA200000-0\n0505\tSol\tA800000-0", "RIM.tab")
    chart = rows(table.gm, "chart")
    assert "0404" not in chart and chart["Found"]["diameter (km)"] == "3200"
    assert chart["Sol (0505)"]["sector"] == "Rim" and chart["Sol"]["hex"] == ""


def test_two_sectors_cannot_be_laid_over_each_other(table):
    both = f"{SECTOR}Core\tA\t0101\tHub\tA788899-C".encode()
    assert "Row 11, column Hex: row 5" in table.gm("/chart import sector:All", file=("both.tab", both))
    assert "6 systems" in bring(table.gm, "chart", both)


def test_a_row_with_only_a_note_is_skipped(table):
    assert "2 ships" in bring(table.ann, "ship", "name,notes\nKestrel,ours\n,the rest are NPCs\nTern,")


def test_a_column_that_was_not_read_is_named_in_full(table):
    heading = "What the harbourmaster said about the weather"
    assert heading in table.gm("/chart import", file=("stars.csv", f"name,{heading}\nYon,Fog\n".encode()))
