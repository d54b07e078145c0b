"""The house rule `stations:each`."""

import json

import pytest

from bot.catalog import CATALOG
from bot.engine.skills import skill_options
from bot.play.judging import Play
from tests.harness import samples

JUMP = "/jump course:Sol-Tau"
CREW = (
    "ann> /ship add name:Kestrel",
    "ann> /crew add name:Iri astrogation:16 station:astrogator",
    "bob> /crew add name:Oz piloting:14 station:pilot",
)
EACH = "gm> /gm rule name:stations value:each"
THIRD = "referee> /crew add name:Tam engineer:12 station:engineer"
MOVES = [
    verb
    for verb, command in CATALOG.commands.items()
    if command.slash and isinstance(CATALOG.handlers[verb], Play) and skill_options(command)
]


@pytest.fixture
def table(table):
    samples.play(table, *CREW, EACH)
    return table


def queued(table):
    return [item["sort"] for item in table.export()["documents"]["pending"]]


def state(table):
    return table.export()["documents"]["ship"][0]["state"]


def pinged(table, result):
    content = " ".join(message.payload.get("content") or "" for message in result.messages)
    return {each["name"] for each in table.export()["documents"]["person"] if f"<@{each['user']}>" in content}


def test_it_waits_for_each_other_player_and_names_every_roller(table, rig):
    samples.play(table, THIRD)
    before, call = state(table), table.ann(JUMP)
    assert pinged(table, call) == {"bob", "referee"}
    assert "press Roll" in table.ann("/wait hours:1")
    assert "for bob alone" in table.ann.click("Roll for Oz")
    assert table.bob.click("Roll for Oz").buttons == ["Roll for Tam"]
    assert table.bob.click("Roll for Oz", on=call).refused
    assert state(table) == before
    rig.restart()
    result = table.referee.click("Roll for Tam", on=call)
    assert "Rolled by Iri, Oz and Tam" in result.seen_by("ann")
    assert result.height <= 9
    assert (result.logged[0]["command"], result.logged[0]["person"]) == ("jump", call.logged[0]["person"])
    assert table.referee.click("Roll for Tam").refused  # on the other card
    assert queued(table) == []


@pytest.mark.parametrize("verb", MOVES)
def test_every_move_comes_out_as_it_would_under_lead(new_table, rig, verb):
    sheet = [
        f"bob> /crew skill name:Oz skill:{skill.key} level:{min(skill.high // 3, 14 if skill.low else 60)}"
        for skill in set(skill_options(CATALOG.commands[verb]).values())
    ]
    endings = []
    for rule in ("lead", "each"):
        table = new_table(read_log=False)
        rig.seed(1)
        samples.play(table, *samples.STAGE, *samples.FIRST.get(verb, ()))
        samples.play(table, "ann> /crew remove name:Vex", "bob> /crew add name:Oz ship:Kestrel", *sheet)
        table.gm(f"/gm rule name:stations value:{rule}")
        skills = skill_options(CATALOG.commands[verb])
        options = samples.usual(verb, rig.commands[verb])
        rig.seed(2)
        first = table.gm.command(verb, {name: value for name, value in options.items() if name not in skills})
        if "Roll for Oz" in first.buttons:
            assert rule == "each"
            assert "Rolled by Oz" in table.bob.click("Roll for Oz").seen_by("gm")
        else:
            assert rule == "lead" or "stands in" not in first
        last = table.log()[-1]
        endings.append(
            (last["command"], {k: v for k, v in last["facts"].items() if k not in ("entry", "value")})
        )
    assert endings[0] == endings[1]


@pytest.mark.parametrize(
    ("steps", "line"),
    [
        ([], JUMP + ' dice:"3 3 4"'),
        ([], JUMP + " pilot:10"),
        (["gm> /gm rule name:mishap-wait value:none"], JUMP),
        (["bob> /crew remove name:Oz", "gm> /crew add name:Bot piloting:12 station:pilot"], JUMP),
        (["gm> /crew edit name:Oz player:ann"], JUMP),
    ],
)
def test_what_rolls_at_once(table, steps, line):
    samples.play(table, *steps)
    assert "target" in table.ann(line).facts
    assert queued(table) == []


def test_a_preview_calls_nobody_until_it_is_rolled(table):
    assert table.ann(JUMP + " preview:true").logged == []
    assert pinged(table, table.ann.click("Roll it")) == {"bob"}


def test_secret_rolls_hidden_ships_and_the_gms_channel_call_nobody(table):
    table.gm("/gm setup channel:gm-room")
    assert pinged(table, table.gm(JUMP + " secret:true")) == set()
    assert queued(table) == ["secret"]
    table.gm("/gm discard")
    assert "target" in table.gm("/jump course:Sol-Tau skill:30", where="gm-room").facts
    table.gm("/gm undo")
    table.gm("/gm hide ship:Kestrel")
    assert table.gm(JUMP + " skill:30").seen_by("bob") == ""
    assert "call" not in queued(table)


