"""Several campaigns on one server: making them, their channels, their GMs and their ends."""

import json

import pytest

from data.models.ship import Ship
from data.store.bindings import MOST_CAMPAIGNS
from tests.cogs.campaigns.common import NEW, allowed, play_in, saved
from tests.cogs.gm.common import DIVERSION


@pytest.fixture
def two(table):
    """Thursday has Kestrel, in the table's channel. The first has Albatross, everywhere else."""
    play_in(table, "lounge", "ann> /ship add name:Albatross")
    play_in(table, "table", f"gm> {NEW}", "ann> /ship add name:Kestrel")
    return table


def ships(table, where):
    listed = table.bob("/ship list", where=where)
    return [name for name in ("Albatross", "Kestrel") if name in listed]


def test_a_channel_and_its_threads_play_the_new_one_and_the_rest_the_first(two, rig):
    rig.restart()
    assert ships(two, "table") == ships(two, "thread") == ["Kestrel"]
    assert ships(two, "lounge") == ships(two, "forum") == ["Albatross"]
    assert "Thursday (here)" in two.bob("/campaign list") and "Main (here)" in two.bob(
        "/campaign list", where="forum"
    )


def test_use_moves_a_channel_or_one_thread(two):
    assert two.gm.suggest("/campaign use name:") == ["Main", "Thursday"]
    assert two.gm("/campaign use name:thursday", where="forum").public
    two.gm("/campaign use name:Main", where="thread")
    assert [ships(two, where) for where in ("forum", "thread", "table")] == [
        ["Kestrel"],
        ["Albatross"],
        ["Kestrel"],
    ]
    assert two.gm("/campaign use name:Friday").refused


def test_names_are_unique_and_campaigns_are_limited(two):
    assert all(two.gm("/campaign new", name=name).refused for name in ("THURSDAY", "main"))
    for number in range(MOST_CAMPAIGNS - 2):
        allowed(two.gm(f"/campaign new name:Game{number}"))
    assert f"{MOST_CAMPAIGNS} campaigns" in two.gm("/campaign new name:More")
    two.gm("/campaign erase")
    two.gm.click("Confirm erase")
    allowed(two.gm("/campaign new name:More"))


def test_each_has_its_own_quotas(two, monkeypatch):
    monkeypatch.setattr(Ship, "quota", 2)
    play_in(two, "table", "ann> /ship add name:Second")
    assert two.ann("/ship add name:Third").refused
    play_in(two, "lounge", "ann> /ship add name:Second")


@pytest.mark.parametrize(
    ("mine", "theirs", "name"), [("table", "lounge", "Thursday"), ("lounge", "table", "Main")]
)
def test_a_roles_gm_has_no_hold_on_another_campaign(two, mine, theirs, name):
    two.gm("/gm setup role:Referee", where=mine)
    for line in (
        "/campaign export",
        "/campaign erase",
        "/campaign new name:Mine",
        f"/campaign use name:{name}",
    ):
        assert "Only a GM" in two.referee(line, where=theirs)
    other = {"Thursday": "Main", "Main": "Thursday"}[name]
    assert "Only a GM" in two.referee(f"/campaign use name:{other}", where=mine)
    assert two.referee.suggest("/campaign use name:", where=mine) == [name]
    assert two.referee(f"/gm setup channel:{theirs}", where=mine).refused
    assert (ships(two, "table"), ships(two, "lounge")) == (["Kestrel"], ["Albatross"])


def test_a_roles_gm_needs_to_be_given_an_unbound_channel(two):
    two.gm("/gm setup role:Referee")
    assert "Another campaign plays" in two.referee("/gm setup channel:gm-room")
    two.gm("/campaign use name:Thursday", where="gm-room")
    allowed(two.referee("/gm setup channel:gm-room"))


def test_the_gm_role_passes_to_a_new_campaign_only_if_its_maker_needs_it(table):
    table.gm("/gm setup role:Referee")
    table.gm(NEW)
    table.referee("/campaign new name:Friday", where="lounge")
    assert table.referee("/campaign export").refused
    allowed(table.referee("/campaign export", where="lounge"))


