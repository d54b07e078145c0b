"""Format 1's campaigns, which shared an epoch, become their servers' first."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from data.store.backups import restore
from tests.cogs.campaigns.common import NEW, allowed, saved
from tests.harness import Rig

RELEASED = Path(__file__).parents[2] / "fixtures" / "format-1.sqlite"
EPOCHS = "SELECT count(epoch), count(DISTINCT epoch) FROM campaign"


def test_each_gets_an_epoch_that_no_old_button_names(tmp_path):
    path = Path(shutil.copy(RELEASED, tmp_path / "old.db"))
    with closing(sqlite3.connect(path)) as conn, conn:
        (epoch,) = conn.execute("SELECT epoch FROM campaign WHERE server").fetchone()
        conn.executemany("INSERT INTO campaign (server, epoch) VALUES (?, ?)", [(7, epoch), (0, epoch)])
        conn.execute("UPDATE sqlite_sequence SET seq = 50")
        entries = conn.execute("SELECT count(*) FROM log").fetchall()
    with Rig(path).running() as rig, rig.fresh():
        assert saved(rig, "SELECT count(*) FROM log") == entries and not saved(
            rig, "PRAGMA foreign_key_check"
        )
        table = rig.new_table(read_log=False)
        table.gm(NEW, where="lounge")
        assert saved(rig, "SELECT id FROM campaign WHERE name = 'Thursday'") == [(51,)]
        for where in ("table", "lounge", "dm", "group"):
            message = table.ann("/help", where=where).messages[0]
            pressed = table.ann.press(message, f'check|{epoch}||"skill":12')
            assert pressed.refused and "/bridge" in pressed, where
        assert "GM channel" in table.gm("/campaign use name:Thursday", where="gm-room")
        allowed(table.gm("/campaign use name:Main", where="lounge"))
        assert saved(rig, EPOCHS) == [(4, 4)]
        before = set(saved(rig, "SELECT epoch FROM campaign WHERE epoch"))
    rig.database = tmp_path / "restored.db"
    restore(path, rig.database)
    assert saved(rig, EPOCHS) == [(4, 4)] and before.isdisjoint(saved(rig, "SELECT epoch FROM campaign"))
