import pytest


@pytest.mark.parametrize("name", ["scout", "trader", "yacht", "patrol"])
def test_a_ready_made_ship_is_fitted_for_every_book(table, name):
    table.ann(f"/ship add name:Kestrel class:{name}")
    parts = table.export()["documents"]["ship"][0]["state"]["parts"]
    assert parts.keys() == {"stardrive", "torch", "rocket", "thrusters", "airframe", "hold"}
    for drive in ("torch", "rocket", "thrusters"):
        assert not table.ann(f"/go to:Mars drive:{drive} preview:true").refused


def test_a_saved_class_copies_fittings_and_can_be_removed(table):
    table.ann("/ship add name:Kestrel")
    table.ann("/ship stardrive reach:777 fingerprint:Lopsided")
    table.gm("/class save name:Cutter")
    table.bob("/ship add name:Copy class:cutter")
    shown = table.bob("/ship show")
    assert "777" in shown and "Lopsided" not in shown
    table.gm("/class remove name:Cutter")
    assert table.bob("/ship add name:Other class:cutter").refused
    assert table.gm("/class remove name:Scout").refused


def test_a_hidden_ships_class_is_hidden(table):
    table.gm("/ship add name:Shrike hidden:true")
    assert table.gm("/class save name:Corsair ship:Shrike").private
    assert "Corsair" not in table.ann("/class list")
    assert table.ann("/ship add name:Mine class:Corsair").refused
