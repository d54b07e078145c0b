import pytest

TEN = 'dice:"3 3 4"'


@pytest.mark.parametrize(
    ("school", "sector", "target", "malf"),
    [
        ("navigators", "Human", 15, 17),
        ("navigators", "Rim", 14, 16),
        ("calculators", "Ozrahdi", 15, 16),
        ("calculators", "Core Systems", 15, 16),
        ("calculators", "Human", 14, 16),
        ("spacing-guild", "Human", 14, 17),
    ],
)
def test_home_is_where_the_ship_starts(table, school, sector, target, malf):
    table.gm(f'/chart add name:Here sector:"{sector}"')
    table.gm("/course add name:Run from:Here to:There distance:400 sector:Beyond")
    table.ann("/ship add name:Kestrel at:Here")
    table.ann(f"/jump course:Run skill:14 school:{school} {TEN}").has(target=target, malf=malf)
    table.ann(f"/jump course:Run skill:14 school:{school} {TEN}").has(target=14)


@pytest.mark.parametrize(
    ("school", "target", "hours"),
    [("navigators", 9, 55), ("spacing-guild", 9, 82.5), ("steersmen", 11, 45), ("informal", 5, 75)],
)
def test_schools_count_for_new_and_improved_courses(table, school, target, hours):
    for line in ("plot name:New to:Sirius", "improve course:Sol-Tau aspect:malf"):
        table.gm(f"/course {line} skill:20 school:{school}").has(target=target, hours=hours)


@pytest.mark.parametrize("school", ["steersmen", "informal"])
def test_500_pc_counts_for_the_error_and_not_for_reach(kestrel, school):
    kestrel.ann(f"/jump course:Run skill:11 school:{school} {TEN}").has(target=10, miss_au=1.2)


def test_navigators_know_certified_courses_and_improved_copies_of_them(table):
    table.gm('/course plot name:New to:Sirius skill:20 dice:"3 3 4 4"')
    table.gm(f"/jump course:New skill:14 school:navigators {TEN}").has(malf=14)
    table.gm(f"/course improve course:Sol-Tau aspect:malf skill:22 {TEN}")
    table.gm(f"/jump course:Sol-Tau skill:14 school:navigators {TEN}").has(malf=18)


def test_a_gm_defines_changes_and_removes_schools(table):
    jump = f"/jump course:Sol-Tau skill:14 {TEN} school:"
    assert table.ann("/school define name:Corsairs").refused
    table.gm("/school define name:Corsairs home:Human malf:-2 time_factor:0.5")
    table.ann(jump + "corsairs").has(target=16, malf=14, prep_minutes=15)
    table.gm("/school define name:steersmen home:Human")
    table.ann(jump + "steersmen").has(target=16, miss_au=0.50365 * 0.4)
    table.gm("/school remove name:steersmen")
    table.ann(jump + "steersmen").has(target=15)
    table.gm("/school remove name:Corsairs")
    assert table.ann(jump + "corsairs").refused
    assert "Corsairs" not in table.ann("/school list")
