import pytest

HOVER, MILITARY = "commercial-hover", "military-hover"
EMITTERS = '/vehicle hit damage:0 system:"lift emitters" system_damage:2'


def test_the_builder_names_every_broken_limit(table, build):
    r = build(speed=9, armor=9)
    assert r.refused and "Speed 9" in r and "Armor 9" in r and "Stand-in" in r
    assert build(scale=5).refused and build(HOVER, clearance=50).refused
    r = build(terrain="dunes", power_hours=8)
    assert "dunes" in r and "8 h" in r
    assert table.ann("/vehicle mount name:Lance size:capital").refused
    assert table.bob("/vehicle remove vehicle:Mule").refused and "Mule" in table.bob("/vehicle list")
    table.ann("/vehicle remove vehicle:Mule")
    assert "Mule" not in table.bob("/vehicle list")


def test_only_a_military_vehicle_has_prize_value(table, build):
    assert "Prize Value" in build(MILITARY) and "Price" in build(name="Van", restricted=True)
    assert "Mule is not sold" in table.ann("/vehicle availability territory:frontier vehicle:Mule")
    assert "discouraged" in table.ann("/vehicle availability territory:caliphate")
    assert "4,850" in table.ann("/vehicle price points:37 rate:130")
    assert "53" in table.ann("/vehicle fire damage:4 successes:3 resistance:7")


def test_terrain_weather_gravity_and_handling_add_up(table, build):
    build(handling=1)
    r = table.ann("/vehicle drive terrain:mud weather:rain gravity:0.1 sharp:true result:s")
    for text in ("1 Boon: Handling", "Bane: mud", "Bane: rain", "1 Bane: low gravity", "nearest band"):
        assert text in r
    assert "halved" in table.ann("/vehicle drive gravity:4 result:s").has(speed=0)
    assert "Stand-in" in table.ann("/vehicle drive terrain:water result:s")
    assert table.ann("/ground liftloss cause:ecm").refused


def test_rollover_and_righting(table, build):
    build()
    table.ann("/vehicle drive sharp:true result:c").has(rolled_over=True, hull_damage=2)
    assert table.ann("/vehicle drive result:s").refused
    assert "average (2)" in table.ann("/ground brace occupants:2 result:s;f").has(hurt=1, wounds=3)
    table.ann("/ground right result:f").has(righted=False, minutes=60)
    table.ann("/ground right with:crane result:s").has(righted=True, minutes=10)
    table.ann("/vehicle drive result:s").has(success=True)


def test_clearance_firmware_signature_and_cover(table, build):
    assert "Sensors can see" in build(HOVER)
    behind = "/ground range horizontal:Short target:Mule cover:hard"
    assert "Bane" in table.ann(behind)
    assert table.ann("/ground hover clearance:4").refused and table.ann("/ground altitude to:Short").refused
    assert "warranty" in table.ann("/ground hover clearance:4 override:true")
    assert "plain view" in table.ann(behind)
    assert "no signature" in table.ann("/ground hover field:false")
    assert table.ann("/vehicle drive result:s").refused


def test_military_altitude_and_range(table, build):
    build(MILITARY)
    assert table.ann("/ground hover clearance:900").public and table.ann("/ground altitude to:Medium").refused
    table.ann("/ground altitude to:Short").has(cost=2, maneuvers=1)
    assert "Short range" in table.ann("/ground range horizontal:Engaged target:Mule")
    assert "Medium range" in table.ann("/ground range horizontal:Medium altitude:Medium")
    table.ann("/ground altitude to:Engaged").has(cost=1)


@pytest.mark.parametrize(("heat", "rests"), [(3, False), (4, True)])
def test_hot_weapons_rest(table, build, heat, rests):
    build()
    table.ann(f"/vehicle mount name:Gun heat:{heat}")
    table.ann("/ground shoot weapon:Gun")
    table.ann.click("End turn")
    assert table.ann("/ground shoot weapon:Gun").refused is rests
    table.ann("/ground turn")
    table.ann("/ground shoot weapon:Gun").has(round=3)


