from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from data.models.chart import System
from data.models.pending import Change
from data.models.ship import Position, Ship
from data.store import servers
from data.store.database import open_database
from data.store.documents import Documents
from data.store.patches import apply_changes, take_changes
from rules.errors import Refusal

KEYS = st.sampled_from(["a", "b", "é.$"])
LEAVES = st.integers(2, 5) | st.floats(1e-9, 0.9) | st.booleans() | st.text('a"\\é', max_size=2)
PARTS = st.dictionaries(KEYS, LEAVES | st.lists(LEAVES, max_size=2) | st.dictionaries(KEYS, LEAVES))
SHIPS = st.builds(
    Ship,
    id=st.just("1.0"),
    name=st.sampled_from(["Kestrel", "Émile"]),
    owner=st.sampled_from([None, "p0", "p1"]),
    locked=st.booleans(),
    clock=st.floats(0, 1e6),
    position=st.builds(Position, system=st.just("s1"), place=st.sampled_from([None, "Mars"])),
    parts=st.dictionaries(KEYS, PARTS, max_size=2),
)


@pytest.fixture
def rows(tmp_path):
    with closing(open_database(tmp_path / "bot.db")) as conn:
        conn.execute("BEGIN")
        rows = servers.create(conn, 1)
        servers.put(rows, System(id="s1", name="Sol"))
        yield rows


def kestrel(**more):
    return Ship(id="1.0", name="Kestrel", position=Position(system="s1")).model_copy(update=more)


def stored(rows):
    return Documents(rows, 2).load(Ship, "1.0")


def hold(rows, ship):
    documents = Documents(rows, 2)
    documents.write("ship:1.0", ship)
    changes = take_changes(documents)
    assert documents.flush() == {}
    return [Change.model_validate_json(change.model_dump_json()) for change in changes]


def release(rows, changes):
    documents = Documents(rows, 3)
    apply_changes(documents, changes)
    documents.flush()


@given(before=st.none() | SHIPS, after=st.none() | SHIPS)
def test_a_held_change_waits_and_then_lands_whole(rows, before, after):
    rows.delete("ship", ["1.0"])
    if before:
        servers.put(rows, before)
    changes = hold(rows, after)
    assert stored(rows) == before
    release(rows, changes)
    assert stored(rows) == after


@given(before=PARTS, held=PARTS, meanwhile=PARTS)
def test_a_held_change_overwrites_only_what_it_changed(rows, before, held, meanwhile):
    servers.put(rows, kestrel(parts={"ours": before, "theirs": before}))
    changes = hold(rows, kestrel(parts={"ours": held, "theirs": before}, clock=5))
    servers.put(rows, kestrel(parts={"ours": before, "theirs": meanwhile}, name="Merlin"))
    release(rows, changes)
    assert stored(rows) == kestrel(parts={"ours": held, "theirs": meanwhile}, clock=5, name="Merlin")


@pytest.mark.parametrize(("kind", "id"), [("ship", "1.0"), ("system", "s1")])
def test_a_change_is_refused_once_its_ground_is_gone(rows, kind, id):
    servers.put(rows, kestrel())
    changes = hold(rows, kestrel(clock=5))
    rows.delete(kind, [id])
    with pytest.raises(Refusal, match="removed"):
        release(rows, changes)
