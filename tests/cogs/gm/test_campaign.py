"""Import, erasure, trimming and the grace period."""

import io
import itertools
import json
import zipfile

import pytest

from data.files import export
from data.store import log, pieces
from rules.errors import Refusal
from tests.cogs.gm.common import ARRIVAL, DIVERSION, STRICT, documents, exported, restore, ship, waiting
from tests.harness import Person, samples
from tests.harness.standin.world import USERS

SERIALS = itertools.count(1)


def on_disk(rig, text):
    return any(text.encode() in path.read_bytes() for path in rig.database.parent.glob("astrogator.db*"))


@pytest.fixture
def mark():
    """Text that no other test leaves in the database."""
    return f"quokka{next(SERIALS)}x"


@pytest.fixture
def zed(table, monkeypatch):
    """A player whom no other test knows."""
    name = f"zed{next(SERIALS)}-of-the-very-long-name"
    monkeypatch.setitem(USERS, name, str(777_000_000_000_000_000 + next(SERIALS)))
    return Person(table, name)


@pytest.fixture
def busy(desk):
    samples.play(
        desk,
        "ann> /crew add name:Véx astrogation:14",
        "gm> /ship add name:Ghost hidden:true",
        "gm> /gm request player:bob skill:12 hidden_modifier:2",
        f"ann> {DIVERSION}",
        f"gm> {STRICT}",
        "gm> /gm undo",
    )
    return desk


