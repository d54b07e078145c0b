"""The SQL that the real process runs, as its own connections saw it."""

import json
import os
import re
from pathlib import Path

import pytest
import pytest_asyncio

from tests.cogs.gm.common import DIVERSION
from tests.harness.hosted import HOSTED
from tests.harness.process import PROJECT, hosting, until, writing
from tests.harness.remote import JUMP, Remote

pytestmark = HOSTED

FULL = 2
NO_TABLE = re.compile(r"SCAN (CONSTANT ROW|sqlite_master|\(subquery|\S+ VIRTUAL TABLE)")


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def spied(tmp_path_factory):
    folder = tmp_path_factory.mktemp("spied")
    path = os.pathsep.join(map(str, (Path(__file__).with_name("spy"), PROJECT)))
    async with hosting(folder, PYTHONPATH=path, SQL_NOTES=str(folder / "notes")) as bot:
        remotes = [Remote(bot), Remote(bot)]
        await bot.start()
        for remote in remotes:
            await remote.set_up()
        await remotes[0].must("ann", JUMP)
        await until(lambda: any("'$.due') <=" in note["sql"] for note in notes(bot)), "start-up to end")
        yield remotes


def notes(bot):
    return [json.loads(line) for line in (bot.folder / "notes").read_text().split("\n")[:-1]]


async def statements(bot, work):
    earlier = len(notes(bot))
    await work
    return notes(bot)[earlier:]


def assert_indexed(ran, *expected):
    """No table is scanned and the log is never sorted. `expected` shows that the right statements were seen."""
    steps = [(step, note["sql"]) for note in ran for step in note["plan"]]
    assert not [pair for pair in steps if pair[0].startswith("SCAN") and not NO_TABLE.match(pair[0])]
    assert not [(step, sql) for step, sql in steps if "TEMP B-TREE" in step and "FROM log" in sql]
    seen = "\n".join(line for note in ran for line in (note["sql"], *note["plan"]))
    for pattern in expected:
        assert re.search(pattern, seen), seen


async def test_a_jump_is_saved_under_full_sync(spied):
    ran = await statements(spied[0].bot, spied[0].must("ann", JUMP))
    writes = [note for note in ran if note["sql"].startswith(("INSERT", "UPDATE"))]
    assert {(note["synchronous"], note["journal_mode"]) for note in writes} == {(FULL, "wal")}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (JUMP, "INSERT INTO log "),
        ("/log", r"SEARCH log .*\(campaign=\? AND n>\?"),
        ("/log ship:Tern", r"SEARCH .*\(campaign=\? AND craft=\?"),
        ("/log player:ann", r"SEARCH log .*\(campaign=\? AND person=\?"),
    ],
)
async def test_a_command_scans_no_table(spied, line, expected):
    assert_indexed(await statements(spied[0].bot, spied[0].must("ann", line)), expected)


@pytest.mark.parametrize("typed", ["", "Ru", "un", "Rnu"])
async def test_a_suggestion_scans_no_table(spied, typed):
    ran = await statements(spied[0].bot, spied[0].suggest("ann", f"/jump course:{typed}"))
    assert_indexed(ran, "SEARCH course ")


async def test_a_sweep_scans_no_table(spied):
    remote, bot = spied[1], spied[1].bot
    await remote.must("gm", "/gm setup channel:gm-room")
    await remote.must("ann", DIVERSION, course="Run")
    await remote.must("ann", "/check skill:12 preview:true", reason="é" * 90)
    left = "SELECT 1 FROM pending UNION ALL SELECT 1 FROM stash UNION ALL SELECT 1 FROM campaign WHERE left_at NOTNULL"
    assert len(remote.saved(left)) >= 2

    async def everything_falls_due():
        with writing(bot) as conn:
            conn.execute("UPDATE pending SET doc = json_set(doc, '$.due', 1)")
            conn.execute("UPDATE stash SET expires = 1")
            conn.execute("INSERT INTO campaign (server, epoch, left_at) VALUES (1, 1, 1)")
        due = left.replace("FROM stash", "FROM stash WHERE expires = 1")  # the mishap's card may stash more
        await until(lambda: not remote.saved(due), "the sweep")

    ran = await statements(bot, everything_falls_due())
    assert_indexed(ran, "INSERT INTO log ", "DELETE FROM stash", "DELETE FROM campaign")
