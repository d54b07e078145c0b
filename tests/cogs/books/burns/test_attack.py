import pytest

ATTACK = "/burn attack ship:Kestrel target:Raider skill:2"


@pytest.fixture
def duel(kestrel):
    """Kestrel has Thrust 2 and 250 tons on Bob's Raider, so a hit does 4D."""
    kestrel.ann("/ship rocket tons:450 thrust:2")
    kestrel.bob("/ship add name:Raider")
    return kestrel


def test_opposed_and_unopposed_attacks(duel):
    for burns, (options, dice, damage, docking) in enumerate(
        [
            ("defender:0", "6 5 4 4 1 2 3 4", 10, False),
            ("defender:0", "5 5 4 4", 0, False),
            ("defender:0", "3 3 1 2 1 1 1 1", 4, False),
            ("evade:false", "5 5 2 2 2 2", 8, True),
            ("evade:false", "5 4", 0, True),
        ],
        1,
    ):
        r = duel.ann(f"{ATTACK} {options}", dice=dice).has(
            hit=damage > 0, damage=damage, docking_allowed=docking
        )
        r.has(velocity_kms=7.2 * burns, burns_left=10 - burns)
    assert "00:30" in duel.bob("/ship show ship:Raider")


def test_the_defender_chooses_by_button_across_a_restart(duel, rig):
    duel.bob("/crew add name:Oz ship:Raider station:pilot")
    duel.bob("/crew skill name:Oz skill:pilot-dm level:0")
    preview = duel.ann(f"{ATTACK} preview:true")
    assert "16.7% to hit if it holds course" in preview and "23.9% to hit if it evades" in preview
    asked = duel.ann(ATTACK)
    assert "Does Raider evade?" in asked.seen_by("bob") and duel.bob("/burn thrust").refused
    rig.restart()
    assert duel.ann.click("Hold course").refused
    assert "Oz's Pilot DM" in duel.bob.click("Evade").has(docking_allowed=False, burns_left=9)
    assert duel.bob.click("Hold course", on=asked).refused
    duel.gm("/gm undo")
    duel.ann(ATTACK)
    duel.bob.click("Hold course").has(docking_allowed=True, burns_left=9)


def test_a_ship_that_cannot_maneuver_cannot_evade(duel):
    duel.bob("/burn thrust burns:10").has(adrift=True)
    assert "cannot evade while it is adrift" in duel.ann(f"{ATTACK} defender:3")
    duel.ann(ATTACK).has(docking_allowed=True)


def test_an_unregistered_target(duel):
    line = '/burn attack target:Hulk skill:2 evade:false dice:"6 6"'
    assert "tons:" in duel.ann(line)
    duel.ann(f"{line} tons:5000").has(damage_dice=1)


def test_what_stops_an_attack(duel):
    for options in ("adjacent:false", "defender:1 evade:false", "evade:true preview:true", "thrust:3"):
        assert duel.ann(f"{ATTACK} {options}").refused
    duel.gm("/gm rule name:trust value:strict")
    assert "its crew will choose" in duel.ann(f"{ATTACK} evade:false")
    duel.gm("/gm set ship:Kestrel fuel:0")
    assert "fuel" in duel.ann(ATTACK)
    duel.gm('/gm move ship:Raider to:"Tau Ceti"')
    assert "Adjacent" in duel.ann(ATTACK)