def test_whoever_presses_learns_nothing_of_a_private_course(table):
    table.gm("/course add name:Bolthole from:Sol to:There distance:1 owner:Iri")
    steps = [table.ann("/jump course:Bolthole"), table.bob("/ship show"), table.bob.click("Roll for Oz")]
    assert steps[-1].logged[0]["command"] == "jump"
    for step in (*steps, table.bob("/log")):
        assert "Bolthole" not in step.seen_by("bob")


def test_a_gms_command_lends_the_presser_no_secrets(table):
    table.gm("/course add name:Backdoor from:Sol to:Nowhere distance:1 hidden:true")
    table.gm("/jump course:Backdoor")
    table.ann.click("Roll for Iri")
    result = table.bob.click("Roll for Oz")
    assert result.logged[0]["command"] == "jump"
    assert not [word for word in ("Backdoor", "Nowhere") if word in result or word in table.bob("/log")]


def test_it_rolls_by_itself_where_it_was_called(table, rig):
    table.ann(JUMP, where="thread")
    assert not rig.advance(hours=11.9).messages
    (post,) = rig.advance(hours=0.1).messages
    assert post.where == "thread"
    assert "without waiting for bob" in post.text


def test_the_gm_rolls_it_now_or_discards_it(table):
    samples.play(table, THIRD)
    before = state(table)
    table.ann(JUMP)
    assert "withdrew" in table.gm.click("Discard", on=table.gm("/gm queue")).seen_by("bob")
    assert table.bob.click("Roll for Oz").refused
    assert state(table) == before
    table.ann(JUMP)
    queue = table.gm("/gm queue")
    table.bob.click("Roll for Oz")
    assert "without waiting for referee" in table.gm.click("Roll it now", on=queue).seen_by("bob")


@pytest.mark.parametrize("presses", [0, 1, 2])
def test_one_undo_takes_back_the_whole_roll(table, presses):
    samples.play(table, THIRD)
    before = state(table)
    table.ann(JUMP)
    for player, name in [(table.bob, "Oz"), (table.referee, "Tam")][:presses]:
        player.click(f"Roll for {name}")
    table.gm("/gm undo")
    assert (state(table), queued(table)) == (before, [])


def test_whoever_called_can_take_it_back(table):
    table.ann(JUMP)
    table.ann.click("Undo")
    assert queued(table) == []


def test_a_mishap_goes_on_to_the_gm_and_is_undone_with_the_call(table, rig):
    table.gm("/gm setup channel:gm-room")
    table.gm("/course add name:Murk from:Sol to:There distance:1 malf:3")
    before = state(table)
    table.ann("/jump course:Murk", where="thread")
    rig.advance(hours=12)
    assert queued(table) == ["mishap"]
    assert "thread" in [message.where for message in table.gm.click("Accept").messages]
    table.gm("/gm undo")
    assert (state(table), queued(table)) == (before, [])


def test_it_survives_an_export(table, new_table):
    table.ann(JUMP)
    other = new_table()
    other.gm("/campaign import", file=("campaign.json", json.dumps(table.export()).encode()))
    other.gm.click("Confirm")
    other.bob("/ship show")
    assert other.bob.click("Roll for Oz").logged[0]["command"] == "jump"
    other.gm("/gm undo")
    assert queued(other) == []


def test_one_that_can_no_longer_be_made_frees_the_ship(table):
    table.ann(JUMP)
    table.ann("/crew remove name:Iri")
    assert "called off" in table.bob.click("Roll for Oz").seen_by("ann")
    assert table.ann("/wait hours:1").public


@pytest.mark.parametrize(("leaver", "jumps"), [("ann", 1), ("bob", 2)])
def test_nothing_waits_for_a_player_who_is_forgotten(table, rig, leaver, jumps):
    table.ann(JUMP)
    getattr(table, leaver)("/campaign forget")
    getattr(table, leaver).click("Confirm")
    rig.advance(seconds=5)
    assert queued(table) == []
    assert [entry["command"] for entry in table.log()].count("jump") == jumps


def test_a_target_that_has_answered_waits_too(table):
    table.bob("/crew skill name:Oz skill:pilot-dm level:1")
    table.referee("/ship add name:Raider")
    table.ann("/burn attack target:Raider")
    table.referee.click(next(label for label in table.gm("/gm queue").buttons if "vade" not in label))
    assert "press Roll" in table.referee("/wait hours:1")
    assert table.bob.click("Roll for Oz").logged[0]["command"] == "burn attack"


def test_the_panel_shows_who_is_aboard_and_offers_the_rolls(table):
    table.ann("/crew add name:Cook")
    table.ann(JUMP)
    panel = table.bob("/bridge")
    assert "Aboard: Cook" in panel
    assert table.bob.click("Roll for Oz", on=panel).logged[0]["command"] == "jump"
