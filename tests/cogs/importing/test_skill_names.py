"""A skill answers to its name on the sheet."""

import pytest

from tests.cogs.gm.common import documents
from tests.data.files.sheets import gcs, skill
from tests.harness import samples

SHEET = gcs(
    skill("Navigation", "Hyperspace", 14, tech_level="11"),
    skill("Navigation", "Warp", 9),
    skill("Navigation", "Space", 11, tech_level="11"),
    skill("Piloting", "Glider", 15),
    skill("Piloting", "Shuttle", 10),
    skill("Guns", "Pistol", 13, tech_level="9"),
    skill("Guns", "Pistol", 8, tech_level="(5+1)"),
    skill("Diplomacy", level=12),
    name="Iri",
)
WORDINGS = ["Navigation (Hyperspace)", "NAVIGATION/tl11 (hyperspace)", "navigation/TL(hyperspace)"]


@pytest.fixture
def table(new_table):
    return new_table()


@pytest.fixture
def iri(table):
    return table.ann("/crew import", file=("iri.gcs", SHEET))


def test_every_option_that_names_a_skill_takes_the_sheets_name(rig, table):
    samples.play(table, *samples.STAGE)
    sheet = gcs(skill("Cartography", "Stars", 17, tech_level="11"), skill("Navigation", "Hyperspace"))
    table.ann("/crew import name:Iri", file=("iri.gcs", sheet))
    table.ann.choose("Engineer", "Cartography/TL11 (Stars): 17")  # so that only this sheet can explain it
    whose = {"character": "Iri", "name": "Iri", "player": "ann"}
    rewind, found = rig.checkpoint(table), set()
    for command, specs in rig.commands.items():
        for option in (option for option, spec in specs.items() if spec.get("autocomplete")):
            if "end-dm" not in [
                choice["name"] for choice in table.gm.choices(command, {option: "end"}, option)
            ]:
                continue
            found.add(f"{command}:{option}")
            given = {name: value for name, value in whose.items() if name in specs}
            offered = table.gm.choices(command, given | {option: "cartography (s"}, option)
            assert [choice["value"] for choice in offered] == ["Cartography/TL11 (Stars)"]
            for key, name in [
                ("engineer", "cartography (STARS)"),
                ("engineer", offered[0]["value"]),
                *(("astrogation", wording) for wording in WORDINGS),
            ]:
                results = []
                for text in (key, name):
                    dice = {"dice": "3 3 4"} if "dice" in specs else {}
                    r = table.gm.command(command, given | dice | {option: text})
                    assert not r.refused, r
                    results.append((r.text, documents(table)["character"]))
                    rewind()
                assert results[0] == results[1]
    assert found >= {"check:sheet", "gm request:skill", "crew skill:skill"}


@pytest.mark.parametrize(
    ("name", "level"),
    [
        ("Navigation (Hyperspace)", 14),
        ("Navigation (Warp)", 9),
        ("navigation (space)", 11),
        ("Navigation", 11),
        ("Piloting (Glider)", 15),
        ("pilotin", 10),
        ("Guns (Pistol)", 13),
        ("Guns/TL(5+1) (Pistol)", 8),
        ("diplo", 12),
    ],
)
def test_each_name_rolls_its_own_level(table, iri, name, level):
    table.ann(f'/check sheet:"{name}"').has(target=level)
    table.gm(f'/gm request player:ann skill:"{name}"')
    table.ann.click("Roll").has(target=level)


def test_the_character_whose_sheet_has_the_name_rolls(table, iri):
    table.ann("/crew add name:Bo piloting:18")
    table.ann('/check sheet:"Piloting (Shuttle)"').has(target=10)
    table.ann("/check sheet:piloting").has(target=18)


def test_a_usual_wording_needs_no_imported_sheet(table):
    table.bob("/crew add name:Bo astrogation:12 navigation:9")
    table.bob('/check sheet:"Navigation/TL10 (Hyperspace)"').has(target=12)
    assert table.bob.suggest('/check sheet:"Navigation (Hyperspace)"') == ["astrogation"]
    assert "Did you mean" not in table.bob('/check sheet:"Navigation (Sea)"')


def test_a_slip_points_at_the_sheets_skill(table, iri):
    r = table.gm('/gm request player:ann skill:"Navigaton (Hyprspace)"')
    assert r.refused and "Did you mean Navigation/TL11 (Hyperspace)" in r


def test_another_players_sheet_is_not_used(table, iri):
    assert table.bob("/check sheet:Diplomacy").refused
    assert table.gm("/gm request player:bob skill:Diplomacy").refused
    assert table.bob.suggest("/check sheet:Dip") == table.gm.suggest("/gm request player:bob skill:Dip") == []


def test_a_skill_that_the_gm_named_comes_from_the_sheet_until_it_is_typed(table, iri):
    assert "comes from Iri's sheet" in table.ann("/crew skill name:Iri skill:Diplomacy level:9")
    table.gm("/gm skill name:Diplomacy")
    table.ann("/check sheet:Diplomacy").has(target=12)
    table.ann("/crew skill name:Iri skill:Diplomacy level:9")
    table.ann("/check sheet:Diplomacy").has(target=9)


def test_the_books_numbers_never_mix(table, iri):
    assert "never mix" in table.ann("/check sheet:Diplomacy book:2d6")
    table.gm("/gm skill name:Diplomacy book:2d6")
    assert "(2d6)" in table.gm("/gm request player:ann skill:Diplomacy")


def test_one_name_for_two_skills_is_not_set_by_guess(table, iri):
    table.ann.choose("Navigation", "Navigation/TL11 (Hyperspace): 14")
    table.ann('/check sheet:"Navigation (Hyperspace)"').has(target=14)
    assert "astrogation, navigation" in table.ann(
        '/crew skill name:Iri skill:"Navigation (Hyperspace)" level:9'
    )
