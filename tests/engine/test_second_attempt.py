"""An action that outgrows the quick lane is run again, and nobody can tell."""

import pytest

from bot.engine import recording
from bot.play import ships
from data.store import budget
from data.store.pieces import LazyWriteConnection
from rules.errors import Refusal

ROLL = "/roll text:20d1000"


@pytest.fixture
def stories(monkeypatch):
    """Of each attempt. The first is cut short once it has rolled."""
    told, deliver = [], recording.deliver

    def long_story(table, *arguments):
        reply, versions = deliver(table, *arguments)
        told.append(versions)
        numbers = f"WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < {budget.QUICK_STEPS})"
        table.rows.conn.execute(f"{numbers} SELECT max(n) FROM up").fetchone()
        return reply, versions

    monkeypatch.setattr(recording, "deliver", long_story)
    return told


@pytest.mark.parametrize("in_service", [False, True])
def test_it_rolls_the_same_dice_and_is_logged_once(rig, table, stories, monkeypatch, in_service):
    if in_service:
        monkeypatch.setattr(rig.bot.dispatcher, "rng", None)
    for _ in range(2):
        assert len(table.ann(ROLL).entries) == 1
    first, again, second, _ = stories
    assert first == again != second


def test_a_stale_button_is_still_stale(table, monkeypatch):
    table.ann("/ship add name:Kestrel")
    preview = table.ann("/jump course:Sol-Tau skill:14 preview:true")
    table.ann("/wait hours:1")
    fresh = ships.fresh

    def slowly_fresh(table, craft):
        try:
            fresh(table, craft)
        except Refusal:
            if not isinstance(table.rows.conn, LazyWriteConnection):
                raise budget.TooLong from None
            raise
        return craft

    monkeypatch.setattr(ships, "fresh", slowly_fresh)
    assert "stale" in table.ann.click("Roll", on=preview)