def test_named_systems_and_the_damage_track(table, build):
    build()
    table.ann("/vehicle hit damage:19 source:personal system:drive").has(hull_damage=0, system_damage=0)
    table.ann("/vehicle hit damage:20 source:personal system:drive system_damage:2").has(system_damage=2)
    assert "disabled" in table.ann("/vehicle drive result:s")
    table.ann("/vehicle hit damage:9").has(hull_damage=8, destroyed=False)
    table.ann("/vehicle hit damage:2").has(destroyed=True)
    table.ann("/vehicle repair")
    table.ann("/vehicle drive result:s")
    assert "crashes at Speed 2" in table.ann("/vehicle hit damage:0 system_damage:6")


def test_a_push_costs_the_target_its_move(table, build):
    build(), build(name="Van")
    table.ann("/ground push vehicle:Mule target:Van result:s").has(pushed=True, hull_damage=0)
    assert table.ann("/vehicle drive vehicle:Van result:s").refused
    table.ann.click("End the target's turn")
    assert table.ann("/vehicle drive vehicle:Van result:s").public


def test_a_crash_ignores_armor_and_straps_remove_a_bane(table, build):
    build(armor=2)
    assert "2 Bane" in table.ann("/ground crash speed:4 reflexes:2 preview:true")
    r = table.ann("/ground crash speed:4 strapped:true result:f").has(hull_damage=10, hurt=1)
    assert "1 Bane" in r and "not the book's: crash" in r


@pytest.mark.parametrize(("result", "caught"), [("s", True), ("f", False)])
def test_high_gravity_and_the_backup_mode(table, build, result, caught):
    build(HOVER, backup=True)
    r = table.ann(f"/vehicle drive gravity:2 result:ssc;{result}").has(lift_lost=True, speed=2)
    assert "Power Load" in r and ("wheels" in r) is caught
    assert table.ann("/vehicle drive result:s").refused is not caught


def test_dead_emitters_cannot_be_ignored(table, build):
    build(HOVER, backup=True)
    table.ann(EMITTERS)
    assert table.ann("/vehicle drive result:s").refused and table.ann("/ground hover field:false").refused
    assert "Drop onto the wheels" in table.ann("/vehicle show").buttons
    assert "Field on" not in table.ann("/ground liftloss cause:emitters result:s").buttons
    table.ann("/vehicle drive gravity:1.5 result:s").has(speed=1)


def test_a_long_drop_is_a_crash(table, build):
    build(MILITARY)
    table.ann("/ground hover clearance:5")
    assert "lift loss, crash" in table.ann("/ground liftloss cause:ecm")
    assert "Hovering at 1 m" in table.ann.click("Field on")


@pytest.mark.parametrize(
    "line",
    [
        "/ground liftloss",
        EMITTERS,
        "/vehicle hit damage:0 critical:true",
        "/vehicle hit damage:0 system_damage:6",
        '/vehicle drive weather:"wind shear" result:f',
    ],
)
def test_ways_to_fall_from_altitude(table, build, line):
    build(MILITARY)
    table.ann("/ground altitude to:Short")
    table.ann(line).has(descending=True)
    table.ann("/ground regain result:f").has(crashed=True)
    table.gm("/gm undo")
    table.ann("/ground regain result:s").has(descending=False, crashed=False)


def test_a_wreck_does_not_hover(table, build):
    build(MILITARY)
    table.ann("/ground altitude to:Short")
    assert "Hovering" not in table.ann("/vehicle hit damage:50")
    assert table.ann("/ground hover field:true").refused
    table.ann("/vehicle repair")
    table.ann.click("Field on").has(field=True)


def test_a_secret_drive_waits_for_the_reveal(table, build):
    build()
    assert "Rolled" not in table.gm("/vehicle drive sharp:true result:c secret:true").seen_by("ann")
    assert "Rolled" not in table.ann("/vehicle show") and table.ann("/vehicle repair").refused
    assert "Rolled over" in table.gm("/gm reveal").seen_by("ann")
