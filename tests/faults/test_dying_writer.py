"""A real writer process that dies between its commit and its answer is treated as a restart is."""

import os
from contextlib import contextmanager
from functools import partial

import pytest

from bot.writer.parent import WriterProcess
from data.store.batches import Pace
from tests.cogs.gm.common import ARRIVAL, DIVERSION


class Fatal:
    """A result that ends the writer as it is sent, which is just after the commit."""

    def __reduce__(self):
        os._exit(1)


def die_after(work, conn):
    work(conn)
    return Fatal()


def die_before(work, conn):
    work(conn)
    os._exit(1)


class Doomed(WriterProcess):
    fate = None

    async def write(self, job):
        if self.fate and job.pace is not Pace.CHORE:
            job, self.fate = job._replace(work=partial(self.fate, job.work)), None
        return await super().write(job)


@contextmanager
def dying(rig, fate):
    """The next command meets this fate, and a new process writes the rest."""
    writer, usual = rig.run(Doomed(rig.database).__aenter__()), rig.bot.store.writer
    writer.fate, rig.bot.store.writer = fate, writer
    try:
        yield
    finally:
        rig.bot.store.writer = usual
        rig.run(writer.__aexit__())


@pytest.fixture
def table(table):
    table.gm("/gm setup channel:gm-room")
    table.ann("/ship add name:Kestrel")
    return table


def test_a_saved_jump_is_said_to_be_saved_and_typing_it_again_asks_first(table, rig):
    with dying(rig, die_after):
        told = table.ann(ARRIVAL)
        assert told.private and "was saved" in told and len(told.entries) == 1
        again = table.ann(ARRIVAL)
        assert "already done that" in again and "Tau Ceti" in again and not again.entries
        assert table.ann.click("Do it again").entries


def test_its_result_is_told_once_with_the_next_reply(table, rig):
    with dying(rig, die_after):
        table.ann(ARRIVAL)
        assert "Tau Ceti" in table.ann("/roll text:d6")
        assert "Tau Ceti" not in table.ann("/roll text:d6")


def test_the_gm_gets_the_card_of_a_saved_mishap_once(table, rig):
    with dying(rig, die_after):
        assert "cloud" not in table.ann(DIVERSION).seen_by("ann")
        assert "dust cloud" in rig.advance(seconds=5).seen_by("referee")
        assert rig.advance(hours=1).messages == []
        assert table.gm.click("Accept").entries


def test_a_mishap_that_stands_by_itself_still_reaches_the_table(table, rig):
    table.ann(DIVERSION)
    with dying(rig, die_after):
        told = [rig.advance(**span).seen_by("ann") for span in ({"days": 2}, {"seconds": 5})]
    assert "".join(told).count("Delayed") == 1 and "dust cloud" in "".join(told)


def test_a_jump_that_was_not_saved_can_be_typed_again(table, rig):
    with dying(rig, die_before):
        told = table.ann(ARRIVAL)
        assert told.private and "may not have been saved" in told and not told.entries
        assert table.ann(ARRIVAL).has(outcome="arrived").public
