"""Long erasures, stopped after each of their pieces."""

import itertools
import json
import sqlite3
from contextlib import closing, contextmanager

import pytest

from data.store import budget, clearing, pieces, stash
from data.store.pieces import LazyWriteConnection
from rules.errors import Refusal
from tests.cogs.gm.common import DIVERSION, documents, restore
from tests.harness import samples


@pytest.fixture
def table(new_table):
    table = new_table(read_log=False)
    table.ann("/ship add name:Kestrel")
    return table


@contextmanager
def stopping_after(commits, most_rows):
    """Every write is a long one, and what it has not committed by then is lost."""
    left, commit = commits, LazyWriteConnection.commit

    def until_then(conn):
        nonlocal left
        if (left := left - conn._writing) < 0:
            raise Refusal("The power failed.")
        commit(conn)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(LazyWriteConnection, "commit", until_then)
        patch.setattr(pieces, "MOST_ROWS", most_rows)
        patch.setattr(budget, "QUICK_STEPS", 0)
        patch.setattr(budget, "_STEPS_A_TICK", 1)
        yield


@pytest.fixture
def _unpickled(rig, monkeypatch):
    """So that a test's own function can stand in for a chore."""
    monkeypatch.setattr(rig.bot.store, "writer", rig.bot.store.writer._writer)


def saved(table, sql):
    with closing(sqlite3.connect(table.rig.database)) as conn:
        mine = "campaign = (SELECT id FROM campaign WHERE server = ?)"
        return conn.execute(sql.format(mine=mine), (table.server.id,)).fetchall()


def stored_log(table):
    return saved(table, "SELECT n, entry, trace, details FROM log WHERE {mine} ORDER BY n")


def each_stop(table, person, line, most_rows):
    """Yields with the command stopped one piece later each time."""
    asked, rewind = person(line), table.rig.checkpoint(table)
    for commits in itertools.count():
        with stopping_after(commits, most_rows):
            if not person.click("Confirm", on=asked).refused:
                assert commits > 3, "it comes in pieces"
                return
        yield
        rewind()


def confirmed(person, line):
    person(line)
    assert not person.click("Confirm").refused


@pytest.fixture
def played(table):
    samples.play(
        table,
        "gm> /gm setup channel:gm-room",
        "ann> /crew add name:Oldname astrogation:14 station:astrogator",
        "ann> /crew edit name:Oldname rename:former",
        "gm> /course add name:Bolthole from:Sol to:Vega distance:4 untested:true owner:former",
        "gm> /course add name:Backdoor from:Sol to:Vega distance:5 owner:former",
        f"ann> {DIVERSION.replace('Sol-Tau', 'Bolthole')}",
        "ann> /roll text:d6",
        "bob> /crew add name:Vex",
    )
    return table


def test_forgetting_is_finished_by_a_second_try(played):
    rewind = played.rig.checkpoint(played)
    confirmed(played.ann, "/campaign forget")
    whole = documents(played), stored_log(played)
    assert "Oldname" not in str(whole) and "a a former" not in str(whole)
    rewind()
    for _ in each_stop(played, played.ann, "/campaign forget", 2):
        confirmed(played.ann, "/campaign forget")
        assert (documents(played), stored_log(played)) == whole


def test_half_forgotten_is_sound_and_no_undo_brings_anything_back(played):
    def anns():
        kept = documents(played)
        return {
            each["id"] for kind in ("course", "character") for each in kept[kind] if each.get("owner") == ann
        }

    ann = documents(played)["character"][0]["owner"]
    for _ in each_stop(played, played.ann, "/campaign forget", 2):
        left = anns()
        assert not played.gm(
            "/campaign import", file=("c.json", json.dumps(played.export()).encode())
        ).refused
        while not played.gm("/gm undo").refused:
            pass
        assert anns() <= left


def test_trimming_is_finished_by_a_second_try(table):
    whole = table.export()
    whole["log"] = [whole["log"][0] | {"n": n} for n in range(1, 130)]
    restore(table, json.dumps(whole).encode())
    for _ in each_stop(table, table.gm, "/campaign trim keep:100", 7):
        numbers = [n for n, *_ in stored_log(table)]
        assert numbers == list(range(numbers[0], 131))
        assert saved(table, "SELECT n FROM log_craft WHERE {mine} ORDER BY n") == [(n,) for n in numbers[:-1]]
        assert f"#{numbers[0]} " in table.gm("/log", page=-(-len(numbers) // 8))
        if len(numbers) > 100:
            confirmed(table.gm, "/campaign trim keep:100")
        assert stored_log(table)[0][0] == 31


@pytest.mark.usefixtures("_unpickled")
@pytest.mark.parametrize(("limit", "value"), [("MOST_ROWS", 2), ("MOST_BYTES", 1)])
def test_a_deleted_campaign_is_cleared_a_few_rows_at_a_time_and_a_sweep_finishes_it(
    played, rig, monkeypatch, limit, value
):
    deleted, delete = [], clearing._delete

    def counted(sql, values, conn):
        before = conn.total_changes
        delete(sql, values, conn)
        deleted.append(conn.total_changes - before)
        if len(deleted) == 5:
            raise Refusal("The power failed.")

    [(campaign,)] = saved(played, "SELECT campaign FROM setting WHERE {mine}")
    monkeypatch.setattr(pieces, limit, value)
    monkeypatch.setattr(clearing, "_delete", counted)
    confirmed(played.gm, "/campaign erase")
    assert len(deleted) == 5 and played.log() == []
    rig.advance(seconds=5)
    assert max(deleted) <= 2 and not saved(played, f"SELECT ? FROM campaign WHERE id = {campaign}")


@pytest.mark.usefixtures("_unpickled")
def test_old_stashes_go_a_few_at_a_time(table, rig, monkeypatch):
    sizes, expire = [], stash.expire
    monkeypatch.setattr(pieces, "MOST_ROWS", 2)
    monkeypatch.setattr(
        stash, "expire", lambda conn, piece, now: (sizes.append(len(piece)), expire(conn, piece, now))
    )
    for letter in "éàü":
        table.ann("/check skill:12 preview:true", reason=letter * 90)

    rig.advance(days=366)
    assert max(sizes) == 2 and not saved(table, "SELECT 1 FROM stash WHERE {mine}")
