import pytest

JUMP = '/jump course:Sol-Tau skill:14 dice:"3 3 4"'


def campaign(table):
    """All that the export holds, but for the log."""
    return {key: value for key, value in table.export().items() if key != "log"}


@pytest.fixture
def table(new_table):
    table = new_table(read_log=False)
    table.gm("/check skill:10")
    table.ann("/ship add name:Kestrel")
    return table


@pytest.mark.parametrize(
    "lines",
    [
        [JUMP],
        ['/jump course:Sol-Tau skill:14 dice:"6 6 4 2 1"'],
        ['/jump course:Sol-Tau skill:14 dice:"6 6 6 1"'],
        [f"{JUMP} secret:true"],
        [f"{JUMP} secret:true", "/gm reveal"],
        ['/jump course:Sol-Tau skill:14 dice:"6 6 4 2 1" secret:true', "/gm reveal"],
        ["/ship add name:Merlin"],
        ["/ship stardrive reach:5"],
        ["/ship retire"],
        ["/course add name:Run from:Here to:There distance:1"],
        ["/course remove course:Sol-Tau"],
        ["/chart remove system:Vega"],
        ["/chart clear"],
        ["/gm setup home:Vega"],
    ],
    ids=" then ".join,
)
def test_one_undo_restores_the_campaign(table, lines):
    before = campaign(table)
    for line in lines:
        table.gm(line)
    assert campaign(table) != before
    table.gm("/gm undo")
    assert campaign(table) == before


def test_undo_goes_back_again_and_again_and_the_log_keeps_everything(table):
    table.ann(JUMP)
    assert table.ann("/gm undo").refused
    assert [table.gm("/gm undo").refused for _ in range(4)] == [False, False, False, True]
    assert "Kestrel" not in table.ann("/ship list")
    commands = ["check", "ship add", "jump", *["gm undo"] * 3]
    assert [(entry["n"], entry["command"]) for entry in table.log()] == list(enumerate(commands, 1))


def test_undoing_one_ship_leaves_the_others(table):
    table.bob("/ship add name:Raider")
    table.ann(JUMP)
    table.bob(JUMP)
    table.gm("/gm undo ship:Kestrel")
    assert "Tau Ceti" not in table.ann("/ship show")
    assert "Tau Ceti" in table.bob("/ship show")


def test_undo_is_refused_when_something_later_depends_on_it(table):
    table.ann('/jump course:Sol-Tau skill:14 dice:"6 6 6 1 1"')
    table.bob("/ship add name:Raider at:Uncharted")
    before = table.export()
    r = table.gm("/gm undo ship:Kestrel")
    assert r.refused and "ship add" in r
    assert table.export() == before


def test_undo_never_gives_two_ships_one_name(table):
    table.ann("/ship rename name:Merlin")
    table.bob("/ship add name:Kestrel")
    assert table.gm("/gm undo ship:Merlin").refused


def test_undoing_a_secret_roll_tells_players_nothing_of_it(table):
    table.gm(f"{JUMP} secret:true")
    r = table.gm("/gm undo")
    assert "Tau Ceti" in r and "Tau" not in r.seen_by("ann")
    assert table.gm("/gm reveal").refused
    assert table.ann(JUMP).public


def test_a_change_made_while_a_roll_is_held_outlives_its_reveal_and_undo(table):
    table.gm(f"{JUMP} secret:true")
    table.ann("/ship rename name:Merlin")
    for line, where in (("/gm reveal", "Tau Ceti"), ("/gm undo", "Sol")):
        table.gm(line)
        r = table.ann("/ship show ship:Merlin")
        assert r.public and where in r
