import math
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.astrogation.routes import Network, narrowest_gap

SYSTEMS = st.sampled_from("ABCDEF")
CHANCES = st.sampled_from([Fraction(n, 216) for n in (0, 20, 108, 181, 206, 216)])
# A course's two ends, and its chance from each, since a school's home sector helps only one way.
COURSES = st.lists(
    st.tuples(SYSTEMS, SYSTEMS, CHANCES, CHANCES).filter(lambda c: c[0] != c[1]), min_size=5, max_size=12
)


def chance(start, course):
    return course[2 if start == course[0] else 3]


def chart(courses):
    return Network((*course, course) for course in courses)


def every_way(courses, here, goal, behind=""):
    """The number of jumps and the chance of each way that visits no system twice."""
    if here == goal:
        yield 0, Fraction(1)
        return
    for course in courses:
        there = course[here == course[0]]
        if here in course[:2] and there not in behind and chance(here, course):
            for jumps, rest in every_way(courses, there, goal, behind + here):
                yield jumps + 1, rest * chance(here, course)


@settings(max_examples=300)
@given(COURSES, st.booleans())
def test_a_way_is_the_best_of_every_way(courses, fewest):
    way = chart(courses).way("A", "B", fewest_jumps=fewest)
    ways = list(every_way(courses, "A", "B"))
    assert (way is not None) == bool(ways) == ("B" in chart(courses).around("A", outward=True))
    assert bool(ways) == ("A" in chart(courses).around("B", outward=False))
    if way:
        assert ["A", *(hop.end for hop in way)] == [*(hop.start for hop in way), "B"]
        assert all({hop.start, hop.end} == set(hop.course[:2]) for hop in way)
        best = min(ways, key=lambda w: (w[0], -w[1]) if fewest else (-w[1], w[0]))
        assert (len(way), math.prod(chance(hop.start, hop.course) for hop in way)) == best


@pytest.mark.parametrize(
    ("at", "gap"), [({"A": 0, "B": 4, "Y": 5, "Z": 9}, ("B", "Y", 1)), ({}, ("A", "Z", None))]
)
def test_the_gap_is_the_narrowest_or_else_the_whole_journey(at, gap):
    assert narrowest_gap("AB", "ZY", lambda a, b: abs(at[a] - at[b]) if at else None) == gap
