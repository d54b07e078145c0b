import json

from tests.fixtures.test_format_1 import EXPORT

EARTH = {"name": "Earth", "orbital_velocity_kms": 29.78, "gravity_g": 1, "diameter_km": 12742}


def test_the_gm_can_rule_on_a_plans_fumble_that_format_1_held(table):
    """The released export's lone Fumble, made the first leg of a plan."""
    saved = json.loads(EXPORT)
    documents = saved["documents"]
    (item,) = [item for item in documents["pending"] if '"step": "maneuver"' in json.dumps(item)]
    documents["pending"] = [item]
    legs = [{"kind": "incline"}, {"kind": "lower"}]
    documents["plan"].append({"id": "1.99", "name": "Old Orders", "legs": legs})
    record = item["held"]["proposal"]["record"]
    record["plan"], record["flown"][0]["maneuver"]["body"] = "1.99", EARTH
    table.gm("/campaign import", file=("campaign.json", json.dumps(saved).encode()))
    table.gm.click("Confirm import")
    form = table.gm.click("Edit", on=table.gm("/gm queue"))
    r = table.gm.submit(form, {"kind": "a collision course"})
    assert "Fumble: a collision course" in r and "Rolled 66 against 30" in r
    assert "Leg 2: correction" in table.gm('/flightplan show plan:"Old Orders"')
