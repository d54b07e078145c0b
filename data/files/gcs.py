"""GURPS Character Sheet files, versions 2 to 5: their skills, and which of them fly a ship."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import orjson

from data.files.text import text_of
from rules.errors import Refusal
from rules.names import LONGEST_NAME, clean

MOST_SKILLS, HIGHEST_LEVEL = 10_000, 60

_FTL = (
    r"hyper(?!sonic|baric)|warp|jump(?!.?(jet|pack))|\bj.drive|\bftl\b|faster.than.light|sub.?space|slip.?s(tream|pace)"
    r"|star.?drive|interstellar|astrogation"
)
_NORMAL_SPACE = (
    r"(?<!hyper.)(?<!jump.)(?<!warp.)(?<!sub.)(?<!slip.)(?<!interstellar.)\b(real|normal)?space"
    r"|interplanetary|\bstellar|starship|in.?system"
)
_SPACECRAFT = (
    r"\bspace|aerospace|star.?(ship|fighter|craft)|shuttle|light.?sail|freighter|capital.ship|drop.?ship"
    r"|small.craft|ship.?s.boat|runabout"
)
_NAVIGATION, _ENGINEER = r"navigat\w+", r"engineer(ing)?|mechanics?"
# For each of our skills, its equal wordings: a pattern for the name, and one for the specialty.
_WANTED = {
    "astrogation": [(r"astrogat\w+|astro.?navigation", ""), (_NAVIGATION, _FTL)],
    "navigation": [(_NAVIGATION, _NORMAL_SPACE)],
    "piloting": [(r"pilot(ing)?", rf"^(?!.*glider).*({_SPACECRAFT})")],
    "engineer": [(_ENGINEER, _FTL)],
}
_SECOND_BEST = {"engineer": [(_ENGINEER, r"star.?ship")]}
_LONGEST_NOTE = 40  # a longer note is prose, not a specialty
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
        for patterns in (_WANTED[skill], _SECOND_BEST.get(skill, [])):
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
    if not isinstance(sheet, dict) or not (isinstance(sheet.get("profile"), dict) or sheet.get("attributes")):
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
    name = _text(_object(sheet.get("profile")).get("name"))
    return CharacterSheet(name[:LONGEST_NAME], list(skills.values()))


def _leaves(rows: object) -> Iterator[dict[str, Any]]:
    waiting, count = [rows], 0
    while waiting:
        siblings = waiting.pop()
        for row in siblings if isinstance(siblings, list) else ():
            if (count := count + 1) > MOST_SKILLS:
                raise Refusal(f"That sheet has over {MOST_SKILLS:,} skills, which is the limit.")
            if isinstance(row, dict) and row.get("children"):
                waiting.append(row["children"])
            elif isinstance(row, dict):
                yield row


def _text(value: object) -> str:
    return clean(value[:200]) if isinstance(value, str) else ""


def _object(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _level(row: dict[str, Any]) -> int | None:
    level = _object(row.get("calc")).get("level")
    if isinstance(level, str) and re.fullmatch(r"[0-9]{1,3}", level.strip()):
        level = int(level)
    if isinstance(level, bool) or not isinstance(level, int | float) or level < 1:
        return None
    return min(int(level), HIGHEST_LEVEL)


def _is_technique(row: dict[str, Any]) -> bool:
    """Version 5 has no `type`: the first letter of the id gives it."""
    return row["type"] == "technique" if "type" in row else _text(row.get("id")).startswith("q")


def _filled(row: dict[str, Any], key: str) -> str:
    """The text, with the player's answer in each @blank@."""
    answers = _object(row.get("replacements"))
    return re.sub(r"@([^@]+)@", lambda blank: _text(answers.get(blank[1])) or "?", _text(row.get(key)))[:200]


def _specialty(row: dict[str, Any]) -> str:
    """Some players leave the field empty, and write it in the notes."""
    given = ", ".join(filter(None, (_filled(row, "specialization"), _filled(row, "optional_specialization"))))
    note = _filled(row, "local_notes") or _filled(row, "notes")
    in_note = given in ("", "?") and "(" not in _filled(row, "name") and 0 < len(note) <= _LONGEST_NOTE
    return note if in_note else given


def _listed(row: dict[str, Any]) -> Listed | None:
    name, level = _filled(row, "name"), _level(row)
    if level is None or _is_technique(row) or not any(map(str.isalnum, name)):
        return None
    tech_level, specialty = _text(row.get("tech_level")), _specialty(row)
    tech = f"/TL{tech_level}" if tech_level else ""
    bracket = f" ({specialty})" if specialty else ""
    return Listed(f"{name}{tech}{bracket}"[:90], level, f"{name}{bracket}".lower())
