"""Small files of the shapes that users bring."""

import json

SECTOR = """\
# A sector made up for these tests
# Columns: hex, name, UWP

Sector\tSS\tHex\tName\tUWP\tRemarks
Rim\tA\t0101\tOrée\tA788899-C\tRi Pa
Rim\tA\t0102\tTwin\tB000453-9\tAs
Rim\tA\t0201\tTwin\tCA00453-9\t
# A comment between worlds
Rim\tA\t0302\t1234\tC431200-7\tLo
Rim\tA\t0404\t\t???????-?\t
"""


def skill(name, specialty=None, level=12, **more):
    return {"name": name, "specialization": specialty, "calc": {"level": level}} | more


def gcs(*skills, name="Zoë Marsh", version=5, **more):
    return json.dumps({"version": version, "profile": {"name": name}, "skills": skills} | more).encode()
