from tests.harness import samples

CHART = (
    "gm> /chart add name:Midway x:0 y:0 z:-1.9",
    "gm> /chart add name:Farside x:0 y:0 z:-3.8",
    "gm> /world set system:Farside name:Haven orbit:1",
    "gm> /world set system:Farside name:Outpost orbit:2",
    "gm> /course add name:Out from:Sol to:Midway",
    "gm> /course add name:On from:Midway to:Farside",
    "ann> /ship add name:Kestrel",
)
GROUNDED = ('ann> /land entry result:"s; s"', "ann> /land touchdown surface:pad")


def stage(table, *steps):
    samples.play(table, *CHART, *steps)
    return table


def load_dice(rig, monkeypatch, face):
    """Every die shows this face, or else its highest. A d100 shows 00."""
    monkeypatch.setattr(rig.rng, "randrange", lambda sides: 0 if sides == 100 else min(face, sides) - 1)


def ship_of(table, name="Kestrel"):
    return next(ship for ship in table.export()["documents"]["ship"] if ship["name"] == name)


def commands(result):
    return [entry["command"] for entry in result.logged]
