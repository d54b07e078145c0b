"""Posts that cannot be delivered at once."""

import pytest

from bot.gateway.outbox_sender import OutboxSender
from data.store import outbox
from tests.cogs.gm.common import ARRIVAL, DIVERSION
from tests.harness import composer
from tests.harness.standin.rest import UNKNOWN_INTERACTION
from tests.harness.standin.state import COMMAND

UNAVAILABLE = 503, 0, "Service Unavailable"
WARNING = "Not posted yet"


@pytest.fixture
def table(new_table):
    table = new_table(read_log=False)
    table.ann("/ship add name:Kestrel")
    table.gm("/gm setup channel:gm-room")
    return table


@pytest.fixture
def accepted(table):
    """A mishap that the GM has accepted while the table's channel is closed to the bot."""
    table.ann(DIVERSION)
    table.deny("table", "send_messages")
    return table.gm.click("Accept")


def posted(result, where):
    """What all who can read that channel were sent."""
    shared = (m for m in result.messages if m.readers is None or len(m.readers) > 1)
    return [message for message in shared if message.where == where]


def kept(table):
    sql = "SELECT count(*) FROM outbox JOIN campaign c ON c.id = campaign WHERE server = ?"
    read = table.rig.bot.store.read(lambda conn: conn.execute(sql, (table.server.id,)).fetchone()[0])
    return table.rig.run(read)


def reopened(table, where="table"):
    table.deny(where)
    return posted(table.rig.advance(minutes=15), where)


@pytest.mark.parametrize("permission", ["View Channel", "Send Messages", "Embed Links"])
def test_the_gm_is_told_what_is_missing_and_where(table, permission):
    table.ann(DIVERSION)
    if permission == "View Channel":
        table.forbid_channel("table")
    else:
        table.deny("table", permission.lower().replace(" ", "_"))
    r = table.gm.click("Accept")
    assert r.private and "been told" not in r
    assert f"<#{table.server.channel_id('table')}>: it lacks {permission} there" in r
    assert WARNING not in table.gm("/ship list", where="gm-room")


def test_the_news_survives_a_restart_and_arrives_once_with_its_ping_and_buttons(table, rig, accepted):
    rig.restart()
    assert not rig.advance(minutes=5).messages
    (news,) = reopened(table)
    assert "dust cloud" in news.text and "Delayed" in news.text and news.pinged == {"ann"}
    assert not rig.advance(hours=1).messages and not kept(table)
    assert not table.ann.press(news, news.buttons[0]["custom_id"]).refused


def test_a_closed_channel_gets_its_news_with_the_next_reply_there(table, accepted):
    assert "dust cloud" not in table.bob("/ship list", where="lounge")
    _, news = posted(table.bob("/ship list"), "table")
    assert "dust cloud" in news.text and news.pinged == {"ann"}
    assert not reopened(table)


def test_a_mishap_that_stands_by_itself_waits_and_the_gm_channel_hears_why(table, rig):
    table.ann(DIVERSION)
    table.forbid_channel("table")
    (warning,) = rig.advance(hours=12).messages
    assert warning.where == "gm-room" and "View Channel" in warning.text
    assert not rig.advance(hours=1).messages
    (news,) = reopened(table)
    assert "No ruling came" in news.text


def test_a_request_keeps_its_ping_where_the_bot_cannot_post(table):
    table.forbid_channel("table")
    (asked,) = posted(table.gm("/gm request player:bob skill:12"), "table")
    assert asked.pinged == {"bob"} and not kept(table)


@pytest.mark.parametrize("since", ["/gm undo", "/gm hide ship:Kestrel", "/gm hide position:Kestrel"])
def test_news_that_is_undone_or_hidden_meanwhile_never_goes_out(table, accepted, since):
    assert not table.gm(since, where="gm-room").refused
    assert not [m for m in reopened(table) if "cloud" in m.text and "took something back" not in m.text]
    assert not kept(table)


def test_a_plain_cards_subject_counts_too(table):
    table.forbid_channel("table")
    table.gm("/course add name:Backdoor from:Sol to:Zed distance:3", where="gm-room")
    table.gm("/gm hide system:Zed", where="gm-room")
    assert not [message for message in reopened(table) if "Zed" in message.text]


def test_the_gms_card_waits_unknown_to_players_and_follows_the_gm_channel(table, rig):
    table.forbid_channel("gm-room")
    assert len(table.ann(DIVERSION).messages) == len(table.ann("/ship list").messages) == 1
    assert "View Channel" in table.gm("/ship list")
    table.gm("/gm setup channel:lounge")
    assert "dust cloud" not in table.gm("/ship list", where="gm-room")
    (card,) = rig.advance(minutes=1).messages
    assert card.where == "lounge" and "dust cloud" in card.text and card.pinged == {"gm"}


@pytest.mark.parametrize("since", ["settled", "cleared"])
def test_the_gms_card_is_dropped_once_it_has_no_use_or_no_channel(table, since):
    table.forbid_channel("gm-room")
    table.ann(DIVERSION)
    if since == "settled":
        table.gm.click("Accept", on=table.gm("/gm queue"))
    else:
        table.gm("/gm setup clear:true")
    assert not reopened(table, "gm-room") and not kept(table)


