import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from data.files.text import text_of
from rules.errors import Refusal

ANY_TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff"))


@given(ANY_TEXT, st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
@example("name\tx\n🚀 =@\t1\n", "utf-8")
@example("# coding: cp1252\nOrée", "utf-8")
def test_unicode_comes_back_exactly(text, encoding):
    assert text_of(text.encode(encoding), "") == text


@pytest.mark.parametrize("name", ["Orée", "Barnard’s Star", "ÉÈÊ", "Jäääär", "Æsir – Þor", "½°"])
@pytest.mark.parametrize(
    "layout", ["{}", "name\r\n{}\r\n" + ",,,,\r\n" * 50, "Sol,1\n" * 3000 + "{}"], ids=range(3)
)
def test_windows_text(name, layout):
    text = layout.format(name)
    assert text_of(text.encode("cp1252"), "") == text
    assert text_of(f"\ufeff{text}".encode("utf-16-be"), "") == text


@pytest.mark.parametrize("content", [b"\x89PNG\r\n\x1a\n\0\0", b"name\n\x81\xff", "name".encode("utf-32")])
def test_what_is_not_text_is_refused(content):
    with pytest.raises(Refusal, match=r"not text.*Save it again"):
        text_of(content, "Save it again.")


@pytest.mark.parametrize(
    ("name", "encoding"), [("Вега", "cp1251"), ("Σείριος", "cp1253"), ("סיריוס", "cp1255")]
)
def test_another_alphabet_s_code_page_is_refused_rather_than_garbled(name, encoding):
    with pytest.raises(Refusal, match="UTF-8"):
        text_of(f"name\n{name}\n".encode(encoding), "")
