import pytest

from data.files.gcs import read_gcs
from rules.errors import Refusal
from tests.data.files.sheets import gcs, skill


def picks(*skills):
    sheet = read_gcs(gcs(*skills))
    keys = ("astrogation", "navigation", "piloting", "engineer")
    return {key: best.level for key in keys if (best := sheet.best(key))}


@pytest.mark.parametrize(
    ("name", "specialty", "expected"),
    [
        ("Astrogation", None, "astrogation"),
        ("Navigation", "Hyperspace", "astrogation"),
        ("Navigation", "Jump Space", "astrogation"),
        ("Navigation", "Warp", "astrogation"),
        ("Hyperspace Navigation", None, "astrogation"),
        ("Navigation", "Space", "navigation"),
        ("Navigation/TL11 (Space)", None, "navigation"),
        ("Navigation", "Space/Hyperspace", "astrogation navigation"),
        ("Navigation", "Sea", ""),
        ("Electronics Operation (Space Navigation)", None, ""),
        ("Piloting", "High-Performance Spacecraft", "piloting"),
        ("Piloting", "Aerospace", "piloting"),
        ("Piloting", "Shuttles", "piloting"),
        ("Pilot", "Ship's Boat", "piloting"),
        ("Piloting", "Glider", ""),
        ("Piloting", "Space Glider", ""),
        ("Piloting", "High-Performance Airplane", ""),
        ("Mechanic", "Antimatter/Warp Drives", "engineer"),
        ("Mechanic", "J-Drive", "engineer"),
        ("Engineer", "FTL", "engineer"),
        ("Engineer", "Starships", "engineer"),
        ("Mechanic", "Jump Jets", ""),
        ("Engineer", "Hypersonic Aircraft", ""),
        ("Mechanic", "Gasoline Engine", ""),
    ],
)
def test_wordings(name, specialty, expected):
    assert list(picks(skill(name, specialty))) == expected.split()


def test_a_specialty_may_be_a_filled_blank_or_a_short_note():
    assert picks(skill("Navigation", "@Where@", replacements={"Where": "Space"})) == {"navigation": 12}
    assert picks(skill("Piloting", notes="Starship")) == {"piloting": 12}
    assert picks(skill("Piloting", "Helicopter", local_notes="Wants a starship")) == {}


def test_the_highest_of_equals_is_taken_however_deep_it_nests():
    nested = {"name": "Ship", "children": [{"children": [skill("Navigation", "Hyperspace", 15)]}]}
    assert picks(skill("Astrogation", level=13), nested, skill("Navigation", "Hyperspace", 9)) == {
        "astrogation": 15
    }


def test_a_drive_beats_a_higher_skill_with_whole_ships():
    assert picks(skill("Engineer", "Starships", 16), skill("Mechanic", "Jump Drive", 11)) == {"engineer": 11}


@pytest.mark.parametrize("mark", [{"type": "technique"}, {"id": "qAbc"}])
def test_techniques_are_not_skills(mark):
    assert picks(skill("Astrogation", level=11), skill("Blind Astrogation", level=18, **mark)) == {
        "astrogation": 11
    }


@pytest.mark.parametrize("level", [0, -2147483648, None, "-", True])
def test_a_level_that_was_not_computed_is_never_taken(level):
    assert picks(skill("Astrogation", level=level), skill("Cooking")) == {}
    with pytest.raises(Refusal, match="no computed skill levels"):
        read_gcs(gcs(skill("Astrogation", level=level)))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'<?xml version="1.0"?>\r\n<character version="2"/>', "XML form of an old GCS"),
        (b'{"version": 5,\n "profile": {]', "JSON breaks at line 2, column 14"),
        (b" \n", "empty"),
        (gcs({"name": "Astrogation"}, version=1), "before version 2"),
        (gcs({"name": "Astrogation"}), "whatever saved it left them out"),
        (gcs(skill("Astrogation", level=0)), "gave none of its skills a level"),
        (gcs(skill("Kicking", id="q1")), "only techniques"),
        (b'{"version": 5, "rows": []}', "not a GCS character sheet"),
        (gcs(), "no skills"),
        (gcs(skill("Astrogation")).decode().encode("utf-32"), "UTF-8"),
        (gcs(*[{}] * 10_001), "over 10,000 skills"),
    ],
    ids=range(11),
)
def test_refusals_name_the_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        read_gcs(content)
