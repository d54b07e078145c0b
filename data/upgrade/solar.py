"""The bodies that format 1 built in and never stored, with what format 2 adds to them."""

from data.upgrade.merging import Json

SOL = "s0"

_FIELDS = (
    "name",
    "orbital_velocity_kms",
    "gravity_g",
    "diameter_km",
    "atmosphere",
    "planet",
    "moon_orbit_km",
)
_ROWS = (
    ("Mercury", 47.36, 0.38, 4879.0, "none"),
    ("Venus", 35.02, 0.9, 12104.0, "crushing"),
    ("Earth", 29.78, 1.0, 12742.0, "standard"),
    ("Moon", 1.02, 0.17, 3475.0, "none", "s2", 384400.0),
    ("Mars", 24.08, 0.38, 6779.0, "thin"),
    ("Ceres", 17.88, 0.03, 946.0, "none"),
    ("Jupiter", 13.06, 2.64, 139822.0, "crushing"),
    ("Io", 17.33, 0.18, 3643.0, "none", "s6", 421700.0),
    ("Europa", 13.74, 0.13, 3122.0, "none", "s6", 671000.0),
    ("Ganymede", 10.88, 0.15, 5262.0, "none", "s6", 1070400.0),
    ("Callisto", 8.2, 0.13, 4821.0, "none", "s6", 1882700.0),
    ("Saturn", 9.64, 1.14, 116464.0, "crushing"),
    ("Titan", 5.57, 0.14, 5150.0, "dense", "s11", 1221900.0),
    ("Uranus", 6.8, 0.92, 50724.0, "crushing"),
    ("Neptune", 5.43, 1.15, 49244.0, "crushing"),
)

BUILT_IN: dict[str, Json] = {
    f"s{number}": {"version": 1, "id": f"s{number}", **dict(zip(_FIELDS, row, strict=False))}
    for number, row in enumerate(_ROWS)
}
