"""A later release opens this one's database."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlite_utils import Database, Migrations

from data.store import database
from data.store.migrations import migrations

FIXTURES = Path(__file__).parent.parent / "fixtures"


def dump(path):
    with closing(sqlite3.connect(path)) as conn:
        return list(conn.iterdump())


@pytest.fixture
def path(tmp_path):
    with closing(database.open_database(tmp_path / "bot.db")) as conn:
        conn.execute("INSERT INTO campaign (server, epoch) VALUES (7, 1)")
    assert not (tmp_path / "backups").exists()
    return tmp_path / "bot.db"


@pytest.fixture
def upgrade(path, monkeypatch):
    def upgrade(*statements):
        later = Migrations("astrogator")
        for step in migrations.pending(Database(memory=True)):
            later(name=step.name)(step.fn)
        later(name="later")(lambda db: [db.execute(sql) for sql in statements])
        monkeypatch.setattr(database, "migrations", later)
        database.open_database(path).close()

    return upgrade


def test_it_is_backed_up_once_before_it_is_migrated(path, upgrade):
    before = dump(path)
    upgrade("DELETE FROM campaign")
    upgrade("DELETE FROM campaign")
    (backup,) = (path.parent / "backups").iterdir()
    assert dump(backup) == before != dump(path)


def test_a_migration_that_fails_changes_nothing_and_leaves_no_lock(path, upgrade):
    before = dump(path)
    with pytest.raises(
        database.DatabaseError, match="no such table"
    ) as kept:  # its traceback holds the frame
        upgrade("DELETE FROM campaign", "DELETE FROM nowhere")
    with closing(sqlite3.connect(path, timeout=0)) as conn:
        conn.execute("BEGIN IMMEDIATE")
    assert dump(path) == before and str(path) in str(kept.value)


def test_it_is_not_migrated_if_it_cannot_be_backed_up(path, upgrade):
    before = dump(path)
    (path.parent / "backups").write_text("a file in the folder's place")
    with pytest.raises(database.DatabaseError, match="Cannot back up"):
        upgrade("DELETE FROM campaign")
    assert dump(path) == before


@pytest.fixture
def released(tmp_path):
    return Path(shutil.copy(FIXTURES / "format-1-awkward.sqlite", tmp_path / "released.db"))


def query(path, sql):
    with closing(sqlite3.connect(path)) as conn, conn:
        return conn.execute(sql).fetchall()


def test_format_1_ends_with_a_new_databases_tables_and_a_backup(path, released):
    before = dump(released)
    database.open_database(released).close()
    (backup,) = (released.parent / "backups").iterdir()
    assert dump(backup) == before
    tables = "SELECT name, sql FROM sqlite_master ORDER BY name"
    assert query(released, tables) == query(path, tables) and "body" not in dict(query(path, tables))


def test_every_campaign_gets_the_built_in_bodies_even_without_sol(released):
    query(released, "INSERT INTO campaign (id, server, epoch) VALUES (99, 7, 1)")
    database.open_database(released).close()
    homes = "SELECT count(*), count(json_extract(doc, '$.system')) FROM world WHERE campaign = 99"
    assert query(released, homes) == [(15, 0)]


def test_a_damaged_waiting_patch_does_not_stop_the_upgrade(released):
    query(released, "UPDATE pending SET doc = json_set(doc, '$.held.changes[0].patch.position', 5)")
    database.open_database(released).close()
    assert query(released, "SELECT count(*) FROM pending") == [(9,)]
