import pytest

JUMP = '/jump course:Sol-Tau skill:14 dice:"3 3 4"'
SHIPS = ("Kestrel", "Merlin", "Raider")


def meant(result):
    return [name for name in SHIPS if name in result]


@pytest.fixture
def fleet(new_table):
    """Ann owns Kestrel, which is the table channel's ship, and Merlin. Bob owns Raider."""
    table = new_table(read_log=False)
    for owner, name in zip((table.ann, table.ann, table.bob), SHIPS, strict=True):
        owner(f"/ship add name:{name}")
    return table


@pytest.mark.parametrize(
    ("who", "where", "ships"),
    [
        ("ann", "table", ["Kestrel"]),
        ("ann", "thread", ["Kestrel"]),
        ("ann", "lounge", ["Kestrel", "Merlin"]),
        ("bob", "table", ["Raider"]),
        ("bob", "forum", ["Raider"]),
        ("referee", "table", ["Kestrel"]),
        ("referee", "forum", list(SHIPS)),
        ("gm", "thread", ["Kestrel"]),
        ("gm", "lounge", list(SHIPS)),
    ],
)
def test_which_ship_is_meant(fleet, who, where, ships):
    r = getattr(fleet, who)(JUMP, where=where)
    assert (meant(r), r.refused) == (ships, len(ships) > 1)


def test_a_gm_gets_the_channel_ship_and_not_their_own(table):
    table.ann("/ship add name:Kestrel")
    assert meant(table.gm("/ship show", where="lounge")) == ["Kestrel"]
    table.gm("/ship add name:Raider")
    assert meant(table.gm("/ship show")) == ["Kestrel"]


def test_use_sets_the_ship_of_a_channel_and_its_threads(fleet):
    fleet.ann("/ship use ship:Merlin", where="thread")
    fleet.bob("/ship use ship:Raider", where="forum")
    assert meant(fleet.ann("/ship show")) == ["Merlin"]
    assert meant(fleet.gm("/ship show", where="forum")) == ["Raider"]
    assert fleet.ann("/ship show", where="forum").refused


def test_a_locked_ship_obeys_only_its_owner_and_gms(fleet):
    def flies(person):
        return not person(f"{JUMP} ship:Kestrel").refused

    assert flies(fleet.bob)
    fleet.ann("/ship lock ship:Kestrel")
    assert [flies(person) for person in (fleet.ann, fleet.gm, fleet.bob, fleet.referee)] == [
        True,
        True,
        False,
        False,
    ]
    fleet.gm("/gm setup role:Referee")
    assert flies(fleet.referee)
    fleet.ann("/ship lock ship:Kestrel locked:false")
    assert flies(fleet.bob)


@pytest.mark.parametrize("edit", ["stardrive reach:5", "torch accel:2", "rename name:Mine", "lock", "retire"])
def test_only_the_owner_or_a_gm_edits_a_ship(fleet, edit):
    assert fleet.bob(f"/ship {edit} ship:Kestrel").refused
    assert fleet.ann(f"/ship {edit} ship:Kestrel").public
    assert fleet.gm(f"/ship {edit.replace('Mine', 'Ours')} ship:Raider").public


def test_a_fitting_changes_only_what_it_is_given(table):
    table.ann("/ship add name:Kestrel")
    assert all(
        stock in table.ann("/ship show stock:true") for stock in ("stock", "1,000 pc", "+8", "1 G", "140 cf")
    )
    for edit in ("stardrive reach:5.5", "stardrive size_mod:0", "torch fuel_spaces:2", "torch accel:0.5"):
        table.ann(f"/ship {edit}")
    r = table.ann("/ship show")
    assert all(text in r for text in ("5.5 pc", "+0", "volume 100", "0.5 G", "70 of 70 cf"))


def test_a_ship_starts_at_home_unless_told(table):
    assert "Sol" in table.ann("/ship add name:A")
    table.gm("/gm setup home:Vega")
    assert "Vega" in table.ann("/ship add name:B")
    assert "Tau Ceti" in table.ann("/ship add name:C at:tau")
    assert table.ann("/ship add name:D at:Atlantis").refused


def test_names_are_unique_but_may_be_respelled(fleet):
    assert fleet.bob('/ship add name:" KÉSTREL"').refused
    assert fleet.bob("/ship add", name="\u200b").refused
    assert fleet.bob("/ship rename name:merlin").refused
    assert fleet.ann("/ship rename name:KESTREL").public
    assert "KESTREL" in fleet.gm("/ship show")


def test_an_exact_name_wins_then_a_unique_prefix(fleet):
    fleet.bob('/ship add name:"Kestrel II"')
    assert "Kestrel II" not in fleet.bob("/ship show ship:kestrel")
    assert fleet.bob("/ship show ship:mer").public
    for text, hint in (("kes", "Kestrel II"), ("Merlni", "Merlin"), ("erlin", "Merlin")):
        r = fleet.bob(f"/ship show ship:{text}")
        assert r.refused and hint in r
    assert fleet.bob.suggest("/ship show ship:ERL") == ["Merlin"]


def test_an_exact_name_wins_even_if_it_ends_like_an_id(fleet):
    if not fleet.bob('/ship add name:"Tug #1.0"').refused:
        r = fleet.bob(JUMP, ship="Tug #1.0")
        assert "Tug #1.0" in r and not meant(r)


def test_a_retired_ship_is_out_of_play_until_it_is_brought_back(fleet):
    fleet.ann("/ship retire ship:Kestrel")
    assert meant(fleet.ann("/ship list")) == ["Merlin", "Raider"]
    assert meant(fleet.ann("/ship show")) == ["Merlin"]
    assert fleet.ann(f"{JUMP} ship:Kestrel").refused
    fleet.ann("/ship retire ship:Kestrel retired:false")
    assert fleet.ann(f"{JUMP} ship:Kestrel").public


def test_servers_are_separate(fleet, new_table):
    other = new_table()
    r = other.ann("/ship show ship:Kestral")
    assert r.refused and not meant(r)
    assert other.ann.suggest("/ship show ship:e") == []
    assert other.ann("/ship add name:Kestrel").logged[0]["n"] == 1
