import io

import pytest
from PIL import Image

from tests.proofs.alt_text import alt_text, kept_alt_text  # noqa: F401

pytestmark = pytest.mark.usefixtures("kept_alt_text")


@pytest.fixture
def table(new_table):
    return new_table(read_log=False)


def described(result):
    assert Image.open(io.BytesIO(result.files["picture.png"])).format == "PNG"
    (alt,) = alt_text(result.messages[0])
    return alt


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("/map view:chart", "Kestrel at Sol"),
        ("/map to:Rigel skill:14", "Route: Sol, Tau Ceti"),
        ("/transit from:Earth to:Mars skill:12 pilot:12", "Mars"),
        ("/transit from:Io to:Europa skill:12 pilot:12", "Europa"),
        ("/burn trip distance:500000", "km/s"),
    ],
)
def test_a_picture_comes_with_alt_text(table, line, words):
    table.ann("/ship add name:Kestrel")
    assert words in described((table.gm if "from:Io" in line else table.ann)(line))


def test_a_radius_keeps_the_near_systems_and_the_whole_route(table):
    assert "3 systems and 3 courses" in table.ann("/map view:chart radius:2")
    assert "Rigel" in described(table.ann("/map view:chart radius:2 to:Rigel skill:14")).split("Systems:")[1]


def test_a_system_without_coordinates_is_drawn_and_a_hidden_one_is_not(table):
    table.gm("/course add name:Run from:Sol to:Nowhere distance:9")
    table.gm("/chart add name:Lair x:0.5 y:0 hidden:true")
    ours, theirs = (described(person("/map view:chart radius:1")) for person in (table.ann, table.gm))
    assert "Nowhere" in ours and "Lair" not in ours and "Lair" in theirs


def test_on_a_big_chart_the_map_closes_in_on_a_route(table):
    table.gm(
        "/chart import",
        file=("a.csv", ("name,x,y\n" + "".join(f"S{n},{5000 + n},0\n" for n in range(200))).encode()),
    )
    table.gm("/course add name:Hop from:S0 to:S1")
    assert "61 systems" in table.ann("/map from:S0 to:S1 skill:14")


@pytest.mark.parametrize("options", ["skill:14 from:nan", "from:Sol", "pilot:12", "around:Sol ship:Kestrel"])
def test_the_map_refuses_what_only_a_route_uses(table, options):
    table.ann("/ship add name:Kestrel")
    assert (r := table.ann(f"/map view:chart {options}")).refused and "to:" in r


def test_the_map_shows_a_ship_among_its_systems_places_and_switches_to_the_stars(table):
    table.ann("/ship add name:Kestrel")
    assert "Neptune" in described(table.ann("/map"))
    assert "Kestrel at Sol" in described(table.ann.click("Stars"))
    table.ann("/burn trip to:Moon distance:100000")
    alt = described(table.ann("/map"))
    assert "from Moon" in alt and "Mars" not in alt


def test_a_ship_that_is_bound_out_gets_the_stars(table):
    table.ann("/ship add name:Kestrel")
    assert not table.ann('/window to:"Tau Ceti"').refused
    assert not table.ann('/transit window:"Tau Ceti" skill:18 pilot:18 dice:"3 3 3 3 3 3"').refused
    assert "Route: Sol, Tau Ceti" in table.ann("/map")
    assert "Earth" in described(table.ann.click("System"))


def test_the_map_tells_a_lost_ship_nothing(table):
    table.ann("/ship add name:Kestrel")
    table.gm("/gm hide position:Kestrel")
    for asked in (table.ann("/map"), table.ann("/map view:stars"), table.gm("/map share:true")):
        assert "does not know where it is" in asked and not asked.files
    assert "Sol" in described(table.gm("/map"))


def test_the_map_refuses_a_view_that_it_cannot_draw(table):
    table.gm("/chart add name:Bare x:1 y:1")
    table.ann("/ship add name:Kestrel at:Bare")
    assert table.ann("/map").buttons == []
    assert "no places" in table.ann("/map view:system")
    assert "parsecs" in table.ann("/map view:system radius:3")


def test_the_map_draws_the_voyage_as_its_reader_knows_it(table):
    table.ann("/ship add name:Kestrel")
    table.ann("/go to:Fomalhaut skill:14 pilot:14")
    assert "Route: Sol, Tau Ceti, Fomalhaut." in described(table.ann("/map"))
    table.gm("/gm hide system:Fomalhaut")
    assert "Route" not in (alt := described(table.ann("/map view:stars"))) and "Fomalhaut" not in alt
    assert "Route: Sol, Tau Ceti, Fomalhaut." in table.gm("/map")


def test_the_whole_chart_needs_no_ship_that_knows_where_it_is(table):
    table.ann("/ship add name:Kestrel")
    table.gm("/gm move ship:Kestrel to:Vega")
    table.gm("/gm hide position:Kestrel")
    assert "Around Sol" in table.ann("/map view:chart") and "Around Rigel" in table.ann("/map around:Rigel")
    assert table.ann("/map view:system around:Rigel").refused
