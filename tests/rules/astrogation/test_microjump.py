from fractions import Fraction

import icepool
import pytest

from rules.astrogation.checks import Task, judge
from rules.astrogation.house import STANDARD
from rules.astrogation.moves.microjumps import Skip, astrogator_task, drive_penalty, microjump_odds
from rules.astrogation.reach import burns_out, extension_percent
from rules.astrogation.schools import Astrogator, School, Technique
from rules.astrogation.ship import Stardrive


@pytest.mark.parametrize(
    ("reach", "penalty"), [(249.9, 0), (250, -1), (749, -1), (750, -2), (1249, -2), (1250, -3)]
)
def test_the_penalty_rounds_halves_up(reach, penalty):
    assert drive_penalty(Stardrive(reach=reach)) == penalty
    assert drive_penalty(Stardrive(reach=reach, microjump_only=True)) == 0


@pytest.mark.parametrize(("margin", "share"), [(5, "1/5"), (2, "1/2"), (1, 1), (0, 1), (-1, 1), (-2, 2)])
def test_the_margin_divides_or_multiplies_the_time(margin, share):
    assert Skip(margin, False).time_share == Fraction(share)


@pytest.mark.parametrize(
    ("levels", "make", "target"),
    [(0, None, 12), (0, "Human", 12), (0, "ozrahdi", 13), (4, None, 16), (5, None, 17), (6, None, 17)],
)
def test_technique_and_make(levels, make, target):
    school = School(microjump=1, microjump_make="Ozrahdi")
    who = Astrogator("Astrogation", 14, school, techniques={Technique.MICROJUMP: levels})
    assert astrogator_task(who, Stardrive(make=make), ()).target == target


def test_odds_agree_with_icepool():
    def skip(first, second):
        return min(12 - first, 6 - second), first >= 17 or second >= 16

    expected = icepool.map(skip, 3 @ icepool.d6, 3 @ icepool.d6)
    odds = microjump_odds((Task("Astrogation", 12), Task("Engineer", 6)), STANDARD)
    assert dict(odds) == {result: expected.probability(result) for result in expected}


@pytest.mark.parametrize(
    ("roll", "percent", "burnout"),
    [(3, 25, 0), (4, 25, 0), (5, 22.5, 0), (13, 2.5, 0), (14, 0, 0), (16, 0, 0), (17, 0, 1)],
)
def test_extending_reach(roll, percent, burnout):
    assert (extension_percent(judge(14, roll)), burns_out(judge(14, roll))) == (percent, burnout)
