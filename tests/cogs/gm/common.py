JUMP = "/jump course:Sol-Tau skill:14"
ARRIVAL = f'{JUMP} dice:"3 3 4"'
DIVERSION = f'{JUMP} dice:"6 6 4 2 1"'  # into a dust cloud, 2/7 of the way
STRICT = "/gm rule name:trust value:strict"


def facts(table):
    return table.log()[-1]["facts"]


def documents(table):
    return table.export()["documents"]


def waiting(table):
    return [item["sort"] for item in documents(table)["pending"]]


def ship(table, name="Kestrel"):
    return next(ship for ship in documents(table)["ship"] if ship["name"] == name)


def restore(table, content, name="campaign.json"):
    asked = table.gm("/campaign import", file=(name, content))
    assert not asked.refused, asked
    return table.gm.click("Confirm")


def exported(table):
    return table.gm("/campaign export").files["campaign.json"]