def test_news_for_a_deleted_channel_goes_where_the_table_next_plays(table, rig):
    table.ann(DIVERSION, where="lounge")
    table.delete_channel("lounge")
    assert "is gone" in table.gm.click("Accept")
    assert not rig.advance(minutes=5).messages
    assert table.gm("/ship list", where="gm-room").private and table.gm("/ship list", where="forum").private
    assert "dust cloud" in table.bob("/ship list").seen_by("ann")


def test_news_never_reaches_a_campaign_that_has_taken_its_channel(table, rig):
    table.ann(DIVERSION, where="lounge")
    table.forbid_channel("lounge")
    table.gm.click("Accept")
    assert not table.gm("/campaign new name:Other", where="lounge").refused
    assert "cloud" not in table.bob("/ship list", where="lounge") and not reopened(table, "lounge")
    assert "dust cloud" in table.bob("/ship list")


def test_an_outage_is_waited_out_without_troubling_the_gm(table, rig):
    table.ann(DIVERSION)
    rig.discord.state.post_setbacks[table.server.id] = [UNAVAILABLE]
    assert WARNING not in table.gm.click("Accept")
    rig.advance(minutes=1)
    assert len([m for m in table.messages if m.where == "table" and "dust cloud" in m.text]) == 1


def test_a_post_whose_first_try_never_came_is_picked_up(table, rig, monkeypatch):
    async def lost(*_):
        return None

    with monkeypatch.context() as patch:
        patch.setattr(OutboxSender, "follow", lost)
        table.ann(DIVERSION)
    (card,) = rig.advance(minutes=15).messages
    assert card.where == "gm-room"


def test_a_post_that_arrived_just_before_a_crash_is_not_repeated(table, rig, monkeypatch):
    async def died(*_):
        return None

    table.ann(DIVERSION)
    with monkeypatch.context() as patch:
        patch.setattr(OutboxSender, "_note_post", died)
        assert posted(table.gm.click("Accept"), "table") and kept(table)
    rig.restart()
    assert not rig.advance(minutes=1).messages and not kept(table)


def test_a_public_reply_that_is_lost_in_a_closed_channel_is_kept(table, rig):
    table.forbid_channel("table")
    setbacks = rig.discord.state.setbacks[table.server.id] = [UNKNOWN_INTERACTION]
    data = composer.command_data(rig.discord, table.server, *composer.parse(ARRIVAL))
    rig.run(rig.discord.send("ann", table.server, "table", COMMAND, data))
    table.forbid_channel("table")  # which waits until the bot has read both
    rig.run(rig.bot.drain())
    (news,) = reopened(table)
    assert not setbacks and "Tau Ceti" in news.text


def test_posts_are_bounded_in_number_and_age_and_keep_their_order(table, rig, monkeypatch):
    monkeypatch.setattr(outbox, "MOST_POSTS", 2)
    table.forbid_channel("table")
    for name in ("Ant", "Bee", "Cod"):
        table.gm("/wait days:1", say=name, where="gm-room")
    first, second = reopened(table)
    assert "Bee" in first.text and "Cod" in second.text
    table.forbid_channel("table")
    table.gm("/wait days:1", where="gm-room")
    assert kept(table)
    rig.advance(days=15)
    assert not kept(table)


def test_erasing_takes_the_posts_too(table, accepted):
    assert kept(table)
    table.gm.click("Confirm", on=table.gm("/campaign erase", where="lounge"))
    assert not kept(table) and not reopened(table)


@pytest.mark.parametrize(("who", "pinged"), [("ann", set()), ("bob", {"ann"})])
def test_a_forgotten_player_is_not_pinged_and_the_post_still_goes_out(table, accepted, who, pinged):
    person = getattr(table, who)
    person("/roll text:d6", where="lounge")
    assert not person.click("Confirm", on=person("/campaign forget", where="lounge")).refused
    (news,) = reopened(table)
    assert "dust cloud" in news.text and news.pinged == pinged


@pytest.mark.parametrize(
    "trip", ['/transit to:Mars skill:18 pilot:18 dice:"3 3 3 3 3 3"', "/burn trip to:Moon"]
)
def test_a_late_post_keeps_its_picture(table, trip):
    table.ann("/wait hours:1")
    table.deny("table", "send_messages")
    assert not table.gm(trip, where="gm-room").refused
    (news,) = reopened(table)
    assert "Delayed" in news.text and news.files["picture.png"].startswith(b"\x89PNG")


def test_a_request_waits_for_as_long_as_it_is_open(table, rig):
    table.forbid_channel("table")
    table.gm("/gm request player:ann skill:12 reason:Spotting", where="gm-room")
    rig.advance(days=1)
    rig.advance(days=60)
    assert "Spotting" in reopened(table)[0].text
    assert not table.ann.click("Roll").refused
