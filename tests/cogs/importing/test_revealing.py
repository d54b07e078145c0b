"""Importing again reveals nothing and moves no ship, unless a GM confirms a list of just that."""

import csv
import io

import pytest

from bot.catalog import CATALOG
from bot.play.reimporting import Reimporting
from tests.harness import samples

IMPORTS = [verb for verb, command in CATALOG.commands.items() if issubclass(command, Reimporting)]
TABLES = [verb for verb in IMPORTS if verb.replace("import", "export") in CATALOG.commands]
HIDING = {
    "ship import": "gm> /gm hide ship:Shrike",
    "chart import": "gm> /gm hide system:Lair",
    "course import": "gm> /gm hide course:Bolt",
}


@pytest.fixture
def table(new_table):
    return new_table()


@pytest.fixture
def stage(table):
    samples.play(
        table,
        "ann> /ship add name:Kestrel",
        "gm> /ship add name:Shrike",
        "gm> /chart add name:Lair",
        "gm> /course add name:Bolt from:Sol to:Vega",
    )
    return table


def export(table, verb):
    return next(iter(table.gm(f"/{verb.replace('import', 'export')}").files.items()))


def blanked(file, *columns):
    rows, text = list(csv.DictReader(io.StringIO(file[1].decode("utf-8-sig")))), io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader()
    writer.writerows({name: "" if name in columns else cell for name, cell in row.items()} for row in rows)
    return file[0], text.getvalue().encode()


def known(table):
    return [table.ann(f"/{kind} export").files for kind in ("ship", "chart", "course")]


def test_every_import_is_covered():
    assert {*HIDING, "crew import"} == set(IMPORTS)


@pytest.mark.parametrize("verb", TABLES)
def test_a_blank_cell_keeps_a_secret(stage, verb):
    samples.play(
        stage,
        *HIDING.values(),
        "gm> /gm hide position:Kestrel",
        "gm> /crew add name:Fence",
        "gm> /course add name:Raw from:Sol to:Vega untested:true malf:9",
        "gm> /course add name:Sly from:Sol to:Vega owner:Fence",
    )
    before = known(stage)
    file = blanked(export(stage, verb), "hidden", "untested", "owner", "player", "at")
    result = stage.gm(f"/{verb}", file=file)
    assert "None of those has changed" in result and result.private
    assert known(stage) == before


@pytest.mark.parametrize("verb", TABLES)
def test_an_old_export_asks_before_it_reveals(stage, verb):
    old, shown, name = export(stage, verb), known(stage), HIDING[verb].rpartition(":")[2]
    samples.play(stage, HIDING[verb])
    hidden = known(stage)
    asked = stage.gm(f"/{verb}", file=old)
    assert asked.private and not asked.logged and name in asked and known(stage) == hidden
    assert stage.gm.click("Confirm import").private
    assert known(stage) == shown != hidden


def test_a_confirmation_covers_only_what_it_listed(stage):
    old = export(stage, "ship import")
    stage.gm("/gm move ship:Kestrel to:Vega")
    assert "Move Kestrel from Vega to Sol" in stage.gm("/ship import", file=old)
    stage.gm("/gm hide ship:Shrike")
    again = stage.gm.click("Confirm import")
    assert "Reveal the ship Shrike" in again and not again.logged
    assert "Vega" in stage.ann("/ship show")
    stage.gm.click("Confirm import")
    assert "Vega" not in stage.ann("/ship show") and "Shrike" in stage.ann("/ship list")


@pytest.mark.parametrize(
    ("column", "cell", "listed"),
    [
        ("untested", "no", "numbers of Sly"),
        ("player", "everyone", "course Sly"),
        ("player", "ann", "course Sly"),
    ],
)
def test_a_course_s_other_secrets_are_asked_about(stage, column, cell, listed):
    stage.gm("/crew add name:Fence")
    stage.gm("/course add name:Sly from:Sol to:Vega owner:Fence untested:true")
    file = ("courses.csv", f"name,from,to,{column}\nSly,Sol,Vega,{cell}".encode())
    assert listed in stage.gm("/course import", file=file)
    assert stage.gm.click("Confirm import").logged


def test_a_long_list_is_attached_whole(table):
    def chart(hidden):
        return "systems.csv", "\n".join(["name,hidden", *(f"Star {n},{hidden}" for n in range(300))]).encode()

    table.gm("/chart import", file=chart("yes"))
    assert len(table.gm("/chart import", file=chart("no")).files["changes.txt"].splitlines()) == 300
    table.gm.click("Confirm import").has(rows=300)


@pytest.mark.parametrize(
    "file",
    [
        ("systems.csv", b"name,places,profile\nLair,Den,B867564-9"),
        ("rim.tab", b"Hex\tName\tUWP\n0101\tDen\tB867564-9"),
    ],
)
def test_a_hidden_world_is_not_made_again(table, file):
    table.gm("/chart import", file=file)
    assert not table.gm("/world set name:Den hidden:true").refused
    before = known(table)
    assert table.gm("/chart import", file=file).logged
    assert known(table) == before


def test_a_sheet_keeps_its_character_hidden_or_asks(stage):
    sheet = ("roake.gcs", samples.SHEET.replace(b"Novel", b"Roake"))
    stage.gm("/gm hide ship:Shrike")
    for line in ("/crew import ship:Shrike", "/crew import"):
        assert "Roake" not in stage.gm(line, file=sheet).seen_by("ann")
    asked = stage.gm("/crew import ship:Kestrel", file=sheet)
    assert "Reveal the character Roake" in asked and "Roake" not in stage.ann("/crew list")
    stage.gm.click("Confirm import")
    assert "Roake" in stage.ann("/crew list")
