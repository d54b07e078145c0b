"""What every server starts with: real stars, a net of certified courses, and the Solar System."""

import csv
import tomllib
from functools import cache
from importlib.resources import files

from data.models.astrogation import Guild
from data.models.bodies import World
from data.models.chart import Course, Place, System, sky_coordinates
from data.store.rows import Row
from rules.astrogation.schools import School
from rules.bodies import KM_PER_AU, Body

HOME = "s0"
SECTOR = "Human"


def read_text(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


def is_starter(id: str) -> bool:
    return id.startswith("s")


def _table(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader(read_text(name).splitlines()))


@cache
def bodies() -> dict[str, Body]:
    return {row["name"]: Body.model_validate(row) for row in _table("bodies.csv")}


def worlds() -> list[World]:
    figures = (body.model_dump(exclude={"orbits", "orbit_km"}) for body in bodies().values())
    return [World(id=f"s{number}", **body) for number, body in enumerate(figures)]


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
    return System(
        id=f"s{number}", name=row["name"], sector=SECTOR, radius_suns=radius, coordinates=coordinates
    )


def _solar_places() -> list[Place]:
    def orbit_au(body: Body) -> float:
        return round((bodies().get(body.orbits or "", body).orbit_km or 0) / KM_PER_AU, 3)

    earth_first = sorted(bodies().values(), key=lambda body: body.name != "Earth")
    return [Place(name=body.name, orbit_au=orbit_au(body)) for body in earth_first]


@cache
def chart() -> dict[str, list[Row]]:
    systems = {row["name"]: _star(number, row) for number, row in enumerate(_table("stars.csv"))}
    systems["Sol"].solar, systems["Sol"].places = True, _solar_places()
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
        "course": [(course.id, course.key, course.dump()) for course in courses],
    }
