import pytest

TEN = 'dice:"3 3 4"'


def test_a_full_crew_needs_only_the_course(table):
    table.ann("/ship add name:Kestrel")
    table.ann("/crew add name:Iri astrogation:14 school:navigators station:astrogator")
    table.bob("/crew add name:Oz piloting:12 station:pilot")
    table.gm("/crew add name:Hob engineer:9 station:engineer")
    table.bob('/jump course:Sol-Tau dice:"3 3 4 1 1 1 4 4 4"').has(target=14 + 1 + 1 + 2 - 1, malf=17)
    assert "An NPC" in table.ann("/crew show name:Hob")
    assert "Pilot of Kestrel" in table.ann("/crew list")


@pytest.mark.parametrize(
    "line",
    [
        "/crew edit name:Iri astrogation:3",
        "/crew skill name:Iri skill:piloting level:3",
        "/crew technique name:Iri condition:reach levels:1",
        "/crew assign name:Iri station:pilot",
        "/crew assign name:Iri station:astrogator leave:true",
        "/crew remove name:Iri",
    ],
)
def test_a_character_obeys_their_player_and_gms(kestrel, line):
    kestrel.ann("/crew add name:Iri astrogation:14 station:astrogator")
    assert kestrel.bob(line).refused
    assert kestrel.gm(line).logged


def test_a_character_belongs_to_one_server(table, new_table):
    table.ann("/crew add name:Iri")
    assert new_table().ann("/crew show name:Iri").refused


def test_a_typed_skill_wins_unless_trust_is_strict(kestrel):
    kestrel.ann("/crew add name:Iri astrogation:14 station:astrogator")
    kestrel.ann("/ship stardrive reach:1000")
    kestrel.ann(f"/jump course:Run skill:16 {TEN}").has(target=15)
    kestrel.gm("/gm rule name:trust value:strict")
    assert kestrel.ann("/jump course:Run skill:16").refused
    kestrel.ann("/jump course:Run").has(target=14 - 1 - 2)


@pytest.mark.parametrize(
    "leave",
    [
        "/crew assign name:Iri leave:true ship:Kestrel",
        "/crew assign name:Iri station:pilot ship:Skiff",
        "/crew remove name:Iri",
    ],
)
def test_someone_who_has_left_the_ship_lends_no_skill(kestrel, leave):
    kestrel.ann("/crew add name:Iri astrogation:14 station:astrogator")
    kestrel.ann("/ship add name:Skiff")
    kestrel.ann(leave)
    r = kestrel.ann("/jump course:Run ship:Kestrel")
    assert r.refused and "skill:" in r


@pytest.mark.parametrize(
    ("condition", "line", "target"),
    [
        ("reach", "/jump course:Run", 20),
        ("off-window", "/jump course:Run off_window:8", 19),
        ("blind", "/blindjump course:Run", 14),
        ("plotting", "/course improve course:Run aspect:malf", 13),
        ("microjump", "/microjump distance:1 engineer:12", 23),
    ],
)
def test_techniques_stop_at_their_ceilings(kestrel, condition, line, target):
    kestrel.ann("/crew add name:Iri astrogation:20 station:astrogator")
    kestrel.ann(f"/crew technique name:Iri condition:{condition} levels:9")
    kestrel.gm(f"{line} {TEN}").has(target=target)
