import pytest

from tests.cogs.gm.common import ARRIVAL


def test_the_timeline_is_by_date_and_for_its_reader(table):
    table.bob("/ship add name:Tern at:Vega")
    table.gm("/ship add name:Shrike hidden:true")
    table.ann("/wait days:10")
    table.gm("/gm event name:Ambush days:3 ship:Tern")
    table.gm("/gm event name:Customs at:Mars")
    gms = table.gm("/timeline")
    assert gms.private
    assert sorted(["Customs", "Kestrel", "Ambush", "Tern: Vega"], key=gms.text.index) == [
        *("Tern: Vega", "Ambush", "Kestrel", "Customs")
    ]
    for shown in (table.bob("/timeline"), table.gm("/timeline share:true")):
        assert shown.public and "Timeline: 11 Mar 2250" in shown and "Tern: Vega" in shown
        assert not any(secret in shown for secret in ("Ambush", "Customs", "Shrike"))


def test_the_timeline_is_paged(table):
    for day in range(1, 12):
        table.gm(f"/gm event name:Day{day} days:{day}")
    assert "Day11" not in table.gm("/timeline")
    assert "Day11" in table.gm.click("Next")


def test_the_timeline_shows_when_a_bar_runs_out(table):
    table.ann("/crew add name:Vex astrogation:14 station:astrogator")
    plotted = table.gm('/course plot name:Mine to:Vega dice:"6 6 6"')
    assert not plotted.refused, plotted
    table.ann("/wait days:1")
    bar = "Vex may try a failed plot again"
    assert bar in table.bob("/timeline")
    table.ann("/wait days:7")
    assert bar not in table.bob("/timeline")


def test_a_ship_waits_until_a_date_or_for_another(table):
    table.bob("/ship add name:Tern")
    assert "waits 10 d 6 h" in table.ann('/wait until:"2250-03-11 06:00"')
    assert "11 Mar 2250, 06:00" in table.bob("/wait for:Kestrel")
    assert table.bob("/wait for:Kestrel").refused


@pytest.mark.parametrize(
    "options", ["", "until:2250-02-01", "until:soon", "for:Kestrel", "for:Shrike", "days:1 until:2251-01-01"]
)
def test_a_bad_wait_is_refused(options, table):
    table.gm("/ship add name:Shrike hidden:true")
    table.gm("/wait days:5 ship:Shrike")
    refused = table.ann(f"/wait {options}")
    assert refused.refused and "6 Mar" not in refused


@pytest.mark.parametrize(
    "line",
    [
        f"{ARRIVAL} convoy:Tern",
        '/jump course:Sol-Tau skill:14 tow:Tern engineer:12 dice:"3 3 3 3 3 3 3 3 3"',
        '/burn attack target:Tern skill:1 defender:1 dice:"1 1 6 6"',
    ],
)
def test_acting_together_says_how_far_a_clock_moved(line, table):
    table.gm("/ship add name:Tern")
    table.gm("/gm rule name:tow-reach value:scale")
    table.gm("/ship stardrive ship:Kestrel reach:1400")
    table.gm("/wait days:2 ship:Kestrel")
    assert table.gm(f"{line} ship:Kestrel").seen_by("bob").count("Clocks catch up: Tern +2 d") == 1


def test_no_clock_is_mentioned_when_they_agree_or_one_is_hidden(table):
    table.gm("/ship add name:Tern")
    table.gm("/ship add name:Shrike hidden:true")
    table.gm("/wait days:2 ship:Shrike")
    jumped = table.gm(f"{ARRIVAL} ship:Kestrel convoy:Tern,Shrike")
    assert "Kestrel +2 d, Tern +2 d" in jumped and "catch up" not in jumped.seen_by("bob")


def test_the_timeline_has_a_voyages_end_for_those_who_know_its_goal(table):
    table.ann("/go to:Mars skill:14 pilot:14")
    assert "Kestrel ends its voyage to Mars" in table.bob("/timeline")
    table.gm("/course add name:Backdoor from:Sol to:Lair distance:5 hidden:true")
    table.gm("/go to:Lair skill:14 pilot:14")
    assert "to Lair" in table.gm("/timeline") and "voyage" not in table.bob("/timeline")


def test_the_timeline_has_the_next_recurring_charge(table):
    table.gm("/hold recurring item:credits amount:1200 days:30")
    table.ann("/wait days:40")
    assert "30 Apr 2250, 00:00\nKestrel pays 1,200 credits" in table.bob("/timeline")


def test_giving_says_how_far_a_clock_moved_and_a_halt_in_it_makes_no_money(table):
    table.bob("/ship add name:Tern")
    table.ann("/hold add item:credits amount:700")
    table.bob("/wait days:2")
    table.gm("/gm event name:Ambush days:1 ship:Kestrel stop:true")
    give = "/hold give item:credits amount:300 to:Tern"
    assert "halts after 1 d" in table.ann(give)
    table.gm.click("Discard the rest")
    assert "700" in table.ann("/hold show") and "300" not in table.bob("/hold show")
    assert table.ann(give).text.count("+1 d") == 1
    assert "300" in table.bob("/hold show")
