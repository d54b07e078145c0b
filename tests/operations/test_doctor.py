"""`astrogator` ends a process that touches the network, so each of these also shows that doctor does not."""

from data.store.database import open_database
from tests.harness.hosted import HOSTED
from tests.harness.process import TOKEN, astrogator

pytestmark = HOSTED


def contents(folder):
    """SQLite's readers leave an empty journal and its index, which hold no data."""
    files = (path for path in folder.rglob("*") if not path.name.endswith("-shm"))
    return {path.name: path.read_bytes() for path in files if path.stat().st_size}


async def test_it_makes_no_database(tmp_path):
    status, said = await astrogator(tmp_path, "doctor", ASTROGATOR_DB=str(tmp_path / "new" / "bot.db"))
    assert status == 0 and "no database" in said and TOKEN not in said
    assert not list(tmp_path.iterdir())


async def test_it_passes_a_sound_database_and_writes_nothing(tmp_path):
    open_database(tmp_path / "bot.db").close()
    before = contents(tmp_path)
    status, said = await astrogator(tmp_path, "doctor")
    assert status == 0 and "sound and up to date" in said
    assert contents(tmp_path) == before


async def test_it_names_every_problem_and_mends_none(tmp_path):
    path = tmp_path / "bot.db"
    open_database(path).close()
    path.write_bytes(path.read_bytes()[:-8192] + b"\xff" * 8192)
    before = contents(tmp_path)
    status, said = await astrogator(tmp_path, "doctor", DISCORD_TOKEN="two words")
    assert status == 1 and "DISCORD_TOKEN holds spaces" in said and "astrogator restore" in said
    assert "two words" not in said and "Traceback" not in said
    assert contents(tmp_path) == before


async def test_it_reads_the_database_of_a_running_bot(bot, remote):
    (entries,) = remote.saved("SELECT count(*) FROM log")
    status, said = await astrogator(bot.folder, "doctor")
    assert status == 0 and f"Log entries: {entries:,}." in said and "A bot is running" in said
