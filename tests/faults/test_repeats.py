"""A jump that is typed twice by accident must not fly the ship out and straight back."""

from unittest.mock import AsyncMock

import pytest

from bot.gateway.outbox_sender import OutboxSender

JUMP = '/jump course:Sol-Tau skill:14 dice:"3 3 4"'
ASKED = "Kestrel has already done that"


@pytest.fixture(autouse=True)
def kestrel(table):
    table.ann("/ship add name:Kestrel")


def flies(reply):
    return reply.public and len(reply.logged) == 1


def asks(reply):
    return reply.private and not reply.logged and ASKED in reply


def test_a_second_player_sees_the_first_result_and_is_asked(table):
    table.ann(JUMP)
    asked = table.bob('/jump course:sol-t ship:Kestrel skill:14 dice:"3 3 4"')
    assert asks(asked) and "ann gave the same /jump" in asked and "arrives at Tau Ceti" in asked
    assert "Fly in" in asked.buttons
    assert flies(again := table.bob.click("Do it again")) and "Arrived at Sol" in again
    assert table.bob.click("Do it again", on=asked).refused


@pytest.mark.parametrize(
    "line",
    ['/blindjump distance:2 skill:24 dice:"3 3 4"', '/burn jump parsecs:1 skill:4 dice:"6 6 3 3 3 3 3 3"'],
)
def test_every_kind_of_jump_asks(table, line):
    assert flies(table.ann(line))
    assert asks(table.bob(line))
    assert flies(table.bob.click("Do it again"))


def test_the_same_player_goes_straight_ahead_even_after_a_restart(table, rig):
    assert flies(table.ann(JUMP)) and flies(table.ann(JUMP))
    rig.restart()
    assert flies(table.ann(JUMP))


def test_it_asks_for_half_a_minute(table, rig):
    table.ann(JUMP)
    rig.advance(seconds=29)
    assert asks(table.bob(JUMP))
    rig.advance(seconds=2)
    assert flies(table.bob(JUMP))


def test_another_jump_or_a_pressed_button_goes_straight_ahead(table):
    table.ann(JUMP)
    assert flies(table.bob(JUMP.replace("3 3 4", "3 4 4")))
    table.ann("/jump course:Sol-Tau skill:14 preview:true")
    table.bob("/jump course:Sol-Tau skill:14 preview:true")
    assert flies(table.ann.click("Roll it"))


@pytest.mark.parametrize("since", ["/flyin", "/gm undo"])
def test_it_is_no_repeat_once_the_ship_has_moved_on(table, since):
    table.ann(JUMP)
    table.gm(since)
    assert flies(table.bob(JUMP))


def test_the_question_goes_stale_when_the_ship_acts(table):
    table.ann(JUMP)
    asked = table.bob(JUMP)
    table.ann("/flyin")
    assert table.bob.click("Do it again", on=asked).refused


def test_the_question_keeps_a_lost_ships_secret(table):
    table.gm("/gm hide position:Kestrel")
    line = '/blindjump skill:24 dice:"3 3 4"'
    table.gm(line)
    asked = table.bob(line)
    assert asks(asked) and "Position unknown" in asked and "Sol" not in asked and "Uncharted" not in asked


def test_a_reply_that_was_still_owed_when_the_bot_died_is_shown_on_retyping(table, rig, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(OutboxSender, "note_reply", AsyncMock())  # as if it had died after each commit
        assert flies(table.ann(JUMP)) and flies(table.ann(JUMP))
    rig.restart()
    rig.advance(hours=1)
    asked = table.ann(JUMP)
    assert asks(asked) and "never have arrived" in asked and "arrives at Sol" in asked
    assert flies(table.ann.click("Do it again")) and flies(table.ann(JUMP))
