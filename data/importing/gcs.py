"""GURPS Character Sheet files, versions 2 to 5: their skills, and which of them fly a ship."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import orjson

from data.importing import text_of
from data.names import LONGEST_NAME, clean
from rules.errors import Refusal

MOST_SKILLS, HIGHEST_LEVEL = 10_000, 60

_FTL = r"hyper|warp|jump|\bftl\b|faster.than.light|subspace|slipstream|star.?drive|interstellar|astrogation"
_SPACECRAFT = (
    r"\bspace|aerospace|star.?(ship|fighter|craft)|shuttle|light.?sail|freighter|capital.ship|drop.?ship"
)
# For each of our skills, best match first: a pattern for the name, and one for the specialty.
_WANTED = {
    "astrogation": [(r"astrogat\w+|astro.?navigation", ""), (r"navigat\w+", _FTL)],
    "navigation": [
        (r"navigat\w+", rf"^(?!.*({_FTL})).*(\bspace|interplanetary|\bstellar|starship|in.?system)")
    ],
    "piloting": [(r"pilot(ing)?", rf"^(?!.*glider).*({_SPACECRAFT})")],
    "engineer": [(r"engineer(ing)?|mechanics?", _FTL)],
}
_SECOND_BEST = {"engineer": (r"engineer(ing)?|mechanics?", r"starship")}
_RELATED = re.compile(r"navigat|astro|pilot|engineer|mechanic|shiphandling|spacer")


class Listed(NamedTuple):
    label: str
    level: int
    words: str  # the name and the specialty, in lower case

    def fits(self, name: str, specialty: str) -> bool:
        """The specialty may be its own field, in brackets, or just part of the name."""
        found = re.match(rf"[^(]*?\b({name})\b", self.words)
        return bool(found and re.search(specialty, self.words[: found.start(1)] + self.words[found.end() :]))


class CharacterSheet(NamedTuple):
    name: str
    skills: list[Listed]

    def best(self, skill: str) -> Listed | None:
        """Among equals, the highest."""
        for patterns in (_WANTED[skill], [_SECOND_BEST[skill]] if skill in _SECOND_BEST else []):
            if found := [listed for listed in self.skills if any(listed.fits(*pair) for pair in patterns)]:
                return max(found, key=lambda listed: listed.level)
        return None

    def alternatives(self, most: int) -> list[Listed]:
        """What a player might pick instead: the best matches, anything akin to them, and then the highest."""
        best = {self.best(skill) for skill in _WANTED}
        return sorted(
            self.skills, key=lambda s: (s not in best, not _RELATED.search(s.words), -s.level, s.label)
        )[:most]


def read_gcs(content: bytes) -> CharacterSheet:
    try:
        sheet = orjson.loads(text_of(content, "Attach the .gcs file that GCS saves."))
    except orjson.JSONDecodeError as error:
        raise Refusal(
            f"That is not a GCS sheet: its JSON breaks at line {error.lineno}. Open it in a current GCS and save it again."
        ) from None
    if not isinstance(sheet, dict) or not isinstance(
        profile := sheet.get("profile", sheet.get("attributes") and {}), dict
    ):
        raise Refusal(
            "That is not a GCS character sheet. Attach a .gcs file, not a template or a list of skills."
        )
    rows = list(_leaves(sheet.get("skills")))
    skills: dict[str, Listed] = {}
    for listed in sorted(filter(None, map(_listed, rows)), key=lambda listed: listed.level):
        skills[listed.label] = listed
    if not skills:
        why = (
            "no computed skill levels, as with files from before version 2"
            if rows
            else "no skills, so no computed levels"
        )
        raise Refusal(f"That sheet has {why}. Open it in a current GCS and save it again, or use /crew add.")
    return CharacterSheet(_text(profile.get("name"))[:LONGEST_NAME], list(skills.values()))


def _leaves(rows: object) -> Iterator[dict[str, Any]]:
    waiting, count = [rows], 0
    while waiting:
        for row in level if isinstance(level := waiting.pop(), list) else ():
            if (count := count + 1) > MOST_SKILLS:
                raise Refusal(f"That sheet has over {MOST_SKILLS:,} skills, which is the limit.")
            if isinstance(row, dict) and row.get("children"):
                waiting.append(row["children"])
            elif isinstance(row, dict):
                yield row


def _text(value: object) -> str:
    return clean(value[:200]) if isinstance(value, str) else ""


def _listed(row: dict[str, Any]) -> Listed | None:
    level = calc.get("level") if isinstance(calc := row.get("calc"), dict) else None
    if isinstance(level, str) and re.fullmatch(r"[0-9]{1,3}", level.strip()):
        level = int(level)
    technique = row.get("type") == "technique" or ("type" not in row and _text(row.get("id")).startswith("q"))
    if technique or isinstance(level, bool) or not isinstance(level, int | float) or level < 1:
        return None
    fills = replacements if isinstance(replacements := row.get("replacements"), dict) else {}
    name, *specialties = (
        re.sub(r"@([^@]+)@", lambda blank: _text(fills.get(blank[1])) or "?", _text(row.get(key)))
        for key in ("name", "specialization", "optional_specialization")
    )
    specialty = f" ({', '.join(filter(None, specialties))})" if any(specialties) else ""
    tech = f"/TL{_text(row.get('tech_level'))}" if _text(row.get("tech_level")) else ""
    return (
        Listed(f"{name}{tech}{specialty}"[:90], min(int(level), HIGHEST_LEVEL), f"{name}{specialty}".lower())
        if name
        else None
    )
