import asyncio
import sqlite3
import stat
from contextlib import closing

from bot import cli
from data.store.database import back_up, open_database
from tests.faults.whole import assert_whole
from tests.harness.hosted import HOSTED
from tests.harness.process import astrogator, hosting
from tests.harness.remote import JUMP

pytestmark = HOSTED


def dump(path):
    with closing(sqlite3.connect(path)) as conn:
        return list(conn.iterdump())


def jumps_in(path, remote):
    with closing(sqlite3.connect(path)) as conn:
        sql = "SELECT count(*) FROM log WHERE campaign = ? AND json_extract(entry, '$.command') = 'jump'"
        return conn.execute(sql, (remote.campaign,)).fetchone()[0]


async def test_a_backup_made_during_play_is_restored_during_play(bot, remote, tmp_path):
    copy = tmp_path / "copy.db"
    await remote.must("ann", JUMP)
    backing_up = asyncio.create_task(astrogator(bot.folder, "backup", copy))
    while not backing_up.done():
        await remote.must("ann", JUMP)
        await asyncio.wait([backing_up], timeout=0.01)
    assert backing_up.result() == (0, f"Backed up {bot.database} to {copy}\n")
    assert list(tmp_path.iterdir()) == [copy] and stat.S_IMODE(copy.stat().st_mode) == 0o600

    await remote.must("ann", JUMP)
    button = await remote.must("ann", "/check skill:12 preview:true")
    kept, played = jumps_in(copy, remote), remote.saved_jumps()
    assert 0 < kept < played
    status, said = await astrogator(bot.folder, "restore", copy)
    assert status == 0 and f"into {bot.database}." in said, said

    assert_whole(remote, kept)
    assert jumps_in(said.split(" is in ")[1].strip(), remote) == played
    assert "restored or erased" in await remote.click("ann", "Roll it", button)
    await remote.must("ann", JUMP)
    assert_whole(remote, kept + 1)
    fresh = await remote.must("ann", "/check skill:12 preview:true")
    assert (await remote.click("ann", "Roll it", fresh)).public


async def test_a_file_that_is_no_sound_backup_is_refused_and_nothing_is_touched(
    bot, remote, tmp_path, monkeypatch, capsys
):
    with closing(sqlite3.connect(bot.database)) as live:
        live.execute("VACUUM INTO ?", (str(tmp_path / "newer"),))
    sound = (tmp_path / "newer").read_bytes()
    with closing(sqlite3.connect(tmp_path / "newer")) as conn, conn:
        conn.execute("INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('astrogator', 'future')")
    with closing(sqlite3.connect(tmp_path / "foreign")) as conn:
        conn.execute("CREATE TABLE recipes (name)")
    (tmp_path / "text").write_text("Dear diary" * 100)
    (tmp_path / "cut").write_bytes(sound[: len(sound) // 2])
    (tmp_path / "holed").write_bytes(sound[:-8192] + b"\xff" * 8192)
    reasons = {"newer": "newer release", "foreign": "not a backup", "text": "not a database"}
    reasons |= {"cut": "malformed", "holed": "", "missing": "no file"}
    files, before = {path: path.read_bytes() for path in tmp_path.iterdir()}, dump(bot.database)

    monkeypatch.setenv("ASTROGATOR_DB", str(bot.database))
    for name, reason in reasons.items():
        status, said = cli.main(["restore", str(tmp_path / name)]), capsys.readouterr().err
        assert status == 1 and name in said and reason in said and said.count("\n") == 1, said
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == files
    assert dump(bot.database) == before
    await remote.must("ann", JUMP)


async def test_a_file_damaged_under_a_running_bot_is_restored_only_once_the_bot_is_dead(tmp_path):
    async with hosting(tmp_path) as bot:
        open_database(bot.database).close()
        copy = back_up(bot.database)
        await bot.start()
        with bot.database.open("r+b") as file:
            file.write(b"\xff" * bot.database.stat().st_size)
        status, said = await astrogator(tmp_path, "restore", copy)
        assert status == 1 and "Stop the bot" in said, said
    status, said = await astrogator(tmp_path, "restore", copy)
    assert status == 0 and dump(bot.database), said
