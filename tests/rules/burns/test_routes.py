import math
import random
from itertools import pairwise

import pytest

from rules.burns.routes import fuel_on, hop_route
from rules.space.worlds import Chart, Hex, System, World


def at(name, column, row, **more):
    return System(id=name, name=name, hex=Hex(column=column, row=row), **more)


def mixed_chart(rng):
    """Hexes of two sectors, coordinates and bearings, and systems with several of them."""
    systems = []
    for n in range(9):
        system = System(id=f"s{n}", name=f"S{n}", zone=rng.choice([None, "green", "amber", "amber", "red"]))
        if rng.random() < 0.7:
            system.hex = Hex(column=rng.randrange(6), row=rng.randrange(5))
            system.sector = rng.choice("AAAAB")
        if rng.random() < 0.5:
            system.coordinates = (rng.uniform(-3, 3), rng.uniform(-2, 2), rng.uniform(-1, 1))
        if n and rng.random() < 0.2:
            system.bearings = {f"s{rng.randrange(n)}": rng.uniform(0.1, 4)}
        systems.append(system)
    return systems


def every_way(systems, way, goal, rating):
    for system in systems:
        if system not in way and 0 < (way[-1].distance_to(system) or 0) <= rating:
            if system is goal:
                yield [*way, goal]
            elif system.zone != "red":
                yield from every_way(systems, [*way, system], goal, rating)


def test_it_agrees_with_brute_force():
    lengths = set()
    for seed in range(200):
        rng = random.Random(seed)
        systems, rating = mixed_chart(rng), rng.choice([1, 2, 2, 3])
        start, goal = rng.sample(systems, 2)
        dry = {system.id for system in systems if rng.random() < 0.5}

        def cost(way, dry=dry):
            parsecs = sum(math.ceil(a.distance_to(b)) for a, b in pairwise(way))
            return len(way), sum(system.id in dry for system in way[1:-1]), parsecs

        ways = list(every_way(systems, [start], goal, rating))
        found = hop_route(
            lambda _, s=systems: s, start, goal, rating, lambda system, dry=dry: system.id not in dry
        )
        assert (found in ways and cost(found) == min(map(cost, ways))) if ways else found == [], seed
        lengths.add(len(found))
    assert lengths >= {0, 2, 3, 4, 5}


def test_a_distance_that_rounds_down_to_the_rating_is_in_range():
    a, b = (System(id=id, name=id, coordinates=(x, 0, 0)) for id, x in (("a", -0.001), ("b", 2.002)))
    assert hop_route(lambda _: [a, b], a, b, 2) == [a, b]
    assert hop_route(lambda _: [a, b], a, b, 0) == []
    assert hop_route(lambda _: [a, b], a, a, 0) == [a]


def test_deep_space_is_no_stop():
    a, b, c = at("a", 1, 1), at("b", 1, 2, status="deep space"), at("c", 1, 3)
    assert hop_route(lambda _: [a, b, c], a, c, 1) == []
    assert hop_route(lambda _: [a, c], b, c, 1) == [b, c]


@pytest.mark.parametrize(
    ("port", "giants", "fuel"),
    [
        (None, None, True),
        ("D", 0, True),
        ("X", 1, True),
        ("E", 0, False),
        ("X", None, False),
        (None, 0, False),
    ],
)
def test_where_there_is_fuel(port, giants, fuel):
    system = at("a", 1, 1, gas_giants=giants)
    assert fuel_on(Chart([system], [World(id="w", name="W", system="a", port_class=port)]))(system) is fuel


@pytest.mark.parametrize("rating", [2, 6])
def test_a_sector_is_crossed_without_measuring_every_pair(rating, monkeypatch):
    hexes = sorted(random.Random(1).sample([(c, r) for c in range(1, 33) for r in range(1, 41)], 439))
    systems, measured, measure = [at(f"s{n}", *hex) for n, hex in enumerate(hexes)], [], System.distance_to
    monkeypatch.setattr(System, "distance_to", lambda a, b: measured.append(1) or measure(a, b))
    assert len(hop_route(lambda _, s=systems: s, systems[3], systems[-4], rating)) > 5
    assert len(measured) < 439**2 / 10
