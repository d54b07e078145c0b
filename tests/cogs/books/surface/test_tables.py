import re

import pytest

from data import starter

SHIPPED = starter.read_text("surface.toml")


def upload(table, *swaps):
    text = SHIPPED
    for old, new in swaps:
        text, count = re.subn(old, new, text, count=1)
        assert count
    return table.gm("/gm tables", file=("surface.toml", text.encode()))


def test_uploaded_dice_drive_rolls_and_odds_until_reset(table):
    upload(
        table,
        (r"skill = \[.*", 'skill = ["s", "ss"]'),
        (r"difficulty = \[[^\]]*\]", 'difficulty = ["f", "f"]'),
    )
    odds = "/check book:pool skill:2 preview:true"
    r = table.ann(odds)
    assert "75.0% to succeed" in r and "own tables: dice" in r and "Not the book's: difficulty" in r
    assert "⟨F⟩ ⟨F⟩" in table.ann("/check book:pool skill:3").has(success=True).details
    assert b'["s", "ss"]' in table.gm("/gm tables").files["surface.toml"]
    assert table.ann("/gm tables reset:true").refused
    table.gm("/gm tables reset:true")
    assert "own tables" not in table.ann(odds)
    table.gm("/gm undo")
    assert "75.0%" in table.ann(odds)


def test_uploaded_rows_drive_the_rules(table, build):
    swaps = ("average = 2", "average = 4"), ("2 = 150", "2 = 1000"), ("hull = 3\n", "hull = 7\n")
    upload(table, *swaps, ("mud = { ground = 2", "lava = { ground = 9"))
    build()
    table.ann("/land entry atmosphere:thin result:s;s").has(plot_difficulty=4)
    assert "3,000" in table.ann("/vehicle price points:3 scale:2")
    assert "−9 lava" in table.ann("/vehicle drive terrain:lava result:s")
    table.ann("/ground crash").has(hull_damage=7)


def test_an_upload_without_landing_times_keeps_the_stand_ins(table):
    assert not upload(table, (r"\[minutes\][^#]*", "")).refused
    assert "Took 30 min" in table.ann("/land entry result:s;s")


def test_bad_uploads_name_the_fault_and_change_nothing(table):
    for old, new, named in [
        (r'boon = \[""', 'boon = ["x"', "dice.boon"),
        ("mud = { ground = 2", "mud = { ground = -2", "terrain.mud.ground"),
        ("cruising_m", "crusing_m", "clearance.crusing_m"),
        ("average = 2", "", "difficulty.average"),
        ('thin = "easy"', 'thin = "tricky"', "entry.atmospheres.thin"),
        ("metres = 100\n", "metres = 5\n", "bands.metres"),
        (r"\[dice\]", "[dice", "TOML"),
    ]:
        r = upload(table, (old, new))
        assert r.refused and named in r
    assert table.gm("/gm tables").files["surface.toml"].decode() == SHIPPED


def test_every_card_owns_up_to_its_stand_ins(new_table):
    table = new_table(read_log=False)
    table.ann("/ship add name:Kestrel")
    for line, used in [
        ("/land entry atmosphere:thin pilot:2 weather:fog preview:true", "entry weather difficulty dice"),
        ("/land entry result:s;s", "entry minutes"),
        ("/land touchdown surface:improvised weather:fog result:s", "landing weather difficulty minutes"),
        ("/vehicle add name:Mule sample:skimmer", "limits points rates clearance samples"),
        ("/vehicle drive terrain:ice pilot:2", "terrain difficulty dice clearance"),
        ("/ground turn", "clearance"),
        ("/vehicle hit damage:1 system:weapons", "combat"),
        ("/vehicle repair", "clearance"),
        ("/ground range horizontal:Long cover:light", "bands cover"),
        ("/ground liftloss preview:true", "lift clearance"),
    ]:
        r = table.ann(line)
        (listed,) = re.findall("Not the book's: ([^·]*)", r.details.text)
        assert "Stand-in numbers" in r and all(name in listed for name in used.split()), line
    assert "stand-ins for Speed, Handling, Armor, Hull, System" in table.ann("/ship show stock:true")


@pytest.mark.parametrize(("result", "success"), [("rf", False), ("ssc", True)])
def test_a_bare_check_takes_symbols_without_a_skill(table, result, success):
    table.ann(f"/check book:pool difficulty:hard result:{result}").has(success=success, difficulty=3)
