import csv
import io

import pytest

SECTOR = (
    "Hex\tName\tUWP\tZone\tPBG\n"
    "0101\tVane\tA788899-C\t\t703\n0102\tKeep\tX431200-7\tR\t10\n0103\tFog\t???????-?\tA\t???\n"
)


def exported(table):
    (content,) = table.gm("/chart export").files.values()
    rows = csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    return content, {r["name"]: (r["profile"], r["starport"], r["zone"], r["gas giants"]) for r in rows}


def test_ports_zones_and_gas_giants_survive_an_export(new_table):
    first, second = new_table(), new_table()
    first.gm("/chart import", file=("Rim.tab", SECTOR.encode()))
    content, rows = exported(first)
    assert rows["Vane"] == ("A788899-C", "A", "green", "3")
    assert rows["Keep"] == ("X431200-7", "X", "red", "0")
    assert rows["Fog"] == ("???????-?", "", "amber", "")
    second.gm("/chart import", file=("systems.csv", content))
    assert second.ann("/chart export").files == first.ann("/chart export").files


@pytest.mark.parametrize("column", ["profile", "starport", "zone", "gas giants"])
def test_a_bad_cell_is_refused_by_its_column(table, column):
    result = table.gm("/chart import", file=("a.csv", f"name,{column}\nVane,purple\n".encode()))
    assert result.refused and f"column {column}" in result
