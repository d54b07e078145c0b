import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.matching import choose
from rules.errors import Refusal
from rules.names import clean, fold, valid_name

NAMES = st.text(st.characters(max_codepoint=0x52F) | st.sampled_from("’–—\u200bｓﬁ\u3000"))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Sol-Tau", " sol – TAU "),
        ("Sol-Tau", "Sol—Tau"),
        ("Sol-Tau", "Ｓｏｌ－Ｔａｕ"),
        ("Tau Ceti", "tau\u00a0\u200bceti"),
        ("Tau Ceti", "TauCeti"),
        ("Barnard's", "barnard’s"),
        ("Barnard's", "barnard´s"),
        ("Émile", "EMILE"),
        ("Straße", "STRASSE"),
        ("Łódź", "lodz"),
        ("Ørsted", "orsted"),
        ("İzmir", "izmir"),
    ],
)
def test_names_that_match(one, other):
    assert fold(one) == fold(other)


@pytest.mark.parametrize(
    ("one", "other"), [("Run 1", "Run 2"), ("織女", "牛郎"), ("🚀", "🛸"), ("カメ", "ガメ")]
)
def test_names_that_differ(one, other):
    assert fold(one) != fold(other)


@given(NAMES)
def test_folding_ignores_case_spacing_and_composition(name):
    variants = [fold(name), name.upper(), name.lower(), " ".join(name), unicodedata.normalize("NFD", name)]
    assert {fold(variant) for variant in variants} == {fold(name)}


@given(st.text(st.characters() | st.sampled_from("\n\r\x00\x1c\x85\u2028\u202e\ufdd0\ud800")))
def test_clean_text_is_one_storable_line(text):
    line = clean(text)
    assert len(line.splitlines()) <= 1
    assert not set(line) & set("\x00\u202e\ufdd0")
    assert clean(line.encode().decode()) == line


@pytest.mark.parametrize(
    "name", ["Émile’s *Folly*", "x" * 80, "🚀" * 80, "👩\u200d🚀"], ids=lambda name: ascii(name[:3])
)
def test_a_name_is_kept_as_typed(name):
    assert valid_name(name) == name


@pytest.mark.parametrize(
    "name", ["", "  ", "\u200b", "\u3164", "\u0301", "x" * 81], ids=lambda name: ascii(name[:3])
)
def test_blank_and_overlong_names_are_refused(name):
    with pytest.raises(ValueError, match="character"):
        valid_name(name)


def test_an_exact_name_wins_then_a_unique_prefix_and_never_a_guess():
    known = {"ship": 1, "shipyard": 2, "course": 3}
    assert [choose("topic", text, known) for text in ("SHIP", "shipy", "c")] == [1, 2, 3]
    for text, hint in (("sh", "ship, shipyard"), ("cuorse", "course"), ("", "course")):
        with pytest.raises(Refusal, match=hint):
            choose("topic", text, known)


BLANKS = [
    "\u2800",
    "\u115f",
    "\uffa0",
    "\u17b4",
    "\u180e",
    "\u206a",
    "\U000e0041",
    "\U000e0100",
    "\U0001d173",
]


def flag(code):
    return "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in code) + "\U000e007f"


@pytest.mark.parametrize("blank", BLANKS, ids=ascii)
def test_an_invisible_character_is_no_part_of_a_name(blank):
    assert fold(f"Kes{blank}trel") == fold("Kestrel")
    with pytest.raises(ValueError, match="visible"):
        valid_name(blank * 2)


def test_such_names_are_refused_at_the_table(table):
    table.ann("/ship add name:Kestrel")
    assert "visible" in table.ann("/ship add", name="\u2800\u115f")
    assert "already a ship called Kestrel" in table.bob("/ship add", name="Kes\U000e0041trel")


def test_flags_emoji_sequences_and_joiners_are_kept_and_told_apart(table):
    names = [
        flag("gbsct"),
        flag("gbwls"),
        "🏴",
        "🇯🇵",
        "🇮🇳",
        "👩\u200d🚀",
        "👩🏽\u200d🚀",
        "می\u200cرود",
        "क्\u200dष",
    ]
    for name in names:
        assert not table.ann("/ship add", name=name).refused
    assert {ship["name"] for ship in table.export()["documents"]["ship"]} == set(names)
    assert all(name in table.ann("/ship show", ship=name) for name in names)
