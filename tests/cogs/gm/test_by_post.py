"""A GM who is rarely there: where their word goes, who is pinged, and how they catch up."""

import json

import pytest

from tests.cogs.gm.common import ARRIVAL, DIVERSION, exported, restore
from tests.harness import samples
from tests.harness.standin.world import USERS


def public_places(result):
    return [message.where for message in result.messages if message.readers is None]


def pinged(messages):
    ids = {id: name for name, id in USERS.items()}
    return {ids[id] for message in messages for id in ids if f"<@{id}>" in message.payload["content"]}


@pytest.mark.parametrize(
    "line",
    [
        "/gm move to:Vega",
        "/gm set fuel:50",
        "/gm advance days:1",
        "/gm request player:ann skill:12",
        "/gm rule name:trust value:strict",
        "/roll text:d6 secret:true",
        ARRIVAL,
    ],
)
def test_the_public_part_of_what_is_done_in_the_gm_channel_reaches_the_table(desk, line):
    assert public_places(desk.gm(line, where="gm-room")) == ["table"]


def test_it_goes_to_the_ships_channel_then_the_players_then_the_last_played(desk):
    desk.bob("/ship add name:Tern", where="lounge")
    desk.bob("/roll text:d6", where="thread")
    desk.ann("/roll text:d6")
    assert public_places(desk.gm("/gm move ship:Tern to:Vega", where="gm-room")) == ["lounge"]
    assert public_places(desk.gm("/gm request player:bob skill:12", where="gm-room")) == ["thread"]
    assert public_places(desk.gm("/gm rule name:trust value:open", where="gm-room")) == ["table"]


def test_a_secret_roll_made_and_revealed_in_the_gm_channel_is_posted_at_the_table(desk):
    desk.gm(f"{ARRIVAL} secret:true", where="gm-room")
    revealed = desk.gm("/gm reveal", where="gm-room")
    assert public_places(revealed) == ["table"] and "Tau Ceti" in revealed.seen_by("bob")


def test_a_crew_is_pinged_when_its_mishap_is_settled(desk, rig):
    desk.bob("/crew add name:Oz station:pilot")
    desk.ann(DIVERSION)
    assert pinged(desk.gm.click("Accept").messages) == {"ann", "bob"}
    desk.gm("/gm undo")
    desk.ann(DIVERSION)
    before = len(desk.messages)
    rig.advance(hours=12)
    assert pinged(desk.messages[before:]) == {"ann", "bob"}


def test_a_player_is_asked_once_more_and_then_left_alone(desk, rig):
    desk.gm("/gm request player:bob skill:12 reason:Airlock hidden_modifier:-3", where="gm-room")
    before, entries = len(desk.messages), len(desk.log())
    for _ in range(3):
        rig.advance(hours=12)
    (reminder,) = desk.messages[before:]
    assert (pinged([reminder]), reminder.where, len(desk.log())) == ({"bob"}, "table", entries)
    assert "Airlock" in reminder.text and "3" not in reminder.embeds[0]["description"]
    desk.bob.click("Roll")
    assert desk.log()[-1]["facts"]["target"] == 9


def test_a_briefing_tells_each_gm_what_is_new_to_them(desk):
    desk.ann(DIVERSION)
    first = desk.gm("/gm briefing")
    assert first.private and len(desk.log()) == 3
    assert all(text in first for text in ("Kestrel is registered", "dust cloud", "Waiting", "Since <t:"))
    desk.bob("/ship add name:Tern at:Vega")
    second = desk.gm("/gm briefing")
    assert "Tern: Vega" in second and "Kestrel is registered" not in second
    desk.gm("/gm setup role:Referee")
    assert "Kestrel is registered" in desk.referee("/gm briefing")


def test_a_long_absence_fits_a_screen_with_the_rest_behind_details(table):
    for number in range(6):
        table.gm(f"/ship add name:Ship{number}")
        table.gm(f"{ARRIVAL} ship:Ship{number}")
    whole = table.export()
    whole["log"] = [whole["log"][n % 12] | {"n": n + 1} for n in range(500)]
    restore(table, json.dumps(whole).encode())
    briefing = table.gm("/gm briefing")
    assert "501 events" in briefing and briefing.height <= 30
    assert "501 in all" in table.gm.click("Details", on=briefing)


def test_a_recap_has_only_what_its_player_may_know(desk):
    samples.play(
        desk,
        "gm> /ship add name:Shrike hidden:true",
        f"ann> {DIVERSION}",
        "gm> /gm request player:ann skill:12 reason:Airlock",
    )
    for person in (desk.ann, desk.gm):
        recap = person("/recap")
        told = recap.text + person.click("Details", on=recap).text
        assert "Mishap for Kestrel" in told and "Shrike" not in told and "cloud" not in told
    again = desk.ann("/recap")
    assert "nothing new" in again and "Airlock" in again and "Kestrel waits for the GM" in again
    assert "Airlock" not in desk.bob("/recap").text.partition("Waiting")[2]


def test_a_hidden_ship_hides_its_crew_vehicles_and_plans(table):
    samples.play(
        table,
        "gm> /ship rename name:Shrike",
        "gm> /vehicle add name:Mule sample:rover",
        "gm> /gm set add:landed",
        "gm> /vehicle load vehicle:Mule ship:Shrike",
        "gm> /gm set clear:landed",
        "gm> /flightplan new name:Raid",
        "gm> /flightplan add plan:Raid kind:incline",
        'gm> /flightplan fly plan:Raid skill:50 dice:"65 1"',
        "gm> /gm hide ship:Shrike",
    )
    assert table.gm("/crew add name:Roake piloting:14 station:pilot ship:Shrike").private

    def known():
        lists = "".join(table.bob(line).text for line in ("/crew list", "/vehicle list", "/flightplan list"))
        return [name for name in ("Roake", "Mule", "Raid") if name in lists]

    assert known() == []
    table.gm("/gm hide ship:Shrike hidden:false")
    assert known() == ["Roake", "Mule", "Raid"]


@pytest.mark.parametrize(
    "line", ["/gm hide course:Backdoor hidden:false", "/course edit course:Backdoor hidden:false"]
)
def test_unhiding_a_course_offers_to_unhide_the_system_that_it_made(table, line):
    table.gm("/course add name:Backdoor from:Sol to:Lair distance:5 hidden:true")
    assert table.gm(line).private and table.ann("/course show course:Backdoor").refused
    table.gm.click("Unhide Lair")
    assert "Lair" in table.ann("/course show course:Backdoor")


def test_forgetting_takes_the_characters_names_out_of_the_log(desk):
    samples.play(
        desk,
        "ann> /crew add name:Iriabel astrogation:14 station:astrogator",
        "ann> /crew edit name:Iriabel rename:Zaphira",
        "bob> /crew add name:Oz",
        'bob> /jump course:Sol-Tau dice:"6 6 4"',
        "ann> /campaign forget",
        "ann> click Confirm",
    )
    everything = exported(desk).decode()
    assert "Iriabel" not in everything and "Zaphira" not in everything
    assert "Oz joins" in desk.gm("/log")
    assert desk.gm.click("Accept", on=desk.gm("/gm queue")).public


def test_an_import_puts_back_the_gms_settings_that_exist_on_this_server(desk, new_table):
    desk.gm("/gm setup role:Referee")
    saved = exported(desk)
    desk.gm("/gm setup clear:true")
    restore(desk, saved)
    assert not desk.referee("/gm queue").refused and "mishaps stand at once" not in desk.gm("/gm setup")
    restore(other := new_table(), saved)
    assert other.referee("/gm queue").refused and "mishaps stand at once" in other.gm("/gm setup")
