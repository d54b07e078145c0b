"""Only GMs should read the GM channel, so a GM is told who else can, and the table's news never stays there."""

import json

import pytest
from discord import Permissions

from tests.cogs.gm.common import exported
from tests.harness.standin import world
from tests.harness.standin.state import COMPONENT

REQUEST = "/gm request player:ann skill:12 reason:Spotting"
CHANNEL_SELECT = 8


@pytest.fixture
def table(new_table):
    """Nobody has played yet."""
    return new_table()


def by_setup(table):
    return table.gm("/gm setup channel:gm-room").text


def by_menu(table):
    card, chosen = table.gm("/gm start").messages[0], table.server.channel("gm-room")
    menu = card.payload["components"][0]["components"][0]
    data = {"custom_id": menu["custom_id"], "component_type": CHANNEL_SELECT, "values": [chosen["id"]]}
    data["resolved"] = {"channels": {chosen["id"]: chosen}}
    return table.rig.interact("gm", table.server, "table", COMPONENT, data, card)[1][0].text


def by_import(table):
    by_setup(table)
    file = exported(table)
    table.gm("/gm setup clear:true")
    return bring(table, file).text


def bring(table, file):
    table.gm("/campaign import", file=("campaign.json", file), where="gm-room")
    return table.gm.click("Confirm import")


def referees(table):
    return f"secrets: <@&{table.server.role('Referee')['id']}>"


@pytest.mark.parametrize("choose", [by_setup, by_menu, by_import])
def test_a_role_that_can_read_the_gm_channel_is_named_until_it_is_the_gms(table, choose):
    assert referees(table) in choose(table)
    assert "can read" not in table.gm("/gm setup role:Referee")


@pytest.mark.parametrize(
    ("its", "named"),
    [
        ({"permissions": str(Permissions(manage_guild=True).value)}, False),
        ({"permissions": str(Permissions(administrator=True).value)}, False),
        ({"managed": True, "tags": {"bot_id": world.APP}}, False),
        ({"managed": True, "tags": {"bot_id": "1"}}, True),
    ],
)
def test_managers_roles_and_the_bots_own_are_not_named(table, its, named):
    role = table.server.role
    table.server.role = lambda name: role(name) | (its if name == "Referee" else {})
    table.add_bot()
    assert (referees(table) in by_setup(table)) is named


def assert_reaches_the_table(result):
    assert "Spotting" in result.seen_by("ann")
    assert {message.where for message in result.messages if message.readers != {"gm"}} == {"table"}


@pytest.mark.parametrize("trimmed", [False, True])
def test_the_tables_channel_is_still_known_after_an_import_or_a_trim(table, trimmed):
    by_setup(table)
    table.ann("/roll text:d6")
    whole = table.export()
    whole["log"] = [whole["log"][-1] | {"n": n} for n in range(1, 103)]
    assert "restored the campaign" in bring(table, json.dumps(whole).encode()).seen_by("ann")
    if trimmed:
        table.read_log = False
        for _ in range(100):
            table.gm("/gm setup home:Sol", where="gm-room")
        table.gm("/campaign trim keep:100", where="gm-room")
        assert "dropped" in table.gm.click("Confirm")
    assert_reaches_the_table(table.gm(REQUEST, where="gm-room"))


@pytest.mark.parametrize("imported", [False, True])
def test_with_no_channel_known_news_waits_for_the_table_and_the_gm_is_told(table, new_table, rig, imported):
    table.gm("/gm setup channel:gm-room", where="gm-room")
    if imported:
        other = new_table()
        other.ann("/ship add name:Kestrel")
        assert bring(table, exported(other)).private
    asked = table.gm(REQUEST, where="gm-room")
    assert asked.private and "where the table next plays" in asked and "<#0>" not in asked
    rig.restart()
    assert rig.advance(hours=1).messages == []
    assert table.gm("/ship list", where="gm-room").private
    assert_reaches_the_table(table.bob("/roll text:d6"))
    assert table.ann.click("Roll").entries


def test_a_reminder_waits_for_the_table_too(table, rig):
    table.gm("/gm setup channel:gm-room", where="gm-room")
    table.gm(REQUEST, where="gm-room")
    assert "still waits" not in rig.advance(days=3).seen_by("referee")
    assert "still waits" in table.bob("/roll text:d6").seen_by("ann")


def test_a_thread_of_the_gm_channel_is_never_taken_for_the_tables(table, rig, monkeypatch):
    table.ann("/roll text:d6")
    monkeypatch.setitem(world.PARENTS, "thread", "gm-room")
    table.add_bot()
    by_setup(table)
    table.ann("/roll text:d6")
    table.gm("/gm setup home:Sol", where="thread")
    assert_reaches_the_table(table.gm(REQUEST.replace("ann", "bob"), where="thread"))
    assert_reaches_the_table(rig.advance(days=3))


@pytest.mark.parametrize(
    ("name", "allow", "named"), [("ann", world.VIEW, True), ("ann", 0, False), ("gm", world.VIEW, False)]
)
def test_a_member_who_is_let_in_by_name_is_named_unless_known_to_be_a_gm(table, name, allow, named):
    user, overwrites = world.USERS[name], table.server._overwrites
    given = {"id": user, "type": 1, "allow": str(allow), "deny": "0"}
    table.server._overwrites = lambda channel: [*overwrites(channel), given]
    table.add_bot()
    warned = table.gm("/gm setup channel:gm-room role:Referee")
    assert ("can read" in warned, f"secrets: <@{user}>." in warned) == (named, named)


@pytest.mark.parametrize("moved", [False, True])
def test_an_open_request_gets_a_new_button_after_an_import(table, new_table, rig, moved):
    by_setup(table)
    table.ann("/roll text:d6")
    table.gm(REQUEST)
    rig.advance(days=3)  # its one reminder is spent
    file = exported(table)
    if moved:
        table = new_table()
        by_setup(table)
        table.ann("/roll text:d6")
    bring(table, file)
    reminder = rig.advance(seconds=5)
    if moved:  # its channel was another server's, so it goes where the table next plays
        reminder = table.bob("/roll text:d6")
    assert_reaches_the_table(reminder)
    assert table.ann.click("Roll", on=reminder).entries
    assert "Nothing is waiting" in table.gm("/gm queue")
