import pytest

from rules.surface import building, damage, driving
from rules.surface.design import Design, Kind, Mount
from rules.surface.driving import Going
from rules.surface.pools import net

MULE = {"scale": 2, "speed": 2, "armor": 1, "hull": 6, "system": 6}


def rising(values):
    values = list(values)
    return values == sorted(values)


def test_the_stand_ins_are_monotonic(tables):
    assert tables.difficulty == {"easy": 1, "average": 2, "hard": 3, "daunting": 4, "formidable": 5}
    for tiers in tables.limits.values():
        ranked = [tiers[tier].model_dump().values() for tier in ("civilian", "professional", "military")]
        assert all(map(rising, zip(*ranked, strict=True)))
    for tier in tables.limits[1]:
        for stat in ("armor", "hull", "system", "hardpoints"):
            assert rising(getattr(tables.limits[scale][tier], stat) for scale in (1, 2, 3, 4))
    for column in ("hull", "banes", "wounds", "strain"):
        assert rising(getattr(row, column) for row in tables.crash)
    air = [tables.entry.atmospheres[name] for name in ("thin", "standard", "dense")]
    for ladder in (air, tables.landing.check_by_scale, [row.difficulty for row in tables.crash]):
        assert rising(tables.difficulty[name] for name in ladder)
    crashes = {speed: damage.crash_at(speed, tables).hull for speed in range(9)}
    assert rising(row.hull + crashes.get(row.crash_speed, 0) for row in tables.lift_loss)
    assert rising(tables.rates.by_scale.values()) and rising(row.banes for row in tables.cover.values())


def test_the_stand_ins_respect_what_is_known(tables):
    assert [band.name for band in tables.bands[:2]] == ["Engaged", "Short"]
    assert not any(
        tables.terrain[n].hover for n in ("water", "mud", "ice", "rubble", "broken decking", "rough")
    )
    assert tables.terrain["deep space"].hover > 0 == tables.terrain["gravity well"].ground
    assert 0 < tables.weather["high wind"].military < tables.weather["high wind"].commercial
    assert tables.cover["hard"].height_m < tables.clearance.commercial_m
    assert not any(building.broken_limits(design, tables) for design in tables.samples.values())


@pytest.mark.parametrize("stat", ["speed", "handling", "armor", "hull", "system"])
def test_each_limit_holds_and_a_signature_stretches_it(tables, stat):
    most = getattr(tables.limits[2]["civilian"], stat)

    def broken(value, **more):
        return " ".join(building.broken_limits(Design(**MULE | {stat: value} | more), tables)).lower()

    assert not broken(most) and stat in broken(most + 1)
    assert not broken(most + 1, signature=stat) and broken(most + 2, signature=stat)


@pytest.mark.parametrize(
    ("sizes", "tier", "fault"),
    [
        ("light light", "civilian", None),  # Scale 3's two, where Scale 2 has one
        ("light light light", "military", "3 mounts"),
        ("light medium", "military", None),
        ("medium medium", "military", "oversized"),
        ("heavy", "military", "oversized"),
        ("light medium", "civilian", "hardpoint"),
    ],
)
def test_mounts(tables, sizes, tier, fault):
    design = Design(**MULE, tier=tier, mounts=[Mount(name="Gun", size=size) for size in sizes.split()])
    assert [fault in line for line in building.broken_limits(design, tables)] == ([True] if fault else [])


@pytest.mark.parametrize(
    ("sums", "price"), [((37, 130), 4850), ((10, 5), 50), ((1, 51), 100), ((10, 50, 1.1), 550)]
)
def test_prices_round_up_to_fifty(sums, price):
    assert building.price(*sums) == price


@pytest.mark.parametrize(
    ("g", "speed", "banes"),
    [(0.1, 3, 1), (0.8, 3, 1), (0.81, 3, 0), (1.19, 3, 0), (1.2, 2, 0), (1.99, 2, 0), (2, 1, 0), (9, 1, 0)],
)
def test_gravity_troubles_only_ground_vehicles(g, speed, banes):
    ground, hover = (Going(kind, driving.gravity_band(g), True) for kind in (Kind.GROUND, Kind.MILITARY))
    assert (ground.speed(3), ground.gravity_banes, hover.speed(3), hover.gravity_banes) == (
        speed,
        banes,
        3,
        0,
    )
    assert hover.loses_lift(net("ssc")) is (g >= 2) and not hover.loses_lift(net("f"))
    assert not ground._replace(sharp=False).gravity_banes and not hover.rolls_over(net("c"))


@pytest.mark.parametrize(
    ("how", "rolls"), [({}, []), ({"sharp": True}, ["c"]), ({"collision": True}, ["c", "ssc"])]
)
def test_rollover(how, rolls):
    going = Going(Kind.GROUND, driving.Gravity.NORMAL, **how)
    assert [symbols for symbols in ("s", "f", "c", "ssc") if going.rolls_over(net(symbols))] == rolls


@pytest.mark.parametrize(
    ("hit", "hull"),
    [
        ((36, 1, 3, True), 2),
        ((19, 1, 0, True), 0),
        ((20, 1, 0, True), 1),
        ((19, 1, 50, True), 1),
        ((1, 3, 0, False), 0),
    ],
)
def test_damage_to_a_vehicle(hit, hull):
    assert damage.hull_damage(*hit) == hull


@pytest.mark.parametrize(
    ("shot", "harm"), [((4, 3, 7), 53), ((4, 1, 0), 40), ((4, 0, 0), 0), ((1, 1, 30), 0)]
)
def test_damage_to_a_character(shot, harm):
    assert damage.against_character(*shot) == harm
