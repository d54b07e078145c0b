import re
from dataclasses import replace
from itertools import chain

import pytest

from bot.catalog import CATALOG
from bot.engine.cards import Button, Card, Field
from bot.gateway import replies
from rules.errors import Refusal

END = "the last word"


@pytest.mark.parametrize(
    "card",
    [
        Card("Long text", ["x" * 100] * 60 + [END]),
        Card("Long once escaped", ["*" * 3000, END]),
        Card("Long field", fields=[Field("name", "x" * 1024 + END)]),
        Card("Many fields", fields=[Field("name", "text")] * 25 + [Field("name", END)]),
        Card(
            "*" * 300,
            ["x" * 4000],
            [Field("n" * 300, "x" * 1000)] * 9 + [Field("n", END)],
            notes=["x" * 3000],
        ),
    ],
    ids=["text", "escapes", "field", "fields", "everything"],
)
def test_an_oversized_card_fits_and_its_whole_text_is_attached(table, monkeypatch, card):
    swap(monkeypatch, "help", look=lambda table, command: card)
    (attached,) = table.ann("/help").files.values()
    assert END in attached.decode()


def test_a_card_at_the_limits_is_sent_whole(table, monkeypatch):
    card = Card("t" * 256, ["x" * 4096], [Field("name", "y" * 1024)])
    swap(monkeypatch, "help", look=lambda table, command: card)
    r = table.ann("/help")
    assert all(text in r for text in ("t" * 256, "x" * 4096, "y" * 1024))
    assert not r.files


def test_too_many_long_buttons_are_cut_to_fit(table, monkeypatch):
    card = Card("Buttons", buttons=[Button("x" * 90, "ship list", {"page": page}) for page in range(30)])
    swap(monkeypatch, "help", look=lambda table, command: card)
    assert [len(label) for label in table.ann("/help").buttons] == [80] * 25


def failing_late(monkeypatch, error):
    add = CATALOG.handlers["ship add"].act

    def action(table, command):
        add(table, command)
        table.documents.flush()
        raise error

    swap(monkeypatch, "ship add", act=action)


def test_a_refusal_is_private_and_changes_nothing(table, monkeypatch):
    before = table.export()
    failing_late(monkeypatch, Refusal("Not today."))
    r = table.ann("/ship add name:Kestrel")
    assert r.refused and "Not today." in r
    assert table.export() == before


def test_a_bug_shows_only_a_reference_to_the_log(table, rig, monkeypatch):
    failing_late(monkeypatch, RuntimeError("inner workings"))
    with rig.tolerating_faults() as faults:
        r = table.ann("/ship add name:Kestrel")
    reference = re.search(r"\b[0-9a-f]{8}\b", r.text)[0]
    assert r.private and not r.logged and "inner workings" not in r
    assert any(reference in fault and "inner workings" in fault for fault in faults)
    assert "Kestrel" not in table.ann("/ship list")


def test_a_late_reply_keeps_its_audience(new_table, monkeypatch):
    table = new_table(read_log=False)
    monkeypatch.setattr(replies, "DEFER_AFTER_SECONDS", 0)
    result = table.ann('/jump course:Sol-Tau skill:14 dice:"3 3 4"')
    assert [message.readers for message in result.messages] == [{"ann"}, None]
    assert "Tau Ceti" in result.seen_by("bob")
    refusal = table.ann("/jump course:Nowhere skill:14")
    assert refusal.refused and len(refusal.messages) == 1
    secret = table.gm('/jump course:Sol-Tau skill:14 secret:true dice:"3 3 4"')
    assert "ETA" in secret and "ETA" not in secret.seen_by("bob")


def test_a_repeated_interaction_changes_nothing(new_table, rig, monkeypatch):
    table, state = new_table(read_log=False), rig.discord.state
    table.ann("/ship add name:Kestrel")
    assert table.ann('/jump course:Sol-Tau skill:14 dice:"3 3 4"').public
    interaction, before = list(state.exchanges)[-1], table.export()
    monkeypatch.setattr(state, "ids", chain([interaction], state.ids))
    assert table.ann('/jump course:Sol-Tau skill:14 dice:"3 3 4"').refused
    assert table.export() == before


def test_a_public_notice_arrives_where_the_bot_may_not_post(table):
    table.forbid_channel("table")
    assert "secret roll" in table.gm("/check skill:12 secret:true").seen_by("ann")


@pytest.mark.parametrize(
    "name", ["@everyone", "<@&1> <#2>", "**a** __b__ ||c||", "[a](https://b.example)", "`a` \\"]
)
def test_a_hostile_name_stays_text(new_table, name):
    table = new_table(read_log=False)
    for r in (
        table.ann("/ship add", name=name),
        table.bob("/ship add", name=name),
        table.gm("/course add from:Sol distance:1", name=name, to=name),
        table.ann('/jump skill:14 dice:"3 3 4"', course=name),
        table.ann("/ship list"),
    ):
        assert name in r
        assert all(name not in message.text for message in r.messages)


def swap(monkeypatch, verb, **functions):
    monkeypatch.setitem(CATALOG.handlers, verb, replace(CATALOG.handlers[verb], **functions))
