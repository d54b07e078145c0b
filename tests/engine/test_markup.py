import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.markup import bold, code, italic, redacted, resolve_redactions, stamp, to_markdown, to_plain
from rules.names import clean

PIECES = [
    *"\\*_~|`[]()<>#-+.:@ 1a",
    "https://",
    "@everyone",
    "<@1>",
    "\ufdd0",
    "\ufdd2",
    "\ufdd3",
    "\ufdd5",
    "\ufdd6",
]
TYPED = st.lists(st.sampled_from(PIECES), max_size=20).map("".join).map(clean)
ESCAPE = re.compile(r"\\([^0-9A-Za-z\s])")


def displayed(markdown):
    return ESCAPE.sub(r"\1", markdown).replace("\u200b", "")


def unescaped(markdown):
    return ESCAPE.sub("x", markdown)


@given(TYPED)
def test_typed_text_is_displayed_as_typed(text):
    assert displayed(to_markdown(text)) == to_plain(bold(text)) == text


@given(TYPED)
def test_typed_text_leaves_no_live_formatting(text):
    assert not re.search(r"[\\*_~|`\[<]|^[>#-]|://|@\w", unescaped(to_markdown(text)))


@given(TYPED)
def test_typed_text_cannot_break_out_of_our_own_markup(text):
    assert re.fullmatch(r"\*\*[^*`]*\*\* `/log`", unescaped(to_markdown(f"{bold(text)} {code('/log')}")))
    assert resolve_redactions(redacted("gm", text, "cover"), lambda key: False) == "cover"


@pytest.mark.parametrize(
    "line", ["# big", "-# small", "- item", "> quote", "1. item", "61. item", "359. item", ":smile:"]
)
def test_a_name_that_starts_a_line_is_no_heading_list_or_emoji(line):
    shown = to_markdown(f"first\n{line}").splitlines()[1]
    assert displayed(shown) == line != shown


def test_our_own_markup_stays_live():
    text = f"{bold('a')} {italic('b')} {code('/jump off_window:1')} {stamp(12.5)}"
    assert to_markdown(text) == "**a** *b* `/jump off_window:1` <t:12:R>"


@pytest.mark.parametrize(
    ("seen", "text"),
    [("", "a ship"), ("place", "a ship"), ("ship", "Kestrel, lost"), ("ship place", "Kestrel, Sol")],
)
def test_veils_nest(seen, text):
    veiled = redacted("ship", f"Kestrel, {redacted('place', 'Sol', 'lost')}", "a ship")
    assert resolve_redactions(veiled, seen.split().__contains__) == text
