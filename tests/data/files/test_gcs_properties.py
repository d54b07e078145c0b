"""However a sheet is saved, it reads the same."""

import json
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.files.gcs import read_gcs
from tests.data.files.sheets import gcs, skill

WORDS = st.text("abcXYZéñ", min_size=1, max_size=8)
SKILLS = st.dictionaries(st.tuples(WORDS, st.none() | WORDS), st.integers(1, 60), min_size=1, max_size=12)


def levels(sheet):
    return {listed.label: listed.level for listed in sheet.skills}


@given(SKILLS, st.randoms(use_true_random=False))
def test_every_level_is_read_whatever_the_order_and_nesting(skills, random):
    rows = [skill(*names, level) for names, level in skills.items()]
    for _ in range(random.randrange(5)):
        random.shuffle(rows)
        cut = random.randrange(len(rows))
        rows[cut:] = [{"name": "Group", "children": rows[cut:]}]
    sheet = read_gcs(gcs(*rows))
    assert levels(sheet) == {f"{name} ({of})" if of else name: n for (name, of), n in skills.items()}
    assert sheet.left_out == {}


@given(st.lists(st.tuples(st.sampled_from(["Art", "Law"]), st.integers(-2, 60), st.sampled_from("sq"))))
def test_every_row_is_kept_or_named(rows):
    sheet = read_gcs(gcs(skill("Cooking"), *(skill(name, level=n, id=id) for name, n, id in rows)))
    assert len(sheet.skills) + sum(map(len, sheet.left_out.values())) == len(rows) + 1
    for listed in sheet.skills:
        assert all(n <= listed.level for name, n, id in rows if (name, id) == (listed.label, "s"))


def saved(version, encoding, mark, line_end, escaped):
    """Version 5 tells a row's kind by its id, and the earlier ones by its type."""

    def kind(letter, name):
        return {"id": f"{letter}1"} if version == 5 else {"type": name}

    rows = [
        skill("Navigation", "Hyperspace", 14, tech_level="11", **kind("s", "skill")),
        skill("Savoir-Faire", "Café d’Orée", 11, **kind("s", "skill")),
        skill("Blind Jump", level=18, **kind("q", "technique")),
    ]
    sheet = json.loads(gcs({"children": rows, **kind("S", "skill_container")}, version=version, id="A1"))
    text = json.dumps(sheet, indent="\t" if line_end else None, ensure_ascii=escaped) + "\n"
    return (mark + text.replace("\n", line_end)).encode(encoding)


ENCODINGS = [("utf-8", ""), ("cp1252", ""), *product(("utf-8", "utf-16-le", "utf-16-be"), "\ufeff")]


@pytest.mark.parametrize(("encoding", "mark"), ENCODINGS)
def test_the_usual_ways_of_saving(encoding, mark):
    for version, line_end, escaped in product((2, 3, 4, 5), ("\n", "\r\n", "\r", ""), (False, True)):
        sheet = read_gcs(saved(version, encoding, mark, line_end, escaped))
        assert (sheet.id, sheet.name) == ("A1", "Zoë Marsh")
        assert levels(sheet) == {"Navigation/TL11 (Hyperspace)": 14, "Savoir-Faire (Café d’Orée)": 11}


def test_a_huge_sheet_is_cut_down_before_it_reaches_the_writer():
    rows = [skill(f"Pilot {n} " + "a " * 95, "b " * 100, 18) for n in range(300)]
    sheet = read_gcs(gcs(*rows, skill("Astrogation", level=5)))
    assert len(sheet.skills) == 200 and sheet.best("astrogation").level == 5
    assert max(len(listed.words) for listed in sheet.skills) == 90


def test_only_the_first_few_blanks_are_filled():
    (listed,) = read_gcs(gcs(skill("@a@" * 6, replacements={"a": "x"}))).skills
    assert listed.label == "xxxxx@a@"
