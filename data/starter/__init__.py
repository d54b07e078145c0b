"""What every server starts with: real stars, a net of certified courses, and the Solar System."""

import csv
import tomllib
from functools import cache
from importlib.resources import files

from data.filters import id_starts
from data.models.astrogation import Guild
from data.models.chart import Course, System, World
from rules.astrogation.schools import School
from rules.space.worlds import sky_coordinates
from rules.units import KM_PER_AU

HOME = "s0"
SECTOR = "Human"


def read_text(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


_ID_PREFIX = "s"
STARTER = id_starts(_ID_PREFIX)


def is_starter(id: str) -> bool:
    return id.startswith(_ID_PREFIX)


def _table(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader(read_text(name).splitlines()))


def schools() -> list[Guild]:
    return [
        Guild(id=f"s{number}", name=name, school=traits)
        for number, (name, traits) in enumerate(_schools().items())
    ]


@cache
def _schools() -> dict[str, School]:
    return {
        name: School.model_validate(traits)
        for name, traits in tomllib.loads(read_text("schools.toml")).items()
    }


def _star(number: int, row: dict[str, str]) -> System:
    coordinates = sky_coordinates(float(row["ra_deg"]), float(row["dec_deg"]), float(row["distance_pc"]))
    radius = float(row["radius_suns"] or 1)
    star = {"id": f"s{number}", "sector": SECTOR, "radius_suns": radius, "coordinates": coordinates}
    return System.model_validate(star | {name: row[name] for name in ("name", "invented_port")})


@cache
def chart() -> dict[str, list[tuple[str, str, str]]]:
    """By kind: each id, key and JSON."""
    systems = {row["name"]: _star(number, row) for number, row in enumerate(_table("stars.csv"))}
    systems["Sol"].solar = True
    courses = []
    for number, row in enumerate(_table("courses.csv")):
        origin, destination = systems[row.pop("from")], systems[row.pop("to")]
        ends = {"origin": origin.id, "destination": destination.id}
        courses.append(
            Course.model_validate(
                row | ends | {"id": f"s{number}", "distance_pc": origin.distance_to(destination)}
            )
        )
    return {
        "system": [(system.id, system.key, system.dump()) for system in systems.values()],
        "world": [(world.id, world.key, world.dump()) for world in worlds()],
        "course": [(course.id, course.key, course.dump()) for course in courses],
    }


def worlds() -> list[World]:
    """The Solar System, with Earth as its first place."""
    rows = _table("bodies.csv")
    ids = {row["name"]: f"s{number}" for number, row in enumerate(rows)}
    orbits_km = {row["name"]: float(row["orbit_km"]) for row in rows}
    found = []
    for rank, row in enumerate(rows, 1):
        name, parent, orbit_km = row["name"], row.pop("orbits"), row.pop("orbit_km")
        place = {
            "id": ids[name],
            "system": HOME,
            "rank": 0 if name == "Earth" else rank,
            "orbit_au": round(orbits_km.get(parent, orbits_km[name]) / KM_PER_AU, 3),
        }
        moon = {"planet": ids[parent], "moon_orbit_km": orbit_km} if parent in ids else {}
        found.append(World.model_validate(row | place | moon))
    return found
