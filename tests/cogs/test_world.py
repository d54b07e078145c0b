"""`/world`: a world is entered once, and every book reads it."""

import pytest

from data import starter
from data.surface_tables import parse_tables
from rules.space.profiles import implied_by
from rules.space.worlds import AIRLESS
from tests.harness import samples

OSTRAVA = '/world set name:Ostrava system:Vega uwp:B867564-9 note:"Fog over the docks"'


def test_a_profile_fills_in_what_was_not_typed(table):
    table.gm(OSTRAVA + " gravity:0.7 port:D orbit:4")
    shown = table.ann("/world show name:ostrava")
    assert "14.89 km/s, 0.7 G, 12,800 km across, standard air" in shown and "Class D port: fuel only" in shown


def test_every_atmosphere_digit_is_one_that_a_landing_knows():
    known = {AIRLESS, *parse_tables(starter.read_text("surface.toml")).entry.atmospheres}
    assert {implied_by(f"A8{digit}0000-0")["atmosphere"] for digit in "0123456789ABCDEF"} <= known
    assert implied_by("???????-?") == {}


def test_a_velocity_follows_the_orbit_until_one_is_typed(table):
    table.gm(OSTRAVA)
    table.gm("/world set system:Vega name:Ostrava orbit:4")
    assert "14.89 km/s" in table.ann("/world show name:Ostrava")
    table.gm("/world set name:Ostrava velocity:20")
    assert "20 km/s" in table.gm("/world set name:Ostrava orbit:9")
    assert len([w for w in table.export()["documents"]["world"] if w["name"] == "Ostrava"]) == 1


def test_every_book_reads_its_numbers(table):
    samples.play(table, f"gm> {OSTRAVA}", "ann> /ship add name:Kestrel at:Vega")
    assert not table.ann("/maneuver kind:transfer body:Ostrava skill:60 preview:true").refused
    assert "standard air" in table.ann("/land entry skill:3 pilot:3 preview:true")
    table.ann("/burn trip").has(hours=33.222)


@pytest.mark.parametrize(
    "trip", ['/transit to:Moon skill:14 pilot:14 dice:"3 3 3 3 3 3"', "/burn trip to:Moon"]
)
def test_an_arrival_shows_the_note_and_never_the_gms(table, trip):
    samples.play(table, "gm> /world set name:Moon note:Dusty gm_note:Haunted", "ann> /ship add name:Kestrel")
    arrival = table.ann(trip)
    assert arrival.public and "Dusty" in arrival and "Haunted" not in arrival and arrival.height <= 9
    assert "Dusty" not in table.ann("/wait days:1")
    assert table.gm("/burn trip to:Earth burns:1").public


def test_a_gms_note_is_typed_and_read_in_private(table):
    typed = table.gm("/world set name:Mars gm_note:Haunted")
    assert typed.private and "Haunted" in typed
    assert "Haunted" in table.gm("/world show name:Mars")
    assert "Mars" not in table.ann("/log")
    table.gm("/world set name:Mars gm_note:none")
    assert "GM's note" not in table.gm("/world show name:Mars")


def test_a_hidden_world_is_no_place_for_players(table):
    assert table.gm(OSTRAVA + " hidden:true").private
    assert table.ann("/world show name:Ostrava").refused
    assert table.ann.suggest("/world show name:Ostr") == []
    assert "Ostrava" not in table.gm("/ship add name:Kestrel at:Vega")
    assert "Ostrava (hidden)" in table.gm("/chart show system:Vega")
    table.gm("/gm move to:Vega place:Ostrava")
    assert "Position unknown" in table.ann("/ship show")
    table.gm("/world set name:Ostrava hidden:false")
    assert "Vega, at Ostrava" in table.ann("/ship show")


def test_a_hidden_neighbour_does_not_hide_the_gms_trips(table):
    samples.play(table, "gm> /world set name:Lair system:Sol hidden:true", "ann> /ship add name:Kestrel")
    assert table.gm('/transit to:Mars skill:14 pilot:14 dice:"3 3 3 3 3 3"').facts
    assert "Mars" in table.ann("/log")


def test_every_starter_star_has_an_invented_port_until_the_gm_gives_one(table):
    assert all('"invented_port"' in stored for _, _, stored in starter.chart()["system"])
    assert "Class A port (invented)" in table.ann("/world show name:Vega")
    assert "Class A port (invented)" in table.ann("/world show name:Earth")
    assert "port" not in table.ann("/world show name:Mars")
    assert "invented" not in table.gm("/world set name:Vega port:E")
    assert "Class E port:" in table.ann("/chart show system:Vega")


def test_a_sector_keeps_what_it_says_of_each_world(table):
    sector = ("rim.tab", b"Hex\tName\tUWP\tBases\tZone\tPBG\n0101\tVane\tC450899-C\tNS\tA\t102\n")
    table.gm("/chart import", file=sector)
    assert "Hex 0101 · C450899-C · amber zone · bases NS · 2 gas giants" in table.ann(
        "/chart show system:Vane"
    )
    assert "0.5 G, 6,400 km across, thin air" in table.ann("/world show name:Vane")
    table.gm("/world set name:Vane gravity:2")
    table.gm("/chart import", file=sector)
    assert "2 G" in table.ann("/world show name:Vane")


@pytest.mark.parametrize("options", ["uwp:nonsense", "fuel_price:0.0001", "system:Nowhere"])
def test_bad_input_changes_nothing(table, options):
    assert table.gm(f"/world set name:Ostrava {options}").refused


def test_worlds_are_listed_with_or_without_figures(table):
    samples.play(
        table, "gm> /world set name:Dock system:Vega", "gm> /world set name:Lair system:Vega hidden:true"
    )
    assert "Earth in Sol: 29" in table.ann("/world list")
    listed = table.ann("/world list system:Vega")
    assert "Dock in Vega: no figures" in listed and "Lair" not in listed and "Mercury" not in listed
    assert table.gm.suggest("/world set system:Vega name:") == ["Dock", "Lair"]


def test_a_world_is_removed_but_not_from_under_a_ship(table):
    samples.play(table, f"gm> {OSTRAVA}", "ann> /ship add name:Kestrel at:Vega")
    assert "Kestrel is there" in table.gm("/world remove name:Ostrava")
    table.gm("/world remove name:Ostrava keep_place:true")
    shown = table.ann("/world show name:Ostrava")
    assert "In Vega" in shown and "km across" not in shown
    samples.play(table, "gm> /gm move to:Sol", "gm> /world remove name:Ostrava system:Vega")
    assert table.ann("/world show name:Ostrava").refused


def test_removing_a_hidden_world_tells_players_nothing(table):
    table.gm(OSTRAVA + " hidden:true")
    assert table.gm("/world remove name:Ostrava").private
    assert "Ostrava" not in table.ann("/log")
