"""Setting out from the panel, and flying on from it."""

from tests.cogs.bridge.common import labels, standing


def crewed_panel(table):
    table.ann("/crew add name:Iri astrogation:18 navigation:18 piloting:18 station:astrogator")
    return standing(table, table.ann("/bridge"))


def test_a_voyage_is_planned_and_flown_from_the_panel_alone(table):
    panel = crewed_panel(table)
    assert table.ann.choose("Go to", "Tau Ceti").logged[0]["command"] == "go"
    assert "Voyage" in panel.text and labels(panel)[:2] == ["Next leg", "Fly all"]
    for _ in range(2):
        assert table.ann.press(panel, panel.buttons[0]["custom_id"]).logged
    assert "Tau Ceti" in panel.embeds[0]["description"] and "Next leg" not in labels(panel)


def test_elsewhere_takes_any_name(table):
    panel = crewed_panel(table)
    form = table.ann.choose("Go to", "Elsewhere…")
    assert table.ann.submit(form, {"to": "Atlantis"}).refused
    assert table.ann.submit(table.ann.click("Try again"), {"to": "vega"}).logged
    assert "Vega" in panel.embeds[0]["description"]


def test_fly_all_asks_for_the_skills_that_nobody_has(table):
    panel = standing(table, table.ann("/bridge"))
    table.ann.choose("Go to", "Mars")
    form = table.ann.press(panel, panel.buttons[1]["custom_id"])
    table.ann.submit(form, {row["component"]["custom_id"]: "18" for row in form.form["components"]})
    assert "Sol, at Mars" in panel.text


def test_a_destination_that_the_gm_has_hidden_is_not_on_the_panel(table):
    panel = crewed_panel(table)
    table.ann("/go to:Vega")
    table.gm("/gm hide system:Vega")
    assert "Vega" not in panel.text