def test_a_gm_channel_is_bound_and_cannot_be_taken(two):
    assert two.gm("/gm setup channel:lounge").refused  # the first has played there
    assert two.gm("/gm setup channel:thread", where="lounge").refused
    allowed(two.gm("/gm setup channel:gm-room"))
    assert "Kestrel" in two.gm("/ship list", where="gm-room")
    assert two.gm("/gm setup channel:gm-room", where="lounge").refused
    for line in ("/campaign use name:Main", "/campaign new name:Friday"):
        assert "GM channel" in two.gm(line, where="gm-room")


def test_a_mishap_waits_and_stands_in_its_own_campaign(two, rig):
    two.gm("/gm setup channel:gm-room")
    first = two.export()
    assert {message.where for message in two.ann(DIVERSION).messages} == {"table", "gm-room"}
    (stood,) = rig.advance(days=2).messages
    assert stood.where == "table" and not two.export("table")["documents"]["pending"]
    assert two.export() == first


@pytest.mark.parametrize("where", ["table", "thread"])
def test_nothing_is_posted_in_a_channel_that_has_been_given_away(two, rig, where):
    play_in(two, "table", "gm> /gm setup channel:gm-room")
    play_in(two, where, f"ann> {DIVERSION}")
    two.gm("/campaign use name:Main")
    (warning,) = rig.advance(days=2).messages
    assert warning.where == "gm-room" and "where the table next plays" in warning.text
    assert not two.export("gm-room")["documents"]["pending"]


def test_undo_cannot_send_secrets_to_a_channel_that_has_been_given_away(two):
    play_in(two, "table", "gm> /gm setup channel:gm-room", "gm> /gm setup clear:true")
    allowed(two.gm("/campaign use name:Main", where="gm-room"))
    allowed(two.gm("/gm undo"))
    assert {message.where for message in two.ann(DIVERSION).messages} == {"table"}


def test_a_panel_follows_its_own_campaign_and_closes_with_its_channel(two):
    two.ann("/bridge", where="thread")
    panel = two.messages[-1]
    assert len(two.ann("/wait days:3", where="lounge").messages) == 1
    assert len(two.ann("/wait days:3").messages) == 2
    two.gm("/campaign use name:Main")
    assert panel.text == "This panel is closed"


def test_an_import_replaces_one_and_keeps_its_name_channels_and_gms(two):
    play_in(two, "lounge", "gm> /gm setup role:Referee channel:gm-room")
    first = two.export()
    two.gm("/campaign import", file=("campaign.json", json.dumps(first).encode()))
    allowed(two.gm.click("Confirm import"))
    assert ships(two, "thread") == ["Albatross"] and "Thursday (here)" in two.bob("/campaign list")
    assert two.referee("/campaign export").refused and "GM channel: none" in two.gm("/gm setup")
    assert two.export() == first


def test_erasing_a_later_one_gives_its_channels_back(two):
    assert "Erase Thursday?" in two.gm("/campaign erase")
    two.gm.click("Confirm erase")
    assert ships(two, "table") == ["Albatross"] and "Thursday" not in two.gm("/campaign list")


def test_erasing_the_first_leaves_the_others_where_they_are(two):
    two.gm("/campaign erase", where="lounge")
    two.gm.click("Confirm erase")
    assert "Main" in two.gm("/campaign list")
    assert (ships(two, "table"), ships(two, "lounge")) == (["Kestrel"], [])


def test_forgetting_is_by_campaign_and_says_so(two):
    assert "other campaigns" in two.ann("/campaign forget")
    two.ann.click("Confirm forget")
    assert ['"ann"' in json.dumps(two.export(where)) for where in ("table", "lounge")] == [False, True]


def test_all_go_30_days_after_the_bot_is_removed(two, rig):
    two.remove_bot()
    for days, left in ((29, 2), (2, 0)):
        rig.advance(days=days)
        assert len(saved(rig, "SELECT 1 FROM campaign WHERE server = ?", two.server.id)) == left
    assert not saved(rig, "SELECT 1 FROM binding WHERE channel = ?", two.server.channel_id("table"))


def test_a_servers_campaigns_share_its_rate_and_a_users_own_does_not(two, monkeypatch, rig):
    monkeypatch.setattr("bot.gateway.rates.BURST", 1)
    monkeypatch.setattr(rig.bot.dispatcher._rates, "_buckets", {})
    allowed(two.ann("/ship list"))
    assert "over its rate" in two.ann("/ship list", where="lounge")
    allowed(two.ann("/ship list", where="dm"))
    allowed(two.bob("/ship list", where="dm"))
