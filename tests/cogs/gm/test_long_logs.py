"""What must not grow with the log, and what must be right however the short cuts fall."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.markup import GM_ONLY, unveil, veil
from data.store import log, tallies
from data.veils import outline
from tests.cogs.gm.common import ARRIVAL, restore
from tests.harness import samples

JUMP = f"{ARRIVAL} ship:Kestrel"
KEYS = ("ship:1.0", "ship:1.0:position", GM_ONLY)
STORIES = st.recursive(
    st.sampled_from(["", " ", "\n", "word", " two * words "]),
    lambda inner: (
        st.builds(veil, st.sampled_from([*KEYS, " ".join(KEYS[1:])]), inner, inner)
        | st.lists(inner, max_size=3).map("".join)
    ),
)


@given(STORIES, st.sets(st.sampled_from(KEYS)))
def test_an_outline_is_blank_for_the_same_readers_as_its_story(story, known):
    assert bool(unveil(outline(story), known.__contains__)) == bool(unveil(story, known.__contains__).strip())


@pytest.fixture
def parsed(monkeypatch):
    """The entries that have been read."""
    texts = []
    for owner, name in ((log.Entry, "model_validate_json"), (log, "_line")):
        parse = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda text, parse=parse: (texts.append(text), parse(text))[1])
    return texts


def lengthen(table, kinds, entries):
    """Repeat those entries, each time with a number of its own in the heading's date."""
    whole = table.export()
    played = len(whole["log"])
    whole["log"] += [
        kinds[n * n % 11 % len(kinds)] | {"n": n, "clock": n} for n in range(played + 1, entries)
    ]
    restore(table, json.dumps(whole).encode())


def pages(person, line):
    found = [person(line).text]
    while "Nothing here" not in found[-1]:
        found.append(person(line, page=len(found) + 1).text)
    return found


@pytest.mark.parametrize(
    ("reader", "line"),
    [("gm", "/log"), ("bob", "/log"), ("bob", "/log ship:Kestrel"), ("bob", "/log player:ann")],
)
def test_a_page_is_the_same_with_tallies_as_without(table, monkeypatch, reader, line):
    monkeypatch.setattr(tallies, "SPANS", (2, 8, 32))
    samples.play(
        table,
        f"ann> {ARRIVAL}",
        "gm> /ship add name:Ghost hidden:true",
        "gm> /ship add name:Wraith hidden:true",
        "ann> /ship add name:Merlin",
        "bob> /roll text:d6",
    )
    lengthen(table, table.log(), 118)
    samples.play(
        table,
        "gm> /gm hide ship:Wraith hidden:false",
        "gm> /gm hide ship:Merlin",
        "gm> /campaign trim keep:101",
        "gm> click Confirm",
        *[f"ann> {JUMP}"] * 8,
    )
    quickly = pages(getattr(table, reader), line)
    monkeypatch.setattr(tallies, "SPANS", ())
    assert quickly == pages(getattr(table, reader), line) and len(quickly) > 3


@pytest.mark.parametrize("line", ["/log", "/log ship:Kestrel", "/log player:ann"])
def test_a_far_page_reads_hardly_more_than_it_shows(table, parsed, line):
    table.gm("/ship add name:Ghost hidden:true")
    table.ann(ARRIVAL)
    lengthen(table, table.log()[-2:], 1_200)
    for reader in (table.gm, table.bob):
        parsed.clear()
        assert "Tau Ceti" in reader(line, page=40) and len(parsed) < 50


def test_a_player_is_not_made_to_read_the_secrets_that_came_since(table, parsed):
    table.ann(ARRIVAL)
    table.gm("/ship add name:Ghost hidden:true")
    lengthen(table, table.log()[-1:], 1_200)
    for line in ("/log", "/recap"):
        parsed.clear()
        assert "Tau Ceti" in table.bob(line) and len(parsed) < 50


def test_undoing_something_far_back_does_not_read_all_that_came_since(table, parsed):
    table.bob("/ship add name:Idle")
    table.bob("/ship rename ship:Idle name:Lazy")
    for _ in range(12):
        assert not table.ann(JUMP).refused
    parsed.clear()
    assert not table.bob.click("Undo").refused and len(parsed) < 4
    parsed.clear()
    assert not table.gm("/gm undo ship:Idle").refused and len(parsed) < 4
