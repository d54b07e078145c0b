"""A command that was saved, and whose reply never left."""

from contextlib import contextmanager
from unittest.mock import AsyncMock

import pytest

from bot.gateway.outbox_sender import OutboxSender
from tests.cogs.gm.common import ARRIVAL, DIVERSION

TOLD = "may have had no reply"


@pytest.fixture
def table(new_table):
    table = new_table(read_log=False)
    table.ann("/ship add name:Kestrel")
    return table


@pytest.fixture
def dying(rig, monkeypatch):
    """As if the bot had died after each commit made within."""

    @contextmanager
    def span():
        with monkeypatch.context() as patch:
            patch.setattr(OutboxSender, "note_reply", AsyncMock())
            yield
        rig.restart()

    return span


@pytest.mark.parametrize("line", ["/ship list", "/roll text:1d6", "/ship add name:Tern"])
def test_its_player_alone_is_told_once_at_their_next_command_of_any_kind(table, dying, line):
    with dying():
        table.ann("/ship add name:Tern")
    assert TOLD not in table.bob("/ship list")
    told = table.ann(line)
    assert TOLD in told and "Tern" in told.messages[-1].text and TOLD not in told.seen_by("bob")
    assert TOLD not in table.ann("/ship list")


def test_nobody_is_told_of_a_reply_that_arrived(table, rig):
    rig.restart()
    assert TOLD not in table.ann("/ship list")


def test_it_tells_no_more_than_the_log_would(table, dying):
    table.gm("/gm setup channel:gm-room")
    table.bob("/ship add name:Shrike")
    with dying():
        table.ann(DIVERSION, ship="Kestrel")
        table.ann(ARRIVAL, ship="Shrike")
    told = table.ann("/ship list")
    assert told.text.count("/jump") == 2 and "cloud" not in told and "Shrike jumps" in told


def test_a_retyped_jump_is_told_of_only_by_its_question(table, dying):
    with dying():
        table.ann(ARRIVAL)
    asked = table.ann(ARRIVAL)
    assert "already done that" in asked and TOLD not in asked and TOLD not in table.ann("/ship list")


def test_what_was_undone_is_not_told_as_done(table, dying):
    with dying():
        table.ann(ARRIVAL)
    table.gm("/gm undo")
    told = table.ann("/ship list")
    assert "undone" in told and "arrives" not in told


def test_a_users_own_campaign_tells_them_too(table, dying):
    with dying():
        table.ann("/ship add name:Tern", where="dm")
    assert TOLD not in table.ann("/ship list") and TOLD in table.ann("/ship list", where="dm")