def zipped(**files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(f"{name}.json", content)
    return packed.getvalue()


@pytest.mark.parametrize(("elsewhere", "packed"), [(False, False), (True, False), (True, True)])
def test_an_import_gives_the_same_campaign_and_play_goes_on(busy, new_table, elsewhere, packed):
    content, target = exported(busy), new_table(read_log=False) if elsewhere else busy
    target.bob("/ship add name:Doomed")
    assert restore(target, zipped(campaign=content) if packed else content).public
    again = target.export()
    assert again["log"].pop()["command"] == "campaign import"
    expected = json.loads(content)
    if elsewhere:  # where its GM channel does not exist
        expected["documents"]["desk"] = [{"version": 1, "id": "0"}]
    for item in (*again["documents"]["pending"], *expected["documents"]["pending"]):
        if item["sort"] == "request":  # it falls due at once, to be posted again with buttons that work
            del item["due"]
    assert again == expected
    assert target.gm("/gm undo").refused and "Ghost" not in target.ann("/log")
    target.gm("/gm queue page:2")
    r = target.gm.click("Accept")
    assert "dust cloud" in r.seen_by("ann") and waiting(target) == ["request"]
    assert not elsewhere or not any("dust cloud" in m.text for m in busy.messages if m.visible_to("ann"))


def test_an_export_in_parts_is_imported_in_parts(table, monkeypatch):
    before = documents(table)["ship"]
    with monkeypatch.context() as patch:
        patch.setattr(export, "LARGEST_ATTACHMENT", len(zipped(campaign=exported(table))) * 2 // 3)
        first, second = table.gm("/campaign export").files.items()
    table.ann(ARRIVAL)
    assert table.gm("/campaign import", file=first).refused
    table.gm("/campaign import", file=first, part2=second)
    table.gm.click("Confirm")
    assert documents(table)["ship"] == before


def test_an_import_says_when_no_gm_is_left_to_ping(table, new_table):
    other = new_table(read_log=False)
    other.gm("/gm setup channel:gm-room")
    assert "/gm setup" in restore(other, exported(table))


def test_a_damaged_file_is_refused_whole(busy):
    good = exported(busy)

    def changed(path, value):
        whole = inner = json.loads(good)
        whole["documents"]["pending"].sort(key=lambda item: item["entries"])
        *way, last = (int(key) if key.isdigit() else key for key in path.split("."))
        for key in way:
            inner = inner[key]
        inner[last] = value
        return json.dumps(whole).encode()

    edits = [
        ("format", 4),
        ("format", 0),
        ("log", []),  # new entries would take the numbers of those that wait
        ("log.1.n", 1),
        ("log.0.options", {"deep": [[]]}),
        ("log.7.n", 2**53 - 1),
        ("documents.dragon", []),
        ("documents.system", []),
        ("documents.ship.0.name", ""),
        ("documents.ship.0.state.parts", {"warp": {}}),
        ("documents.ship.0.state.place", {"kind": "landed", "system": "s0", "velocity_kms": 900}),
        ("documents.setting.0.house_rules", {"trust": "blind"}),
        ("documents.pending.1.held.roll.result", {}),
        ("documents.pending.1.held.roll.kind", "dragon"),
        ("documents.pending.1.held.changes", [{"ref": "dragon:1"}]),
    ]
    files = {str(edit): changed(*edit) for edit in edits}
    junk = [b"", b"[]", b"\xff\xfe", b"[" * 5000, good[:-40], zipped(a=good)[:-9], zipped(a=good, b=good)]
    for label, content in (files | dict(enumerate(junk))).items():
        assert busy.gm("/campaign import", file=("campaign.json", content)).refused, label
    assert exported(busy) == good


@pytest.mark.parametrize("verb", ["import", "erase"])
def test_nothing_happens_until_it_is_confirmed_and_then_old_buttons_are_dead(busy, verb):
    content = exported(busy)
    asked = busy.gm(f"/campaign {verb}", **({"file": ("c.json", content)} if verb == "import" else {}))
    assert asked.private and exported(busy) == content
    assert busy.ann.press(asked.messages[0], asked.messages[0].buttons[0]["custom_id"]).refused
    busy.gm.click("Confirm")
    for r in (busy.gm.click("Accept"), busy.bob.click("Roll")):
        assert r.refused and "restored or erased" in r
    assert busy.gm.click("Confirm").refused


def test_erasure_leaves_nothing_on_the_disk_and_spares_other_servers(table, new_table, rig, zed, mark):
    other = new_table(read_log=False)
    other.ann("/ship add name:Merlin")
    zed(f"/ship add name:{mark}")
    traces = mark, zed.name, USERS[zed.name]
    assert all(on_disk(rig, text) for text in traces)
    samples.play(table, "gm> /campaign erase", "gm> click Confirm")
    assert not any(on_disk(rig, text) for text in traces)
    assert table.log() == [] and "Merlin" in other.ann("/ship list")


def forget(person):
    person("/campaign forget")
    assert not person.click("Confirm").refused


def test_a_player_erases_their_own_data(table, rig, zed):
    zed("/ship add name:Merlin")
    zed("/ship lock")
    zed("/crew add name:Io astrogation:25 station:astrogator")
    zed("/course plot name:Bolthole to:There distance:4")
    table.gm(f"/gm request player:{zed.name} skill:12")
    table.gm(f"/log player:{zed.name} ship:Merlin page:2")  # its button is too long, so is stashed
    table.gm(STRICT)
    zed("/crew edit name:Io piloting:12")
    samples.play(table, "gm> /gm queue page:2", "gm> click Reject")
    assert on_disk(rig, USERS[zed.name])
    forget(zed)
    assert not on_disk(rig, USERS[zed.name]) and not on_disk(rig, zed.name)
    assert "owner" not in ship(table, "Merlin") and "owner" in ship(table) and waiting(table) == []
    while not table.gm("/gm undo").refused:
        kept = json.dumps([documents(table)[kind] for kind in ("character", "course", "pending")])
        assert "Bolthole" not in kept and "Io" not in kept


@pytest.mark.parametrize("verb", ["share", "sell"])
def test_a_forgotten_name_leaves_the_stories_of_courses_too(table, rig, zed, verb):
    table.gm("/course add name:Bolthole from:Sol to:Vega hidden:true")
    assert not table.gm(f"/course {verb} course:Bolthole with:{zed.name}").refused
    forget(zed)
    assert not on_disk(rig, zed.name)


def test_a_mishap_on_a_forgotten_players_course_can_still_be_accepted(desk):
    desk.ann("/crew add name:Vex")
    desk.gm("/course add name:Bolthole from:Sol to:Vega distance:4 untested:true owner:Vex")
    desk.ann(DIVERSION.replace("Sol-Tau", "Bolthole"))
    forget(desk.ann)
    assert desk.gm.click("Accept").public


def test_trimming_keeps_the_newest_entries_and_the_campaign(table):
    whole = table.export()
    whole["log"] = [whole["log"][0] | {"n": n} for n in range(1, 121)]
    restore(table, json.dumps(whole).encode())
    assert table.gm("/campaign trim keep:121").refused
    assert "21" in table.gm("/campaign trim keep:100")
    table.gm.click("Confirm")
    assert [entry["n"] for entry in table.log()] == list(range(22, 123))
    assert documents(table)["ship"] == whole["documents"]["ship"]


@pytest.mark.parametrize("while_down", [False, True])
def test_a_server_that_removes_the_bot_is_erased_after_thirty_days(table, rig, mark, while_down):
    table.ann(f"/ship add name:{mark}")
    if while_down:
        table.server.joined = False
        rig.restart()
    else:
        table.remove_bot()
    rig.run(rig.bot.drain())
    rig.advance(days=29.9)
    assert on_disk(rig, mark)
    rig.advance(days=0.1)
    assert not on_disk(rig, mark)


def test_a_server_that_adds_the_bot_again_in_time_keeps_its_campaign(table, rig):
    table.remove_bot()
    rig.run(rig.bot.drain())
    rig.advance(days=29)
    table.add_bot()
    rig.run(rig.bot.drain())
    rig.advance(days=9)
    assert "Kestrel" in table.ann("/ship list")


def test_a_held_change_that_was_damaged_in_an_export_is_refused(table):
    samples.play(table, f"gm> {STRICT}", "ann> /crew add name:Iri station:pilot")
    campaign = table.export()
    changes = {
        change["new"]: change["patch"] for change in campaign["documents"]["pending"][0]["held"]["changes"]
    }
    changes[False]["locked"] = "teatime"
    restore(table, json.dumps(campaign).encode())
    assert "is damaged" in table.gm.click("Accept", on=table.gm("/gm queue"))
    changes[True]["name"] = ""
    assert "at pending 1" in table.gm("/campaign import", file=("c.json", json.dumps(campaign).encode()))


def long_campaign(table, story):
    whole = table.export()
    whole["log"] = [whole["log"][0] | {"n": n, "story": story} for n in range(1, 12)]
    return json.dumps(whole).encode()


def test_a_long_log_is_imported_and_erased_in_pieces(table, rig, mark, monkeypatch):
    monkeypatch.setattr(pieces, "MOST_ROWS", 3)
    monkeypatch.setattr("data.files.restore.PIECE_ROWS", 3)
    restore(table, long_campaign(table, mark))
    assert [entry["n"] for entry in table.log()] == list(range(1, 13))
    samples.play(table, "gm> /campaign erase", "gm> click Confirm")
    assert not on_disk(rig, mark)


def test_an_import_that_is_cut_short_changes_nothing_and_is_swept_up(table, rig, mark, monkeypatch):
    def until_the_disk_fills(rows, entries, save=log.restore):
        if entries[0][0] > 6:
            raise Refusal("The disk is full.")
        save(rows, entries)

    monkeypatch.setattr("data.files.restore.PIECE_ROWS", 3)
    monkeypatch.setattr(log, "restore", until_the_disk_fills)
    table.gm("/check skill:12")
    before = exported(table)
    assert "disk is full" in table.gm(
        "/campaign import", file=("c.zip", zipped(c=long_campaign(table, mark)))
    )
    assert exported(table) == before and on_disk(rig, mark)
    rig.advance(hours=1)
    assert exported(table) == before and not on_disk(rig, mark)
